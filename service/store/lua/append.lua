#!lua
-- Append one entry, with its effects, if the log still ends where the writer saw it end.
-- Returns 1, or 0 if not. Every check comes before the first write, and the shebang makes Redis
-- refuse the whole script when it is out of memory, so it is never half done.
--include log
--include time
local game, length, last_hash, id, entry, ttl, effects, again = unpack(ARGV)
local pointers, writes, lists, wake_ups = unpack(cjson.decode(effects))
length = tonumber(length)

if not ends_at(length, last_hash) then
  -- Our own entry, if the reply to our first try was lost. On a first try, it is a twin's.
  return again and hash_before(length + 1) == redis.sha1hex(entry) and 1 or 0
end

-- Ids are filed by their first letter, since a long string is slow to bring into a script.
local letter = string.sub(id, 1, 1)
local known = redis.call('HGET', ids, letter) or ''
if string.find(known, id .. '=', 1, true) then return 0 end

for _, pointer in ipairs(pointers) do
  if (redis.call('GET', pointer) or game) ~= game then return 0 end
end

for _, write in ipairs(writes) do redis.call(unpack(write)) end
for _, list in ipairs(lists) do enlist(list, game, ttl) end
redis.call('RPUSH', log, entry)
redis.call('HSET', ids, letter, known .. id .. '=' .. length .. ',')
for _, key in ipairs({log, ids, notes}) do
  if ttl == '0' then redis.call('PERSIST', key) else redis.call('PEXPIRE', key, ttl) end
end
-- Everywhere, a wake-up may fail without failing the write: an ACL user may have no channels.
for _, wake_up in ipairs(wake_ups) do redis.pcall('PUBLISH', unpack(wake_up)) end
redis.pcall('PUBLISH', log, redis.sha1hex(entry))
return 1
