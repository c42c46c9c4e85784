#!lua flags=no-writes
-- ZRANGE with scores. As a script, it goes to one Redis with less work than the library's way.
local start, stop, count, direction = unpack(ARGV)
local reverse = direction == 'down' and {'REV'} or {}
return redis.call('ZRANGE', KEYS[1], start, stop, 'BYSCORE', 'LIMIT', 0, count, 'WITHSCORES',
  unpack(reverse))
