#!lua
-- Record that an outage has ended, if this bucket has a turn that is due within the grace period.
local turns, resumed = unpack(KEYS)
local grace, ttl = unpack(ARGV)
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if redis.call('ZCOUNT', turns, '-inf', now + grace) > 0 then
  redis.call('SET', resumed, now, 'PX', ttl)
end
