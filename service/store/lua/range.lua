#!lua flags=no-writes
-- Entries from `start` to before `stop`: {the archive's name if it has some of them, the rest}.
--include log
local start, stop = ARGV[1] - offset, ARGV[2] - offset
local rest = stop > 0 and redis.call('LRANGE', log, math.max(start, 0), stop - 1) or {}
return {start < 0 and packed, rest}
