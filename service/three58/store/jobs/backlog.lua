#!lua flags=allow-oom
-- Add a worker's report of its lag, scored by when it was made, and forget those that are stale.
local lag, now, fresh_for = unpack(ARGV)
redis.call('ZADD', KEYS[1], now, lag)
-- This comes last, since a set that is emptied while a Cluster moves its slot takes no more commands.
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - fresh_for)
