#!lua flags=allow-oom
-- Remove a job, and add its successor if it has one, as long as our lease on it still stands.
local job, leased_until, successor, due, channel, wake_up = unpack(ARGV)
if tonumber(redis.call('ZSCORE', KEYS[1], job)) ~= tonumber(leased_until) then return end
-- The successor goes in first. While a Cluster moves this slot, an emptied queue counts as moved
-- already, so adding to it would fail and the job would be lost.
if due ~= '' then
  redis.call('ZADD', KEYS[1], due, successor)
  redis.pcall('PUBLISH', channel, wake_up)
end
if due == '' or successor ~= job then redis.call('ZREM', KEYS[1], job) end
