#!lua flags=no-writes
-- What a reader lacks: the entries after those that it holds or, if it holds none that are still
-- true, after the snapshot. Returns {start, index of `id` or -1, snapshot or nil, entries}.
local log, ids, notes = KEYS[1], KEYS[2], KEYS[3]
local length, mark, id, snapshot_field = unpack(ARGV)

local start, snapshot = tonumber(length), false
local last = start > 0 and redis.call('LINDEX', log, start - 1)
if not last or redis.sha1hex(last) ~= mark then
  if redis.call('EXISTS', log) == 0 then return false end
  snapshot = redis.call('HGET', notes, snapshot_field)
  start = snapshot and tonumber(string.match(snapshot, '^%[(%d+),')) or 0
end

local index = -1
if id ~= '' then
  local known = redis.call('HGET', ids, string.sub(id, 1, 1)) or ''
  local _, found = string.find(known, id .. '=', 1, true)
  if found then index = tonumber(string.match(known, '^%d+', found + 1)) end
end
return {start, index, snapshot, redis.call('LRANGE', log, start, -1)}
