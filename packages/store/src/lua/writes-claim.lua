-- Tells readers which writes Postgres may hold from now on. It follows writes.lua.
--
-- ARGV  the claim's name as it was taken, its new one, its last id, who queued that entry, then each row's key and sums
-- Returns 0, and does nothing, if the queue has moved on or gone back since the entries were taken.
local last = redis.call('XRANGE', STREAM, id_of(ARGV[3]), id_of(ARGV[3]))[1]
if (redis.call('HGET', STATE, 'claim') or '') ~= ARGV[1] or not last or last[2][4] ~= ARGV[4] then return 0 end
local fields = {}
for i = 5, #ARGV do fields[i - 4] = ARGV[i] end
-- A full Redis lets this write through, and then all that follow it.
redis.call('UNLINK', CLAIMED)
call_with('HSET', CLAIMED, fields)
redis.call('HSET', STATE, 'claim', ARGV[2], 'through', ARGV[3], 'claimedBy', ARGV[4])
return 1
