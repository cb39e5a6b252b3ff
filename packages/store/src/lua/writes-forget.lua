-- Drops settled entries, and never a pending one. It follows writes.lua.
--
-- ARGV  the last id to drop
local settled = tonumber(redis.call('HGET', STATE, 'settled') or 0)
local through = math.min(tonumber(ARGV[1]), settled)
redis.call('XTRIM', STREAM, 'MINID', id_of(through + 1))
if through == settled then redis.call('HDEL', STATE, 'settledBy') end
return 1
