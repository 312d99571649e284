-- The one way that documents change. Every check comes before the first write, since Lua never rolls back.
--
-- KEYS: the counter, the timers, the painter's queue, the update's seen mark, the lease, then the documents.
-- ARGV: the seen mark's lifetime ('' for no mark); three values for each document (what it must hold now,
--       what to do, what to write); the start of a bell's key ('' to ring none), and this worker's name;
--       the key prefix, and this worker's name as a follower ('' to tell no follower); then pairs of a table id
--       and its timer, up to an empty id; then the names to put in the painter's queue.
local counter, timers, queue, seen, lease = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]

if ARGV[1] ~= '' and redis.call('EXISTS', seen) == 1 then
  return 'seen'
end
for i = 6, #KEYS do
  local expected = ARGV[3 * i - 16]
  if expected ~= '*' and (redis.call('GET', KEYS[i]) or '') ~= expected then
    return 'conflict'
  end
end
if ARGV[3 * #KEYS - 13] ~= '' then -- There are timers or names to queue. These write nothing, but fail if those would.
  redis.call('ZADD', timers, 'XX', 0, ' ')
  redis.call('ZADD', queue, 'XX', 0, ' ')
  if not string.find(redis.call('GET', counter) or '0', '^%d+$') then
    return redis.error_reply('WRONGTYPE The counter is not a number')
  end
end

if ARGV[1] ~= '' then
  redis.call('SET', seen, '1', 'EX', ARGV[1])
end
for i = 6, #KEYS do
  local action, body = ARGV[3 * i - 15], ARGV[3 * i - 14]
  if action == 'write' then
    redis.call('SET', KEYS[i], body)
  elseif action == 'delete' then
    redis.call('DEL', KEYS[i])
  elseif action == 'amend' then
    redis.call('SET', KEYS[i], body, 'KEEPTTL')
  elseif action ~= 'check' then
    redis.call('SET', KEYS[i], body, 'EX', action)
  end
end

local at = 3 * #KEYS - 13
local bell, worker, prefix, follower = ARGV[at], ARGV[at + 1], ARGV[at + 2], ARGV[at + 3]
at = at + 4
while ARGV[at] ~= '' do
  if ARGV[at + 1] == '' then
    redis.call('ZREM', timers, ARGV[at])
  else
    redis.call('ZADD', timers, ARGV[at + 1], ARGV[at])
  end
  at = at + 2
end
for i = at + 1, #ARGV do
  local number = redis.call('INCR', counter)
  if number == 1 then -- The counter may have been lost, and must stay ahead of what is waiting.
    number = redis.call('INCRBY', counter, redis.call('ZRANGE', queue, -1, -1, 'WITHSCORES')[2] or 0)
  end
  redis.call('ZADD', queue, number, ARGV[i])
end

-- The leader does not poll. It knows of its own commits, and is told of any other's.
local leader = bell ~= '' and redis.pcall('GET', lease)
if type(leader) == 'string' and leader ~= worker then
  redis.call('ZADD', bell .. leader, 0, 'ring')
  redis.call('EXPIRE', bell .. leader, 10)
end

-- A worker follows, with follow.lua, only while somebody has the app open there.
local changed = {}
for i = 6, follower ~= '' and #KEYS or 0 do
  local kind = string.match(KEYS[i], '^%a+', #prefix + 1)
  if ARGV[3 * i - 15] ~= 'check' and (kind == 'table' or kind == 'account') then
    changed[#changed + 1] = KEYS[i]
  end
end
local followers = prefix .. 'bell:followers'
for _, other in ipairs(#changed > 0 and redis.pcall('ZRANGE', followers, 0, -1) or {}) do
  local its_bell = prefix .. 'bell:' .. other
  if other ~= follower and redis.call('EXISTS', its_bell .. ':changes') == 0 then
    redis.call('ZREM', followers, other)
  elseif other ~= follower then
    for _, name in ipairs(changed) do
      redis.call('ZADD', its_bell .. ':changes', 0, name)
    end
    redis.call('ZADD', its_bell, 0, 'ring')
    redis.call('EXPIRE', its_bell, 10)
  end
end
return 'done'
