-- How many writes are pending, and for how many ms the oldest has been. It follows writes.lua, and writes nothing.
local state = redis.call('HMGET', STATE, 'last', 'settled')
local settled, time = tonumber(state[2] or 0), redis.call('TIME')
local head = redis.call('XRANGE', STREAM, id_of(settled + 1), '+', 'COUNT', 1)[1]
local at_ms = head and tonumber(head[2][6])
return { (state[1] or 0) - settled, at_ms and math.max(0, time[1] * 1000 + time[2] / 1000 - at_ms) or 0 }
