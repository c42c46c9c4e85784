#!lua flags=allow-oom
-- Remove a game's own keys and wake its readers. Returns the names of its notes, or nil if there
-- was no such game.
local log, ids, notes = unpack(KEYS)
local names = redis.call('HKEYS', notes)
if redis.call('DEL', log, ids, notes) == 0 then return false end
redis.pcall('PUBLISH', log, '')
return names
