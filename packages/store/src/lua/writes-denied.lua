-- The commands of these scripts that the user may not send. It follows writes.lua, and writes nothing.
local denied = {}
for _, command in ipairs({
  { 'xadd', STREAM, '*', '', '' }, { 'xrange', STREAM, '-', '+' }, { 'xtrim', STREAM, 'MINID', '0' },
  { 'hget', STREAM, '' }, { 'hmget', STREAM, '' }, { 'hgetall', STREAM }, { 'hset', STREAM, '', '' }, { 'hdel', STREAM, '' },
  { 'get', STREAM }, { 'set', STREAM, '' }, { 'unlink', STREAM }, { 'time' }, { 'info' },
}) do
  -- Before Redis 7, a right cannot be checked without using it.
  if redis.REDIS_VERSION_NUM and not redis.acl_check_cmd(unpack(command)) then denied[#denied + 1] = command[1] end
end
return denied
