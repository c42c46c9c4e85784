#!lua
-- Keep the worker's answer beside a game, if the game is still there, and wake whoever waits.
local log, _, notes = unpack(KEYS)
local remaining = redis.call('PTTL', log)
if remaining == -2 then return end
redis.call('HSET', notes, ARGV[1], ARGV[2])
if remaining >= 0 then redis.call('PEXPIRE', notes, remaining) end
redis.call('PUBLISH', log, '')
