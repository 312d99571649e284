-- Takes, renews or gives up the lease. KEYS: the lease. ARGV: the worker, what to do, milliseconds.
-- A lease that has lapsed cannot be renewed, since it may have been another's in between.
local holder, action = redis.call('GET', KEYS[1]), ARGV[2]
if holder ~= ARGV[1] and (holder or action ~= 'take') then
  return 0
end
if action == 'release' then
  redis.call('DEL', KEYS[1])
else
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[3])
end
return 1
