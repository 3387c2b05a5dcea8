-- Questions to a timetable.
CREATE TABLE stations (id int PRIMARY KEY, name text, zone smallint)
CREATE TABLE trips (id int PRIMARY KEY, origin int, goal int, minutes int, fare numeric(6, 2))
INSERT INTO stations SELECT n, 'Station ' || n, n % 6 FROM generate_series(0, 299) n
INSERT INTO trips SELECT n, n % 300, n * 11 % 300, 5 + n % 50, n % 90 / 4.0 FROM generate_series(0, 1499) n
CREATE INDEX ON trips (origin)
ANALYZE stations, trips
-- 70 times
SELECT a.name, b.name, t.minutes FROM trips t JOIN stations a ON a.id = t.origin JOIN stations b ON b.id = t.goal WHERE t.id = @
SELECT count(*), avg(fare), min(minutes) FROM trips WHERE origin = @ % 300 AND minutes < 45
SELECT name FROM stations WHERE id IN (SELECT goal FROM trips WHERE origin = @ * 5 % 300) ORDER BY name
SELECT zone, count(*) FROM stations WHERE id > @ % 280 AND id < @ % 280 + 12 GROUP BY zone HAVING count(*) > 1 ORDER BY zone
