-- The painter's one round trip: it settles what it has done, and takes what is new in its queue.
--
-- KEYS: the lease, the counter, the queue, and a key that is absent, so that a cluster refuses the script while
--       the keys that it does not name may be on another node.
-- ARGV: the worker, the key prefix, the last number that it has taken, the most to take; then threes of
--       'done', a name in the queue and the number that was served, or 'canvas', a name and its body.
local lease, counter, queue = KEYS[1], KEYS[2], KEYS[3]
local prefix = ARGV[2]

if redis.call('GET', lease) ~= ARGV[1] then
  return false
end

for i = 5, #ARGV, 3 do
  local action, name, value = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  if action == 'done' then
    -- A name that was queued again in the meantime has a higher number, and stays.
    if tonumber(redis.call('ZSCORE', queue, name) or '0') == tonumber(value) then
      redis.call('ZREM', queue, name)
      if string.sub(name, 1, 7) == 'letter:' then
        redis.call('DEL', prefix .. name)
      end
    end
  elseif value == '' then
    redis.call('DEL', prefix .. name)
  else
    redis.call('SET', prefix .. name, value)
  end
end

local function read(name)
  local body = redis.pcall('GET', prefix .. name)
  if type(body) == 'table' then
    return '?' -- A key of the wrong type reads as a damaged document.
  end
  return body or ''
end

local reply = { redis.call('GET', counter) or redis.call('ZRANGE', queue, -1, -1, 'WITHSCORES')[2] or '0' }
if not string.find(reply[1], '^%d+$') then
  return redis.error_reply('WRONGTYPE The counter is not a number')
end
local fresh = redis.call('ZRANGEBYSCORE', queue, '(' .. ARGV[3], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[4])
for i = 1, #fresh, 2 do
  local name = fresh[i]
  local canvas = string.sub(name, 1, 6) == 'table:' and read('canvas:' .. string.sub(name, 7)) or ''
  reply[#reply + 1] = { name, fresh[i + 1], read(name), canvas }
end
return reply
