-- Takes, renews or (for a length of 0) gives up the lease. KEYS: the lease. ARGV: the worker, milliseconds.
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then
  return 'refused'
end
if ARGV[2] == '0' then
  redis.call('DEL', KEYS[1])
  return 'released'
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return holder and 'renewed' or 'taken'
