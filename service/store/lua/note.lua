#!lua
-- Keep notes beside a game, if its log still has this entry there, and wake whoever waits.
--include log
--include time
local game, length, last_hash, values = unpack(ARGV)
if hash_before(tonumber(length)) ~= last_hash then return end
for name, value in pairs(cjson.decode(values)) do redis.call('HSET', notes, name, value) end
local remaining = redis.call('PTTL', log)
if remaining >= 0 then redis.call('PEXPIRE', notes, remaining) end
if packed then redis.call('ZADD', KEYS[4], 'NX', milliseconds(), game) end  -- to pack these too
redis.pcall('PUBLISH', log, '')
