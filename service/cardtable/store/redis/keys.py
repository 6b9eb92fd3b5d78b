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
        self.due = prefix + "due"
        self.lobby = prefix + "lobby"
        self.mentions = prefix + "mentions"
        self.format_1_outbox = prefix + "outbox"
        self.expiring_values = prefix + "expiring"
        self.expiries = prefix + "expiries"
        self.uptime = prefix + "uptime"
        self.probe = prefix + "probe"
        self.copying = prefix + "copying"
        self.profiles = prefix + "profiles"
        self.profiles_due = prefix + "profiles-due"
        self.handles = prefix + "handles"
        self.moderation = [prefix + name for name in ("bans", "bans-order", "bans-ends", "audit", "audit-order")]
        # These are followed by an id or a name.
        self.table = prefix + "t:"
        self.log = prefix + "l:"
        self.outbox = prefix + "o:"
        self.list = prefix + "p:"
        self.value = prefix + "v:"
        self.copy = prefix + "k:"
        self.counter = prefix + "c:"
        self.results = prefix + "r:"
        self.result_times = prefix + "rt:"
        self.leaderboard = prefix + "lb:"
        self.channel = prefix + "w:"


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
