"""The Lua scripts, each known by its digest.

Redis does not roll back a script that fails, so each checks before it writes. The `#!lua` line makes Redis refuse a
script before it starts if memory is full (unless it has `allow-oom`), or if the server is a replica. So even `LOAD`
is never answered by a primary that was demoted.
"""

from collections.abc import Sequence
from hashlib import sha1

Command = tuple[str | bytes | int, ...]

SOURCES: dict[str, str] = {}


def _script(body: str, *, when_full: bool = False) -> str:
    source = ("#!lua flags=allow-oom" if when_full else "#!lua") + body
    digest = sha1(source.encode(), usedforsecurity=False).hexdigest()
    SOURCES[digest] = source
    return digest


def run(script: str, keys: Sequence[str], *arguments: str | bytes | int) -> Command:
    return ("EVALSHA", script, len(keys), *keys, *arguments)


# Changes the index of mentions. The table's hash lists its marks, so that DELETE can find its entries.
_MENTION = """
local function mention(table_key, index, id, change)
  local add, remove = unpack(cjson.decode(change))
  local exists, marks = unpack(redis.call('HMGET', table_key, 'stamp', 'marks'))
  marks = marks or ''
  for _, mark in ipairs(remove) do
    if redis.call('ZREM', index, mark .. ' ' .. id) == 1 then marks = marks:gsub(mark .. ' ', '') end
  end
  if not exists then return end
  for _, mark in ipairs(add) do
    if redis.call('ZADD', index, 0, mark .. ' ' .. id) == 1 then marks = marks .. mark .. ' ' end
  end
  redis.call('HSET', table_key, 'marks', marks)
end"""
MENTION = _script(_MENTION + " mention(KEYS[1], KEYS[2], unpack(ARGV))", when_full=True)

# The indexes are named only when one changes: while a slot moves, Cluster refuses a script that names a missing
# key. ZCARD is there to fail on a key of the wrong type, as the first write does by itself. `subscribed` says that
# the caller is itself a subscriber, and it needs no wake-up. The last keys are outboxes, one for each message, and the
# last arguments are each message's due time and member. The index of mentions comes just before the outboxes.
# `rewritten` holds, for each entry, its version, its length and its bytes.
COMMIT = _script(
    _MENTION
    + """
local call = redis.call
local table_key, log, due, lobby = unpack(KEYS)
local expected, stamp, state, entry, key, fingerprint, channel, subscribed, id, due_at, add, remove = unpack(ARGV)
local found = call('HMGET', table_key, 'stamp', 'r' .. key)
if (found[1] or '') ~= expected or found[2] then return 0 end
for i = 3, #KEYS do call('ZCARD', KEYS[i]) end

if expected == '' then call('UNLINK', log) end  -- A table with this id may have been lost, and left its log.
if entry ~= '' then call('RPUSH', log, entry) end
if key == '' then
  call('HSET', table_key, 'stamp', stamp, 'state', state)
else
  call('HSET', table_key, 'stamp', stamp, 'state', state, 'r' .. key, fingerprint)
end
if due then
  if due_at ~= '' then call('ZADD', due, due_at, id) end
  if remove ~= '' then call('ZREM', lobby, remove) end
  if add ~= '' then call('ZADD', lobby, 0, add) end
  local mentions, rewritten, messages = ARGV[13], ARGV[14], (#ARGV - 14) / 2
  for n = 1, messages do call('ZADD', KEYS[#KEYS - messages + n], ARGV[13 + 2 * n], ARGV[14 + 2 * n]) end
  if mentions ~= '' then mention(table_key, KEYS[#KEYS - messages], id, mentions) end
  local at = 1
  while at < #rewritten do
    local version, new_entry
    version, new_entry, at = struct.unpack('>I4I4c0', rewritten, at)
    redis.pcall('LSET', log, version - 1, new_entry)
  end
end
if subscribed == '0' or redis.pcall('PUBSUB', 'SHARDNUMSUB', channel)[2] ~= 1 then
  redis.pcall('SPUBLISH', channel, stamp)
end
return 1
"""
)

