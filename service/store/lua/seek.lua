#!lua flags=no-writes
-- The index of the first entry that holds an event after `seq`, by bisection.
local log, seq = KEYS[1], tonumber(ARGV[1])
local low, high = 0, redis.call('LLEN', log)
while low < high do
  local middle = math.floor((low + high) / 2)
  -- A corrupt entry stops the search at itself, and the reader reports it.
  local reached = tonumber(string.match(redis.call('LINDEX', log, middle), '"seq":(%d+)'))
  if not reached then return middle end
  if reached <= seq then low = middle + 1 else high = middle end
end
return low
