#!lua
-- Append one entry if the log still ends where the writer saw it end. Returns 1, or 0 if not.
-- Every check comes before the first write, and the shebang makes Redis refuse the whole script
-- when it is out of memory, so it is never half done.
local log, ids, notes, turns, webhooks = unpack(KEYS)
local FIRST_POINTER = 6
local game, length, mark, id, entry, ttl, turn_due, extras, workers, again = unpack(ARGV)
length = tonumber(length)

local function schedule(agenda, job, due)
  redis.call('ZADD', agenda, due, job)
  redis.call('PUBLISH', workers, agenda .. ' ' .. due)
end

if redis.call('LLEN', log) ~= length then
  -- Our own entry, if the reply to our first try was lost. On a first try, it is a twin's.
  return again and redis.call('LINDEX', log, length) == entry and 1 or 0
end
-- After a failover a log can shrink and grow back different, so the length is not enough.
if length > 0 and redis.sha1hex(redis.call('LINDEX', log, -1)) ~= mark then return 0 end

-- Ids are filed by their first letter, since a long string is slow to bring into a script.
local letter = string.sub(id, 1, 1)
local known = redis.call('HGET', ids, letter) or ''
if string.find(known, id .. '=', 1, true) then return 0 end

if extras ~= '' then
  extras = cjson.decode(extras)
  for i = FIRST_POINTER, #KEYS do
    if redis.call('EXISTS', KEYS[i]) == 1 then return 0 end
  end
  for i = FIRST_POINTER, #KEYS do redis.call('SET', KEYS[i], game, 'PX', extras.pointer_ttl) end
  for field, value in pairs(extras.notes) do redis.call('HSET', notes, field, value) end
  for job, due in pairs(extras.webhooks) do schedule(webhooks, job, due) end
end

redis.call('RPUSH', log, entry)
redis.call('HSET', ids, letter, known .. id .. '=' .. length .. ',')
for _, key in ipairs({log, ids, notes}) do
  if ttl == '0' then redis.call('PERSIST', key) else redis.call('PEXPIRE', key, ttl) end
end
if turn_due == '' then redis.call('ZREM', turns, game) else schedule(turns, game, turn_due) end
redis.call('PUBLISH', log, redis.sha1hex(entry))
return 1