# `touch` writes, and changes nothing, because WAIT waits only for what its own connection wrote.
LOAD = _script(
    """
local key, log_after, touch = unpack(ARGV)
local found = redis.call('HMGET', KEYS[1], 'stamp', 'state', 'r' .. key)
if touch == '1' then
  redis.call('HSET', KEYS[1], 'stamp', found[1] or '')
  if not found[1] then redis.call('HDEL', KEYS[1], 'stamp') end
end
if not found[1] then return false end
return {found[1], found[2], KEYS[2] and redis.call('LRANGE', KEYS[2], log_after, -1) or {}, found[3]}
""",
    when_full=True,
)

# After the stamp, the state, the id and the due time come the versions, and then their entries.
REWRITE = _script(
    """
local table_key, log, due = unpack(KEYS)
if redis.call('HGET', table_key, 'stamp') ~= ARGV[1] then return 0 end
local latest, count = redis.call('LLEN', log), (#ARGV - 4) / 2
for i = 5, 4 + count do
  if tonumber(ARGV[i]) < 1 or tonumber(ARGV[i]) > latest then return 0 end
end
if due then redis.call('ZADD', due, ARGV[4], ARGV[3]) end
redis.call('HSET', table_key, 'state', ARGV[2])
for i = 5, 4 + count do redis.call('LSET', log, ARGV[i] - 1, ARGV[i + count]) end
return 1
""",
    when_full=True,
)

# The hash is made anew, since Redis would keep the room that its idempotency keys took.
PACK = _script(
    _MENTION
    + """
local table_key, log, due, index = unpack(KEYS)
local id, expected, stamp, state, due_at, mentions, forget_before = unpack(ARGV)
if redis.call('HGET', table_key, 'stamp') ~= expected then return 0 end
for i = 3, #KEYS do redis.call('ZCARD', KEYS[i]) end
mention(table_key, index, id, mentions)
local names = {'marks', 'chat_stamp', 'chat'}
for _, ends in pairs(cjson.decode(redis.call('HGET', table_key, 'leases') or '{}')) do
  if ends >= tonumber(forget_before) then names[4] = 'leases' end
end
local kept = redis.call('HMGET', table_key, unpack(names))
redis.call('UNLINK', table_key, log)
redis.call('HSET', table_key, 'stamp', stamp, 'state', state)
for i, value in ipairs(kept) do
  if value and value ~= '' then redis.call('HSET', table_key, names[i], value) end
end
redis.call('ZADD', due, due_at, id)
return 1
""",
    when_full=True,
)

# The indexes and the messages are passed as in COMMIT, and the index of mentions always.
DELETE = _script(
    """
local table_key, log, due, lobby = unpack(KEYS)
local id, expected, channel, remove = unpack(ARGV)
if (redis.call('HGET', table_key, 'stamp') or '') ~= expected then return 0 end
for i = 4, #KEYS do redis.call('ZCARD', KEYS[i]) end
redis.call('ZREM', due, id)
local messages = (#ARGV - 4) / 2
for mark in (redis.call('HGET', table_key, 'marks') or ''):gmatch('%x+ ') do
  redis.call('ZREM', KEYS[#KEYS - messages], mark .. id)
end
redis.call('UNLINK', table_key, log)
if remove ~= '' then redis.call('ZREM', lobby, remove) end
for n = 1, messages do redis.call('ZADD', KEYS[#KEYS - messages + n], ARGV[3 + 2 * n], ARGV[4 + 2 * n]) end
redis.pcall('SPUBLISH', channel, '')
return 1
""",
    when_full=True,
)

