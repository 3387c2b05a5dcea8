-- A store of keys and values.
CREATE TABLE settings (key text PRIMARY KEY, value text, version bigint NOT NULL DEFAULT 1)
INSERT INTO settings SELECT 'key:' || n, repeat('v', n % 40) FROM generate_series(0, 999) n
ANALYZE settings
-- 300 times
SELECT value, version FROM settings WHERE key = 'key:@'
INSERT INTO settings (key, value) VALUES ('lock:@', 'held')
UPDATE settings SET value = 'changed', version = version + 1 WHERE key = 'key:' || @ % 1000
SELECT length(value) > 10 FROM settings WHERE key = 'key:' || @ * 7 % 1000
DELETE FROM settings WHERE key = 'lock:@'
