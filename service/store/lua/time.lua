-- Included by the scripts that use Redis's clock.
local function microseconds()
  local time = redis.call('TIME')
  return time[1] * 1000000 + time[2]
end

local function milliseconds()
  return math.floor(microseconds() / 1000)
end

-- Add a game to a sorted set with a score above all before it, even if the clock has gone back.
-- Entries older than `ttl` milliseconds are dropped, unless that is '0'.
local function enlist(list, game, ttl)
  local last = tonumber(redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2]) or 0
  local now = microseconds()
  redis.call('ZADD', list, 'NX', string.format('%d', math.max(now, last + 1)), game)
  if ttl == '0' then return redis.call('PERSIST', list) end
  redis.call('ZREMRANGEBYSCORE', list, '-inf', string.format('%d', now - 1000 * ttl))
  redis.call('PEXPIRE', list, ttl)
end
