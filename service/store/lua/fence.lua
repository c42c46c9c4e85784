#!lua flags=allow-oom
-- Check that an entry is on this server, and write something after it for WAIT to wait for.
--include log
if hash_before(tonumber(ARGV[1])) ~= ARGV[2] then return 0 end
redis.call('SET', KEYS[4], '', 'PX', 100)
return 1