# A room lies in its table's hash, so it goes when the table does. The leases are one JSON object.
ROOM = _script(
    """
local known_stamp, renewed, now, forget_before, channel, origin = unpack(ARGV)
local exists, leases, stamp = unpack(redis.call('HMGET', KEYS[1], 'stamp', 'leases', 'chat_stamp'))
leases, stamp, now = leases or '{}', stamp or '', tonumber(now)
if exists and renewed then
  local all, changed = cjson.decode(leases), false
  for holder, ends in pairs(all) do
    if ends < tonumber(forget_before) then all[holder] = nil end
  end
  for holder, ends in pairs(cjson.decode(renewed)) do
    changed = changed or ((all[holder] or 0) > now) ~= (ends > now)
    all[holder] = ends
  end
  leases = cjson.encode(all)
  redis.call('HSET', KEYS[1], 'leases', leases)
  if changed then redis.pcall('SPUBLISH', channel, origin) end
end
return {leases, stamp, stamp ~= known_stamp and redis.call('HGET', KEYS[1], 'chat') or ''}
""",
    when_full=True,
)

WRITE_CHAT = _script(
    _MENTION
    + """
local expected, stamp, chat, channel, id, mentions = unpack(ARGV)
local exists, found = unpack(redis.call('HMGET', KEYS[1], 'stamp', 'chat_stamp'))
if not exists or (found or '') ~= expected then return 0 end
redis.call('HSET', KEYS[1], 'chat_stamp', stamp, 'chat', chat)
if mentions then mention(KEYS[1], KEYS[2], id, mentions) end
redis.pcall('SPUBLISH', channel, '')
return 1
"""
)

CLAIM = _script(
    """
local now, lease_until, limit = ARGV[1], ARGV[2], tonumber(ARGV[3])
local claimed = {}
for _, key in ipairs(KEYS) do
  if #claimed >= limit then break end
  if redis.call('ZCOUNT', key, '-inf', now) > 0 then
    for _, member in ipairs(redis.call('ZRANGEBYSCORE', key, '-inf', now, 'LIMIT', 0, limit - #claimed)) do
      redis.call('ZADD', key, lease_until, member)
      claimed[#claimed + 1] = member
    end
  end
end
return claimed
""",
    when_full=True,
)

ADD_MESSAGE = _script("\nredis.call('ZADD', KEYS[1], unpack(ARGV))", when_full=True)

REPLACE_MESSAGE = _script(
    """
if redis.call('ZREM', KEYS[1], ARGV[1]) == 0 then return 0 end
redis.call('ZADD', KEYS[1], 0, ARGV[2])
return 1
""",
    when_full=True,
)

RELEASE = _script(
    """
local id, lease_until, due_at = unpack(ARGV)
if tonumber(redis.call('ZSCORE', KEYS[1], id)) == tonumber(lease_until) then redis.call('ZADD', KEYS[1], due_at, id) end
""",
    when_full=True,
)

# Fails if the user has lost its channels. Commits pass over that, but nobody would hear of them.
BEAT = _script("""
local now, gap, since, kept, channel = unpack(ARGV)
local allowed = redis.acl_check_cmd
if allowed and not (allowed('SSUBSCRIBE', channel) and allowed('SPUBLISH', channel, '')) then
  return redis.error_reply('NOPERM streams need "&ct:* +@pubsub" in this user\\'s ACL')
end
local start, last = unpack(redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES'))
if not start or now - last > tonumber(gap) then
  start = now
  redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -kept)
end
redis.call('ZADD', KEYS[1], 'GT', now, start)
return redis.call('ZRANGE', KEYS[1], since, '+inf', 'BYSCORE', 'WITHSCORES')
""")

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

ADD_TO_LIST = _script("""
local at, id, channel = unpack(ARGV)
redis.call('ZADD', KEYS[1], 'GT', at, id)
redis.pcall('SPUBLISH', channel, '')
""")

# Returns the members that have exactly this time, and then a page of older ones.
LIST_FROM = _script(
    """
local at, limit = unpack(ARGV)
return {
  redis.call('ZRANGE', KEYS[1], at, at, 'BYSCORE', 'REV', 'WITHSCORES'),
  redis.call('ZRANGE', KEYS[1], '(' .. at, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, limit, 'WITHSCORES')}
""",
    when_full=True,
)

