-- Compares and swaps the client's keys: it takes, renews, fills and drops leases, and makes stamps.
--
-- KEYS  the keys to swap, then the marks to read in the same instant
-- ARGV  for each key to swap: the head that it must have ('' for no key), its new value ('' to delete it,
--       '=' to keep it and only lengthen its life), and its TTL in ms
-- Returns for each swap 1, or else the head that it found; then the marks.

local KEYS, ARGV, call = KEYS, ARGV, redis.call
local swaps = #ARGV / 3
-- MGET shows a key of another type as missing, as it does to the client.
local results = call('MGET', unpack(KEYS))
-- One call may swap a key twice.
local written = {}
for i = 1, swaps do
  local key, expected, value, ttl = KEYS[i], ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i]
  local head = written[key] or results[i] or ''
  if #head > 19 then head = head:sub(1, 19) end
  -- Not ours: the client cannot cut non-ASCII text at a byte.
  if head ~= expected and head:find('[\128-\255]') and expected:find('[\128-\255]') then head = expected end
  -- Guard 2, lease. Any change to the key destroys the lease, and a fill needs it:
  --   miss -> load reads the old row -> commit -> DEL -> fill
  if head ~= expected then
    results[i] = head
  else
    results[i] = 1
    if value == '=' then
      call('PEXPIRE', key, ttl, 'GT')
    else
      written[key] = value
      if value == '' then call('DEL', key) else call('SET', key, value, 'PX', ttl) end
    end
  end
end
for i = swaps + 1, #KEYS do results[i] = results[i] or '' end
return results
