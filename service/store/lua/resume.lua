#!lua
-- Record that an outage has ended, if this bucket has a turn that is due within the grace period.
local turns, resumed = unpack(KEYS)
local grace, ttl = unpack(ARGV)
--include time
local now = milliseconds()
if redis.call('ZCOUNT', turns, '-inf', now + grace) > 0 then
  redis.call('SET', resumed, now, 'PX', ttl)
end