# The last arguments are three for each result to add, and then the table ids of those to remove. A full Redis takes
# it: a result is small, it replaces a larger message of the outbox, and an erasure must not have to wait.
COMMIT_PROFILE = _script(
    """
local call = redis.call
local profiles, due, results, times = unpack(KEYS)
local id, expected, profile, due_at, added = unpack(ARGV, 1, 5)
if (call('HGET', profiles, id) or '') ~= expected then return 0 end
call('ZCARD', due) call('HLEN', results) call('ZCARD', times)
if profile == '' then
  call('HDEL', profiles, id)
  call('ZREM', due, id)
  call('UNLINK', results, times)
  return 1
end
call('HSET', profiles, id, profile)
call('ZADD', due, due_at, id)
for i = 6, 5 + 3 * added, 3 do
  call('HSET', results, ARGV[i], ARGV[i + 2])
  call('ZADD', times, ARGV[i + 1], ARGV[i])
end
for i = 6 + 3 * added, #ARGV do
  call('HDEL', results, ARGV[i])
  call('ZREM', times, ARGV[i])
end
return 1
""",
    when_full=True,
)

LOAD_PROFILE = _script(
    """
return {redis.call('HGET', KEYS[1], ARGV[1]) or '', redis.call('HGET', KEYS[2], ARGV[2]) or ''}
""",
    when_full=True,
)

# Returns the results that have exactly this time, and then a page of older ones.
RESULTS_FROM = _script(
    """
local results, times = unpack(KEYS)
local at, limit = unpack(ARGV)
local rows = {}
local function add(found)
  for i = 1, #found, 2 do rows[#rows + 1] = {found[i], found[i + 1], redis.call('HGET', results, found[i])} end
end
add(redis.call('ZRANGE', times, at, at, 'BYSCORE', 'REV', 'WITHSCORES'))
add(redis.call('ZRANGE', times, '(' .. at, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, limit, 'WITHSCORES'))
return rows
""",
    when_full=True,
)

# The audit log's index is in text order. A row is in it as `*/POSITION/KEY/SUBJECT`, and again with its subject for
# the star. The hash of records also has the last position.
_MODERATION = """
local call = redis.call
local records, order, ends, rows, index = unpack(KEYS)"""

MODERATE = _script(
    _MODERATION
    + """
local now, subject, expected, record, kept_until, key, row_subject, body, unchecked = unpack(ARGV)
if subject ~= '' and not unchecked and (call('HGET', records, subject) or '') ~= expected then return 0 end
if call('HEXISTS', rows, key) == 1 then return 0 end
call('ZCARD', order) call('ZCARD', ends) call('ZCARD', index)
local position = string.format('%016.0f', math.max(now * 1000, (call('HGET', records, 'position') or 0) + 1))
call('HSET', records, 'position', position)
if subject ~= '' then
  call('HSET', records, subject, record)
  call('ZADD', order, position, subject)
  call('ZADD', ends, kept_until, subject)
end
if key ~= '' then
  local place = '/' .. position .. '/' .. key .. '/' .. row_subject
  call('HSET', rows, key, body)
  call('ZADD', index, 0, '*' .. place)
  if row_subject ~= '' then call('ZADD', index, 0, row_subject .. place) end
end
return 1
""",
    when_full=True,
)

LOAD_RESTRICTION = _script(
    _MODERATION + " return {call('HGET', records, ARGV[1]) or '', call('HGET', rows, ARGV[2]) or ''}", when_full=True
)

RESTRICTIONS_AFTER = _script(
    _MODERATION
    + """
local found, changes = call('ZRANGE', order, '(' .. ARGV[1], '+inf', 'BYSCORE', 'LIMIT', 0, ARGV[2], 'WITHSCORES'), {}
for i = 1, #found, 2 do
  local record = call('HGET', records, found[i])
  if record then changes[#changes + 1] = {found[i + 1], found[i], record} end
end
return changes
""",
    when_full=True,
)

AUDIT_BEFORE = _script(
    _MODERATION
    + """
local page = {}
for _, member in ipairs(call('ZRANGE', index, ARGV[1], ARGV[2], 'BYLEX', 'REV', 'LIMIT', 0, ARGV[3])) do
  local position, key, subject = member:match('/(%d+)/(%x+)/(%x*)$')
  local body = call('HGET', rows, key)
  if body then page[#page + 1] = {position, key, subject, body} end
end
return page
""",
    when_full=True,
)

