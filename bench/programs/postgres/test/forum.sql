-- The statements behind the pages of a forum.
CREATE TABLE members (id int PRIMARY KEY, nick text NOT NULL, posts int DEFAULT 0)
CREATE TABLE topics (id int PRIMARY KEY, title varchar(80), latest int)
CREATE TABLE posts (id int PRIMARY KEY, topic int REFERENCES topics, author int, body text)
CREATE INDEX ON posts (topic, id)
INSERT INTO members SELECT n, 'nick' || n FROM generate_series(0, 499) n
INSERT INTO topics SELECT n, 'On the number ' || n FROM generate_series(0, 399) n
ANALYZE members, topics
-- 150 times
SELECT id, nick FROM members WHERE id = @ * 17 % 500
BEGIN
INSERT INTO posts VALUES (@, @ * 3 % 400, @ * 17 % 500, 'I agree with post @')
UPDATE topics SET latest = @ WHERE id = @ * 3 % 400
UPDATE members SET posts = posts + 1 WHERE id = @ * 17 % 500
COMMIT
SELECT m.nick, p.body FROM posts p JOIN members m ON m.id = p.author WHERE p.topic = @ * 3 % 400 ORDER BY p.id DESC LIMIT 5
SELECT title, latest FROM topics WHERE id >= @ % 390 ORDER BY id LIMIT 4
