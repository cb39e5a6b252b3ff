-- Removes the queue unless writes are pending, and returns how many are. It follows writes.lua.
local state = redis.call('HMGET', STATE, 'last', 'settled')
local pending = (state[1] or 0) - (state[2] or 0)
if pending == 0 then redis.call('UNLINK', unpack(KEYS)) end
return pending