REWRITE_AUDIT = _script(
    _MODERATION + " if call('HEXISTS', rows, ARGV[1]) == 1 then call('HSET', rows, ARGV[1], ARGV[2]) end",
    when_full=True,
)

TIDY_MODERATION = _script(
    _MODERATION
    + """
local now, since, most, limit = unpack(ARGV)
local dropped = 0
for _, subject in ipairs(call('ZRANGE', ends, '-inf', now, 'BYSCORE', 'LIMIT', 0, limit)) do
  call('HDEL', records, subject)
  call('ZREM', order, subject)
  dropped = dropped + call('ZREM', ends, subject)
end
for _, member in ipairs(call('ZRANGE', index, '(*/', '(*/~', 'BYLEX', 'LIMIT', 0, limit)) do
  local position, key, subject = member:match('/(%d+)/(%x+)/(%x*)$')
  if tonumber(position) >= tonumber(since) and call('HLEN', rows) <= tonumber(most) then break end
  call('HDEL', rows, key)
  dropped = dropped + call('ZREM', index, member, subject .. member:sub(2))
end
return dropped
""",
    when_full=True,
)

_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)"""

# It is given a key, so that a service that hides its shards behind one address always asks the same one.
TIME = _script(_NOW + " return now", when_full=True)

# Values that expire lie in one hash, with their times in a sorted set, because a full Redis may evict any key that has
# an expiry of its own. A value that stands is written again, so that WAIT covers it.
_RESERVE = (
    _NOW
    + """
local call = redis.call
local own_key, expiring, expiries = unpack(KEYS)
local name, value, ttl, replacing = unpack(ARGV)
local function forget() call('HDEL', expiring, name) call('ZREM', expiries, name) end
if tonumber(call('ZSCORE', expiries, name) or 0) <= now then forget() end

local lasting = call('GET', own_key)
local standing = lasting or call('HGET', expiring, name)
if standing and standing ~= replacing then
  if lasting then call('SET', own_key, standing, 'KEEPTTL') else call('HSET', expiring, name, standing) end
  return standing
end
if ttl == '' then
  forget()
  call('SET', own_key, value)
else
  call('DEL', own_key)
  call('HSET', expiring, name, value)
  call('ZADD', expiries, now + ttl, name)
end
return value
"""
)
RESERVE, RESERVE_WHEN_FULL = _script(_RESERVE), _script(_RESERVE, when_full=True)

# The keys are those of RESERVE.
READ_VALUE = _script(
    _NOW
    + """
local live = tonumber(redis.call('ZSCORE', KEYS[3], ARGV[1]) or 0) > now
return redis.call('GET', KEYS[1]) or live and redis.call('HGET', KEYS[2], ARGV[1])
""",
    when_full=True,
)

# The keys come in pairs: a partition's values that expire, and their times.
DROP_EXPIRED = _script(
    _NOW
    + """
for i = 1, #KEYS, 2 do
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', KEYS[i + 1], '-inf', now, 'LIMIT', 0, 100)) do
    redis.call('HDEL', KEYS[i], name)
    redis.call('ZREM', KEYS[i + 1], name)
  end
end
""",
    when_full=True,
)

ADD_COUNT = _script("""
local total = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2], 'NX')
return total
""")

# Moves some of format 1's webhooks to their consumer's queue, and returns how many are left. One that names no table
# could never be delivered.
MOVE_WEBHOOKS = _script(
    """
local old, new = unpack(KEYS)
local found = redis.call('ZRANGE', old, 0, 499, 'WITHSCORES')
for i = 1, #found, 2 do
  local body, due_at = found[i], found[i + 1]
  local readable, member = pcall(function() return cjson.decode(body).data.tableId .. '\\0' .. body end)
  if readable then redis.call('ZADD', new, due_at, member) end
  redis.call('ZREM', old, body)
end
return redis.call('ZCARD', old)
""",
    when_full=True,
)
