#!lua flags=no-writes
-- ZRANGE with scores. As a script, it goes to one Redis with less work than the library's way.
return redis.call('ZRANGE', KEYS[1], unpack(ARGV))
