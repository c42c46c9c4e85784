#!lua flags=allow-oom
-- Check that an entry is on this server, and write something after it for WAIT to wait for.
local log, fence = unpack(KEYS)
local entry = redis.call('LINDEX', log, ARGV[1] - 1)
if not entry or redis.sha1hex(entry) ~= ARGV[2] then return 0 end
redis.call('SET', fence, '', 'PX', 100)
return 1
