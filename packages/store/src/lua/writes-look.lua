-- What is pending for some rows, all in one instant. It follows writes.lua, and writes nothing.
--
-- ARGV  "1" to ask for the landmarks too, then the rows' keys
-- Returns four lists. For each row: what is pending, its token, and if it is claimed what would be left ("" for nothing).
-- Then the landmarks: who queued the first entry that is not settled, the claim's last, and the one after that.
local keys, buckets, rests, landmarks = {}, {}, {}, {}
for i = 2, #ARGV do keys[i - 1], buckets[i - 1] = ARGV[i], bucket_of(ARGV[i]) end
local state = redis.call('HMGET', STATE, 'settled', 'through')
local settled, through = tonumber(state[1] or 0), tonumber(state[2])
local pending = call_with('HMGET', PENDING, keys)
if through then
  for i, claimed in ipairs(call_with('HMGET', CLAIMED, keys)) do
    rests[i] = claimed and (unclaimed(pending[i], claimed, through) or '')
  end
end
if ARGV[1] == '1' then
  for i, from in ipairs(through and { settled + 1, through, through + 1 } or { settled + 1 }) do
    local entry = redis.call('XRANGE', STREAM, id_of(from), '+', 'COUNT', 1)[1]
    landmarks[i] = entry and entry[2][4] or false
  end
end
return { pending, call_with('HMGET', FLUSHED, buckets), rests, landmarks }
