#!lua flags=no-writes
-- The hash of the last entry of each of these logs, or '' for one that is gone or is no list.
local hashes = {}
for i, log in ipairs(KEYS) do
  local entry = redis.pcall('LINDEX', log, -1)
  hashes[i] = type(entry) == 'string' and redis.sha1hex(entry) or ''
end
return hashes
