#!lua flags=allow-oom
-- Store a log anew, for packing or an erasure, if it still ends where it was read. After the head
-- come the number of entries, the entries, and then notes as names and values. Returns 1 or 0.
--include log
if not ends_at(tonumber(ARGV[1]), ARGV[2]) then return 0 end
local first_note, expires_at = 4 + ARGV[3], redis.call('PEXPIRETIME', log)

-- Made afresh, since a hash keeps the room that it once needed.
local old, kept = redis.call('HGETALL', notes), {}
for i = 1, #old, 2 do
  if string.find(old[i], '^pointer:') or string.find(old[i], '^webhook:') then
    kept[old[i]] = old[i + 1]
  end
end
for i = first_note, #ARGV - 1, 2 do
  if kept[ARGV[i]] or not string.find(ARGV[i], '^webhook:') then kept[ARGV[i]] = ARGV[i + 1] end
end

if packed and not kept.packed then return 0 end  -- packed since it was read, and its ids are gone
redis.call('DEL', log, notes)
if kept.packed then redis.call('DEL', ids) end
for i = 4, first_note - 1 do redis.call('RPUSH', log, ARGV[i]) end
for name, value in pairs(kept) do redis.call('HSET', notes, name, value) end
if expires_at >= 0 then
  for _, key in ipairs({log, notes}) do redis.call('PEXPIREAT', key, expires_at) end
end
redis.pcall('PUBLISH', log, '')
return 1
