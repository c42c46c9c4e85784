#!lua flags=allow-oom
-- Add to one count of a hash that expires, and return it. Run twice, it only counts too high.
local name, amount, ttl = unpack(ARGV)
local count = redis.call('HINCRBY', KEYS[1], name, amount)
redis.call('PEXPIRE', KEYS[1], ttl)
return count
