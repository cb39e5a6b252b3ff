-- Queues one call's writes, unless an earlier try of the same call has. It follows writes.lua.
--
-- KEYS  6 the writer's last sequence number
-- ARGV  writer, sequence number, size, the queue's bound, format, body
-- Returns -1 once the writes are queued, or else how much room there is.
local writer, seq, size, bound, format, body = unpack(ARGV)
if tonumber(redis.call('GET', KEYS[6]) or 0) >= tonumber(seq) then return -1 end
local state = redis.call('HMGET', STATE, 'last', 'settled')
local last = tonumber(state[1] or 0)
local room = bound - (last - (state[2] or 0))
if tonumber(size) > room then return math.max(0, room) end

local n, by, keys, writes_of = last + size, writer .. ':' .. seq, {}, {}
for _, write in ipairs(cjson.decode(body).writes) do
  local writes = writes_of[write[1]]
  if writes then writes[#writes + 1] = write else writes_of[write[1]], keys[#keys + 1] = { write }, write[1] end
end
local head, fields = string.format('%.0f %s ', n, by), {}
for i, held in ipairs(call_with('HMGET', PENDING, keys)) do
  local writes = writes_of[keys[i]]
  local kind, json = writes[1][3], writes[1][4]
  if held or writes[2] then
    kind, json = 'all', held and columns_of(held) or {}
    for _, write in ipairs(writes) do fold(json, n, write[3], write[4]) end
  end
  fields[2 * i - 1], fields[2 * i] = keys[i], head .. kind .. ' ' .. cjson.encode(json)
end

-- A full Redis refuses this first write, or none.
local time = redis.call('TIME')
local now_ms = string.format('%.0f', time[1] * 1000 + time[2] / 1000)
redis.call('XADD', STREAM, id_of(n), 'format', format, 'by', by, 'at', now_ms, 'body', body)
call_with('HSET', PENDING, fields)
redis.call('HSET', STATE, 'last', string.format('%.0f', n))
redis.call('SET', KEYS[6], seq, 'EX', 3600)
return -1
