#!lua flags=allow-oom
-- Record until when some seats are connected, and forget those whose time has passed.
local now, ttl = ARGV[1], ARGV[2]
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
for seat, connected_until in pairs(cjson.decode(ARGV[3])) do
  redis.call('ZADD', KEYS[1], 'GT', connected_until, seat)
end
redis.call('PEXPIRE', KEYS[1], ttl)
