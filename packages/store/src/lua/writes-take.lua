-- The next entries to flush: those of the claim if there is one. It follows writes.lua, and writes nothing.
--
-- ARGV  how many writes to take at most. It takes one entry however large that is.
local state = redis.call('HMGET', STATE, 'settled', 'claim', 'through', 'settledBy', 'ledger')
local settled = tonumber(state[1] or 0)
local entries = redis.call('XRANGE', STREAM, id_of(settled + 1), id_of(tonumber(state[3]) or settled + ARGV[1]))
if #entries == 0 then entries = redis.call('XRANGE', STREAM, id_of(settled + 1), '+', 'COUNT', 1) end
return { entries, state }
