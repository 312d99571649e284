-- Takes the names of the documents that other workers have changed, and asks commit.lua to go on noting them.
--
-- KEYS: the set of followers, and this follower's list. ARGV: its name, and the seconds for which it follows.
-- A list holds an empty name while it is kept, so a reply without one shows that changes may have been missed.
local names = redis.call('ZSCORE', KEYS[1], ARGV[1]) and redis.call('ZRANGE', KEYS[2], 0, -1) or {}
redis.call('DEL', KEYS[2])
redis.call('ZADD', KEYS[2], 0, '')
redis.call('EXPIRE', KEYS[2], ARGV[2])
redis.call('ZADD', KEYS[1], 0, ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return names
