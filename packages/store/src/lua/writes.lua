-- What the scripts of the write-behind queue share. Each has these KEYS first:
--
-- 1 the stream. An entry is one call of one writer. Its id is 0-n, where n counts the writes ever queued.
-- 2 a hash of positions: `last` queued, `settled` in Postgres, and the `claim` that a flusher holds `through` an id
-- 3 a hash of what is pending, by row: "n by kind JSON". n is the entry of its last write, and `by` who queued that.
--   One write alone has its own kind, add or set, and its values. More have the kind "all", and for each column
--   { n, set, setAt, add }, where n and setAt are the entries of its last write and its last set.
-- 4 a hash of the rows in the claim: JSON of what the claimed writes add to each column
-- 5 a hash of tokens, each taken after the last flush of any row in its bucket
local STREAM, STATE, PENDING, CLAIMED, FLUSHED = unpack(KEYS)

local function id_of(n) return string.format('0-%.0f', n) end

-- There are 65,536 buckets, so tokens never have to expire.
local function bucket_of(key) return string.sub(redis.sha1hex(key), 1, 4) end

-- `unpack` takes a few thousand values at most.
local function call_with(command, key, list)
  local replies = {}
  for from = 1, #list, 4000 do
    local reply = redis.call(command, key, unpack(list, from, math.min(from + 3999, #list)))
    if from == 1 then replies = reply
    elseif type(reply) == 'table' then for i = 1, #reply do replies[from + i - 1] = reply[i] end end
  end
  return replies
end

-- a + sign * b, exactly, for decimals as text. Lua's own numbers hold only 15 digits.
local function add(a, b, sign)
  if #a < 16 and #b < 16 and not string.find(a .. b, '.', 1, true) then return string.format('%.0f', a + sign * b) end
  local a_minus, a_whole, a_part = string.match(a, '^(-?)(%d+)%.?(%d*)$')
  local b_minus, b_whole, b_part = string.match(b, '^(-?)(%d+)%.?(%d*)$')
  local width, scale = math.max(#a_whole, #b_whole) + 1, math.max(#a_part, #b_part)
  local function padded(whole, part) return string.rep('0', width - #whole) .. whole .. part .. string.rep('0', scale - #part) end
  local x, x_sign = padded(a_whole, a_part), a_minus == '' and 1 or -1
  local y, y_sign = padded(b_whole, b_part), b_minus == '' and sign or -sign
  if x < y then x, x_sign, y, y_sign = y, y_sign, x, x_sign end
  local digits, carry = {}, 0
  for i = #x, 1, -1 do
    local sum = string.byte(x, i) - 48 + x_sign * y_sign * (string.byte(y, i) - 48) + carry
    digits[i], carry = sum % 10, math.floor(sum / 10)
  end
  local text = table.concat(digits)
  local minus = x_sign < 0 and string.find(text, '[1-9]') and '-' or ''
  return minus .. string.match(string.sub(text, 1, width), '^0*(%d+)$') .. (scale > 0 and '.' or '') .. string.sub(text, width + 1)
end

-- Adds a write of the entry n to a row's columns.
local function fold(columns, n, kind, values)
  for name, value in pairs(values) do
    local column = columns[name]
    if kind == 'set' then columns[name] = { n = n, set = value, setAt = n }
    elseif not column then columns[name] = { n = n, add = value }
    else column.n, column.add = n, add(column.add or '0', value, 1) end
  end
  return columns
end

local function columns_of(pending)
  local n, kind, json = string.match(pending, '^(%d+) %S+ (%a+) (.*)')
  return kind == 'all' and cjson.decode(json) or fold({}, tonumber(n), kind, cjson.decode(json))
end

-- What stays pending for a row without its claimed writes, or nil.
local function unclaimed(pending, claimed, through)
  if tonumber(string.match(pending, '^%d+')) <= through then return nil end
  local columns, added = columns_of(pending), cjson.decode(claimed)
  for name, column in pairs(columns) do
    if column.n <= through then columns[name] = nil
    elseif (column.setAt or 0) <= through then
      columns[name] = { n = column.n, add = add(column.add, added[name] or '0', -1) }
    end
  end
  return string.match(pending, '^%d+ %S+ ') .. 'all ' .. cjson.encode(columns)
end

