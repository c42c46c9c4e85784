-- Included by the scripts whose first keys are a game's. Indexes count a packed game's archive,
-- which holds the first `offset` entries. The list always has the last.
local log, ids, notes = KEYS[1], KEYS[2], KEYS[3]
local packed = redis.call('HGET', notes, 'packed')
local offset = packed and tonumber(string.match(packed, '^%d+')) or 0

local function hash_before(index)
  local entry = index > offset and redis.call('LINDEX', log, index - offset - 1)
  return entry and redis.sha1hex(entry) or ''
end

-- After a failover a log can shrink and grow back different, so the length is not enough.
local function ends_at(length, last_hash)
  return offset + redis.call('LLEN', log) == length and hash_before(length) == last_hash
end
