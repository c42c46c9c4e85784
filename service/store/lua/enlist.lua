#!lua
-- Add a game that was stored before this list was kept.
--include time
enlist(KEYS[1], ARGV[1], ARGV[2])
