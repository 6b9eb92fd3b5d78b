"""The Lua scripts, each known by its digest.

Redis does not roll back a script that fails, so each checks before it writes. The `#!lua` line makes Redis refuse a
script before it starts if memory is full (unless it has `allow-oom`), or if the server is a replica. So even `LOAD`
is never answered by a primary that was demoted.
"""

from hashlib import sha1

SOURCES: dict[str, str] = {}


def _script(body: str, *, when_full: bool = False) -> str:
    source = ("#!lua flags=allow-oom" if when_full else "#!lua") + body
    digest = sha1(source.encode(), usedforsecurity=False).hexdigest()
    SOURCES[digest] = source
    return digest


# The indexes are named only when one changes: while a slot moves, Cluster refuses a script that names a missing
# key. ZCARD is there to fail on a key of the wrong type, as the first write does by itself. `own` is the
# caller's own subscription, which needs no wake-up.
COMMIT = _script("""
local call = redis.call
local table_key, log, due, lobby, outbox = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[#KEYS]
local expected, stamp, state, entry, receipt, fingerprint, channel, own, id, due_at, add, remove = unpack(ARGV, 1, 12)
local found = call('HMGET', table_key, 'stamp', 'r' .. receipt)
if (found[1] or '') ~= expected or found[2] then return 0 end
for i = 3, #KEYS do call('ZCARD', KEYS[i]) end

call('RPUSH', log, entry)
if receipt == '' then
  call('HSET', table_key, 'stamp', stamp, 'state', state)
else
  call('HSET', table_key, 'stamp', stamp, 'state', state, 'r' .. receipt, fingerprint)
end
if due then
  if due_at ~= '' then call('ZADD', due, due_at, id) end
  if remove ~= '' then call('ZREM', lobby, remove) end
  if add ~= '' then call('ZADD', lobby, 0, add) end
  for i = 13, #ARGV do call('ZADD', outbox, 0, ARGV[i]) end
end
if own == '0' or redis.pcall('PUBSUB', 'SHARDNUMSUB', channel)[2] ~= 1 then redis.pcall('SPUBLISH', channel, stamp) end
return 1
""")

# `touch` rewrites the stamp, because WAIT waits only for what its own connection wrote.
LOAD = _script(
    """
local receipt, log_after, touch = unpack(ARGV)
local found = redis.call('HMGET', KEYS[1], 'stamp', 'state', 'r' .. receipt)
if not found[1] then return false end
if touch == '1' then redis.call('HSET', KEYS[1], 'stamp', found[1]) end
return {found[1], found[2], KEYS[2] and redis.call('LRANGE', KEYS[2], log_after, -1) or {}, found[3]}
""",
    when_full=True,
)

DELETE = _script(
    """
local table_key, log, due, lobby = unpack(KEYS)
local id, expected, channel, remove = unpack(ARGV)
if (redis.call('HGET', table_key, 'stamp') or '') ~= expected then return 0 end
if lobby then redis.call('ZCARD', lobby) end
redis.call('ZREM', due, id)
redis.call('UNLINK', table_key, log)
if lobby then redis.call('ZREM', lobby, remove) end
redis.pcall('SPUBLISH', channel, '')
return 1
""",
    when_full=True,
)

# Returns pairs: the place of a key among KEYS, from 0, and a member.
CLAIM = _script(
    """
local now, lease_until, limit = ARGV[1], ARGV[2], tonumber(ARGV[3])
local claimed = {}
for place, key in ipairs(KEYS) do
  if #claimed >= limit then break end
  if redis.call('ZCOUNT', key, '-inf', now) > 0 then
    for _, member in ipairs(redis.call('ZRANGEBYSCORE', key, '-inf', now, 'LIMIT', 0, limit - #claimed)) do
      redis.call('ZADD', key, lease_until, member)
      claimed[#claimed + 1] = {place - 1, member}
    end
  end
end
return claimed
""",
    when_full=True,
)

LOBBY = _script(
    """
local found = {}
for place, key in ipairs(KEYS) do
  found[place] = redis.call('ZRANGEBYLEX', key, ARGV[1], ARGV[2], 'LIMIT', '0', ARGV[3])
end
return found
""",
    when_full=True,
)

ADD_PLAYER_TABLE = _script("""
local now, id, channel = unpack(ARGV)
redis.call('ZADD', KEYS[1], now, id)
redis.pcall('SPUBLISH', channel, '')
""")

# A value that stands is written again, so that WAIT covers it.
RESERVE = _script("""
local value, ttl, replacing = ARGV[1], ARGV[2], ARGV[3]
local standing = redis.call('GET', KEYS[1])
if standing and standing ~= replacing then
  redis.call('SET', KEYS[1], standing, 'KEEPTTL')
  return standing
end
if ttl == '' then redis.call('SET', KEYS[1], value) else redis.call('SET', KEYS[1], value, 'PX', ttl) end
return value
""")

ADD_COUNT = _script("""
local total = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2], 'NX')
return total
""")
