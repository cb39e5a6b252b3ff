-- Applies one batch to one partition and moves its mark, all or nothing. It follows filter.lua.
--
-- KEYS  1 mark, 2 epochs, then a filter for each filter step, then the keys to set, then the keys to delete
-- ARGV  1 the mark that the batch was planned against ('' for none)
--       2 the new mark
--       3 the new epochs ('' to keep them)
--       4 the channel for notices
--       5 '1' to publish the notice even if this node knows of no subscriber
--       6 the filter steps, as JSON: [{ add: [key], head, and with it either bytes and ttlMs, or expected }]
--       7 the number of groups of SETs; then for each group: its size, TTL in ms and jitter in ms; then every value
-- Returns 1, or 0 if the partition is not as the applier left it.

-- Guard 3, position. A failover rolls data and mark back together, and another applier moves the mark on.
local mark = redis.call('MGET', KEYS[1])[1] or ''
if mark ~= ARGV[1] then return 0 end
if ARGV[3] == '' and redis.call('EXISTS', KEYS[2]) == 0 then return 0 end

-- A full Redis refuses a script's first write if it is a SET, and none after a write that it let through.
-- So this asks whether it is full. If it is, what would be set is deleted instead.
local has_room = not redis.pcall('SET', KEYS[1], mark).err
-- A write that changes nothing, and that a full Redis lets through. Deleting the mark would do too, but a Cluster node
-- whose slot is migrating would refuse to make it again. The mark moves last, so a failure below ends in a resend.
redis.call('PERSIST', KEYS[1])

local key = 3
for _, step in ipairs(cjson.decode(ARGV[6])) do
  local filter = KEYS[key]
  key = key + 1
  if step.bytes then
    redis.call('DEL', filter)
    if has_room then
      redis.call('SET', filter, step.head, 'PX', step.ttlMs)
      redis.call('SETRANGE', filter, FILTER_HEAD + step.bytes - 1, '\0')
    end
  end
  -- A filter that was evicted stays away: made anew, it would lack the keys before these.
  local size = redis.call('STRLEN', filter)
  if size > FILTER_HEAD then
    for _, added in ipairs(step.add) do filter_bits(filter, size, added, true) end
    -- Each step of a build needs the one before it, so a filter that missed any is never marked whole.
    if step.expected and filter_head(filter) == step.expected then redis.call('SETRANGE', filter, 0, step.head) end
  end
end

local groups = has_room and tonumber(ARGV[7]) or 0
local value = 8 + 3 * groups
local call, keys, args = redis.call, KEYS, ARGV
for group = 8, value - 1, 3 do
  local size, ttl, jitter = tonumber(args[group]), tonumber(args[group + 1]), tonumber(args[group + 2])
  local ttls, count = {}, math.min(size, 16)
  for i = 1, count do ttls[i] = string.format('%.0f', ttl - jitter * math.random()) end
  for i = 0, size - 1 do call('SET', keys[key + i], args[value + i], 'PX', ttls[i % count + 1]) end
  key, value = key + size, value + size
end

for i = key, #KEYS, 4000 do redis.call('DEL', unpack(KEYS, i, math.min(i + 3999, #KEYS))) end
if ARGV[3] ~= '' then redis.call('SET', KEYS[2], ARGV[3]) end

if ARGV[5] == '1' or redis.call('PUBSUB', 'NUMSUB', ARGV[4])[2] > 0 then
  redis.call('PUBLISH', ARGV[4], mark .. '\n' .. ARGV[2] .. '\n' .. table.concat(KEYS, '\n'))
end
redis.call('SET', KEYS[1], ARGV[2])
return 1
