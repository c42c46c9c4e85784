#!lua
-- Keep notes beside a game, if its log still has this entry there, and wake whoever waits.
local log, notes = KEYS[1], KEYS[3]
local length, last_hash, values = unpack(ARGV)
local entry = redis.call('LINDEX', log, length - 1)
if not entry or redis.sha1hex(entry) ~= last_hash then return end
for name, value in pairs(cjson.decode(values)) do redis.call('HSET', notes, name, value) end
local remaining = redis.call('PTTL', log)
if remaining >= 0 then redis.call('PEXPIRE', notes, remaining) end
redis.pcall('PUBLISH', log, '')
