-- Ends a claim that Postgres has committed: its writes are no longer pending. It follows writes.lua.
--
-- ARGV  the claim's name, a token taken after the commit, the ledger that holds it, how many settled writes to keep
local state = redis.call('HMGET', STATE, 'claim', 'through', 'claimedBy')
if state[1] ~= ARGV[1] or not state[2] then return 0 end
local through, claimed = tonumber(state[2]), redis.call('HGETALL', CLAIMED)
local keys, gone, kept, tokens = {}, {}, {}, {}
for i = 1, #claimed / 2 do keys[i] = claimed[2 * i - 1] end
for i, pending in ipairs(call_with('HMGET', PENDING, keys)) do
  local rest = unclaimed(pending, claimed[2 * i], through)
  if rest then kept[#kept + 1], kept[#kept + 2] = keys[i], rest else gone[#gone + 1] = keys[i] end
  tokens[2 * i - 1], tokens[2 * i] = bucket_of(keys[i]), ARGV[2]
end
-- A full Redis lets this write through, and then all that follow it.
redis.call('UNLINK', CLAIMED)
call_with('HDEL', PENDING, gone)
call_with('HSET', PENDING, kept)
call_with('HSET', FLUSHED, tokens)
redis.call('HDEL', STATE, 'through', 'claimedBy')
redis.call('HSET', STATE, 'claim', ARGV[1] .. '.', 'settled', state[2], 'settledBy', state[3], 'ledger', ARGV[3])
redis.call('XTRIM', STREAM, 'MINID', id_of(math.max(0, through - ARGV[4])))
return 1
