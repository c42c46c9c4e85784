#!lua flags=allow-oom
-- Record until when some seats are connected, and forget those whose time has passed.
local now, seats = unpack(ARGV)
for seat, connected_until in pairs(cjson.decode(seats)) do
  redis.call('ZADD', KEYS[1], 'GT', connected_until, seat)
end
-- This comes last, since a set that is emptied while a Cluster moves its slot takes no more commands.
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
