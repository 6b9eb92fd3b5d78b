"""Where things lie in Redis. This is a stored format: a change here strands existing tables."""

from binascii import crc32, crc_hqx
from itertools import count

from cardtable.store.interfaces import OutboxMessage, Topic

PARTITIONS = 64
SLOTS = 16384
ALL_KEYS = "ct:{*}:*"


class Partition:
    """A share of the tables, with indexes of its own. Its keys have one hash tag, so one script may write them all."""

    def __init__(self, number: int, tag: int, slot: int) -> None:
        self.number = number
        self.slot = slot
        self.prefix = prefix = f"ct:{{{tag}}}:"
        self.due = prefix + "due"  # table ids, by when each next needs attention
        self.lobby = prefix + "lobby"  # open public tables and the seekers' queues, in text order
        self.mentions = prefix + "mentions"  # which tables name a player, for erasure
        self.format_1_outbox = prefix + "outbox"
        self.expiring_values = prefix + "expiring"  # shared values that expire
        self.expiries = prefix + "expiries"  # and when they do
        self.uptime = prefix + "uptime"  # the periods with heartbeats
        self.probe = prefix + "probe"  # written after a heartbeat has failed
        self.copying = prefix + "copying"  # marks a copy that is not yet whole
        self.profiles = prefix + "profiles"  # each player's totals and ratings
        self.profiles_due = prefix + "profiles-due"  # players, by when their old results next go
        self.handles = prefix + "handles"  # the player behind each handle
        self.moderation = [prefix + name for name in ("bans", "bans-order", "bans-ends", "audit", "audit-order")]
        # These are followed by an id or a name.
        self.table = prefix + "t:"  # the stamp, the state, the request ids and the room
        self.log = prefix + "l:"  # entry n made version n
        self.outbox = prefix + "o:"  # a consumer's messages, by when each is due
        self.list = prefix + "p:"  # a list of tables, by time
        self.value = prefix + "v:"  # a shared value, such as the token secret
        self.copy = prefix + "k:"  # in a Cluster, this partition's copy of a value that a node needs to start
        self.counter = prefix + "c:"  # for a limit on a rate
        self.results = prefix + "r:"  # a player's results, by table
        self.result_times = prefix + "rt:"
        self.leaderboard = prefix + "lb:"  # of one game
        self.channel = prefix + "w:"  # wake-ups


def _spread_partitions() -> list[Partition]:
    """Cut the slots into equal ranges, and tag each partition with the first number that hashes into its range."""
    found: dict[int, Partition] = {}
    tags = count()
    while len(found) < PARTITIONS:
        tag = next(tags)
        slot = crc_hqx(b"%d" % tag, 0) % SLOTS
        number = slot * PARTITIONS // SLOTS
        if number not in found:
            found[number] = Partition(number, tag, slot)
    return [found[number] for number in range(PARTITIONS)]


ALL_PARTITIONS = _spread_partitions()
_BY_PREFIX = {partition.prefix: partition for partition in ALL_PARTITIONS}


def partition_of(name: str) -> Partition:
    return ALL_PARTITIONS[crc32(name.encode()) % PARTITIONS]


def split_key(key: bytes) -> tuple[Partition | None, str, str]:
    """The partition, the kind and the name of one of `ALL_KEYS`. A kind that takes a name ends with a colon."""
    tag, separator, rest = key.decode(errors="replace").partition("}:")
    kind, colon, name = rest.partition(":")
    return _BY_PREFIX.get(tag + separator), kind + colon, name


def channel_of(topic: Topic) -> str:
    return f"{partition_of(topic.name).channel}{topic.kind}:{topic.name}"


def topic_of(channel: bytes) -> Topic:
    return Topic._make(channel.decode().split(":", 4)[3:])


def member_of(message: OutboxMessage) -> bytes:
    """A message as it lies in its consumer's sorted set."""
    return message.table_id.encode() + b"\0" + message.body


def message_of(consumer: str, member: bytes) -> OutboxMessage:
    table_id, _, body = member.partition(b"\0")
    return OutboxMessage(consumer, table_id.decode(), body)
