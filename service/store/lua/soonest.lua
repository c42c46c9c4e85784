#!lua flags=no-writes
-- When the first job of each of these agendas is due.
local due = {}
for i, agenda in ipairs(KEYS) do
  due[i] = redis.call('ZRANGE', agenda, 0, 0, 'WITHSCORES')[2] or 'inf'
end
return due
