"""What a game and its bot are written with, as docs/plugins.md describes it. Pure: no I/O and no clock.

The modules `tricks` and `trick_policy` are public too. The others may change in any release.
"""

from cardtable.engine import reasons
from cardtable.engine.audience import EVERYONE, NOBODY, Audience, among, only
from cardtable.engine.cards import (
    BY_NAME,
    JOKER,
    PACK_OF_32,
    PACK_OF_36,
    PACK_OF_52,
    RANKS,
    SUITS,
    Card,
    Rank,
    Suit,
    custom_card,
    pack_from,
)
from cardtable.engine.details import Group, PackedCards, Seat
from cardtable.engine.events import RoundScored
from cardtable.engine.game import Game
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.moves import Move, parse_cards
from cardtable.engine.narrator import HIGHEST_SCORE, LOWEST_SCORE, Narrator
from cardtable.engine.options import Choice, Options, Preset, json_name, option
from cardtable.engine.policy import Model, Policy, lead, placing
from cardtable.engine.ranges import every_choice
from cardtable.engine.secrets import Secret
from cardtable.engine.tabletop import OWNER, EndReason, ranks_of
from cardtable.engine.telling import Badge, Fact, Look, MoveText, Player, Step, TableShape, Transfer
from cardtable.engine.zones import Layout, Zone
from cardtable.texts import Reason, Refusal, Text, Words

__all__ = [
    "BY_NAME",
    "EVERYONE",
    "HIGHEST_SCORE",
    "JOKER",
    "LOWEST_SCORE",
    "NOBODY",
    "OWNER",
    "PACK_OF_32",
    "PACK_OF_36",
    "PACK_OF_52",
    "RANKS",
    "SUITS",
    "Audience",
    "Badge",
    "Card",
    "Choice",
    "EndReason",
    "Fact",
    "Game",
    "Group",
    "Knowledge",
    "Layout",
    "Look",
    "Model",
    "Move",
    "MoveText",
    "Narrator",
    "Options",
    "PackedCards",
    "Player",
    "Policy",
    "Preset",
    "Rank",
    "Reason",
    "Refusal",
    "RoundScored",
    "Seat",
    "Secret",
    "Step",
    "Suit",
    "TableShape",
    "Text",
    "Transfer",
    "Words",
    "Zone",
    "among",
    "custom_card",
    "every_choice",
    "json_name",
    "lead",
    "only",
    "option",
    "pack_from",
    "parse_cards",
    "placing",
    "ranks_of",
    "reasons",
]  # fmt: skip
