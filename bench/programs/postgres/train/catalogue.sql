-- Searches and small reports.
CREATE TABLE makers (id int PRIMARY KEY, name text UNIQUE, country char(2))
CREATE TABLE parts (id bigint PRIMARY KEY, maker int, name text, price numeric(8, 2), added date)
CREATE TABLE stock (part bigint, depot int, amount int CHECK (amount >= 0), PRIMARY KEY (part, depot))
INSERT INTO makers SELECT n, 'maker ' || n, chr(65 + n % 5) || 'X' FROM generate_series(0, 49) n
INSERT INTO parts SELECT n, n % 50, 'part ' || n, n % 400 / 3.0, date '2019-01-01' + n % 700 FROM generate_series(0, 999) n
CREATE INDEX ON parts (maker)
CREATE VIEW dear AS SELECT id, name, maker FROM parts WHERE price > 60
ANALYZE
-- 50 times
INSERT INTO stock VALUES (@ % 300, @ % 3, @ % 11) ON CONFLICT (part, depot) DO UPDATE SET amount = stock.amount + 1
SELECT name, price FROM parts WHERE maker = @ % 50 AND name LIKE 'part %' ORDER BY price DESC, id LIMIT 3
SELECT m.country, count(*), max(p.added) FROM parts p, makers m WHERE p.maker = m.id AND p.id BETWEEN @ AND @ + 8 GROUP BY 1 ORDER BY 1
SELECT p.name, coalesce(s.amount, 0) FROM parts p LEFT JOIN stock s ON s.part = p.id AND s.depot = 1 WHERE p.id IN (@, @ + 1) ORDER BY 1
SELECT upper(name), CASE WHEN id % 2 = 0 THEN 'even' ELSE 'odd' END FROM dear WHERE id = @ AND EXISTS (SELECT FROM makers WHERE id = maker)
SELECT id, (SELECT min(price) FROM parts WHERE maker = m.id) FROM makers m WHERE name = 'maker ' || @ % 50 OR id IS NULL
UPDATE parts SET price = price * 1.01 WHERE id = @ RETURNING price
