-- Short transactions on accounts.
CREATE TABLE branches (id int PRIMARY KEY, balance bigint NOT NULL, city text)
CREATE TABLE accounts (id int PRIMARY KEY, branch int REFERENCES branches, balance bigint, owner varchar(40))
CREATE TABLE history (id serial, account int, delta int, at timestamp, note text)
INSERT INTO branches SELECT n, 0, 'city ' || n FROM generate_series(0, 19) n
INSERT INTO accounts SELECT n, n % 20, 0, 'owner ' || n FROM generate_series(0, 1999) n
CREATE INDEX ON history (account)
ANALYZE
-- 100 times
BEGIN
UPDATE accounts SET balance = balance + @ % 97 WHERE id = @ * 31 % 2000
SELECT balance, owner FROM accounts WHERE id = @ * 31 % 2000
UPDATE branches SET balance = balance + @ % 97 WHERE id = @ % 20
INSERT INTO history (account, delta, at, note) VALUES (@ * 31 % 2000, @ % 97, '2020-01-01 10:00', 'paid @')
COMMIT
SELECT b.city, a.balance FROM accounts a JOIN branches b ON b.id = a.branch WHERE a.id = @ * 7 % 2000
SELECT count(*), sum(delta) FROM history WHERE account = @ * 31 % 2000
DELETE FROM history WHERE account = @ * 13 % 2000 AND delta < 10
