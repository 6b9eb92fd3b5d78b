"""How a game begins, at the table and in a replay: its first deal, and the moves that a practice table starts after."""

from cardtable.engine.game import Game
from cardtable.engine.moves import parse_cards
from cardtable.engine.reasons import UNPLAYABLE_MOVES
from cardtable.engine.shuffle import deal_key
from cardtable.engine.tabletop import Arrangement
from cardtable.texts import Phrase, Refusal, Text
from cardtable.v1.records_pb2 import Practice, Record, RecordedMove
from cardtable.v1.storage_pb2 import StoredSetup

_NO_SEAT = Text("It needs the number of one of the table's seats.")
_ENDS_THE_GAME = Text("It ends the game.")


def begin(game: Game, table: Record | StoredSetup) -> None:
    if isinstance(table, Record):
        seed, game.shares_deal = bytes.fromhex(table.seed), table.HasField("reveal_time")
    else:
        seed, game.shares_deal = table.seed, table.reveal_at > 0
    game.start(deal_key(seed, table.entropy), arrangement(type(game), table.practice), first_dealer(table))
    for index, move in enumerate(table.practice.moves):
        _play(game, index, move)


def arrangement(rules: type[Game], practice: Practice) -> Arrangement | None:
    hands = [parse_cards(hand, rules.custom_cards) for hand in practice.hands]
    stock = parse_cards(practice.stock, rules.custom_cards)
    return Arrangement(hands, stock) if hands or stock else None


def first_dealer(table: Record | StoredSetup) -> int:
    return table.first_dealer if table.HasField("first_dealer") else len(table.seats) - 1


def _play(game: Game, index: int, move: RecordedMove) -> None:
    seats = [move.seat] if move.HasField("seat") else game.waiting_for()
    if len(seats) != 1 or seats[0] not in game.seats:
        raise UNPLAYABLE_MOVES(index=index, text=move.text, cause=_NO_SEAT)
    try:
        game.play(seats[0], move.text)
    except Refusal as cause:
        refusal = UNPLAYABLE_MOVES(index=index, text=move.text, cause=cause.reason.name)
        refusal.wording = cause.wording
        refusal.instead = Phrase(UNPLAYABLE_MOVES.text, refusal.values | {"cause": cause.phrase})
        raise refusal from None
    if game.outcome:
        raise UNPLAYABLE_MOVES(index=index, text=move.text, cause=_ENDS_THE_GAME)
