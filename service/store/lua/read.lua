#!lua flags=no-writes
-- What a reader lacks: the entries after those that it holds or, if it holds none that are still
-- true, after the snapshot. Returns {start, hash of the entry before, index of `id` or -1,
-- snapshot or nil, entries, the archive's name or nil}.
--include log
local length, last_hash, id, snapshot_note, length_note = unpack(ARGV)

local start, snapshot = tonumber(length), false
if start == 0 or hash_before(start) ~= last_hash then
  if redis.call('EXISTS', log) == 0 then return false end
  snapshot, start = unpack(redis.call('HMGET', notes, snapshot_note, length_note))
  start = snapshot and tonumber(start) or 0
  last_hash = hash_before(start)
end

local index = -1
if id ~= '' then
  local known = redis.call('HGET', ids, string.sub(id, 1, 1)) or ''
  local _, found = string.find(known, id .. '=', 1, true)
  if found then index = tonumber(string.match(known, '^%d+', found + 1)) end
end
return {start, last_hash, index, snapshot, redis.call('LRANGE', log, math.max(start - offset, 0), -1), packed}
