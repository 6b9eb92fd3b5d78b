"""The base class of rule modules: a pure, deterministic state machine."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache
from itertools import islice
from typing import Any, ClassVar, Self, TypeVar, get_origin, get_type_hints

from cardtable.engine import reasons
from cardtable.engine.audience import EVERYONE, viewer
from cardtable.engine.cards import BY_NAME, Card
from cardtable.engine.events import Moved, MoveMade, Sealed
from cardtable.engine.mistakes import RuleError
from cardtable.engine.moves import NUMBERS, Move, NotAMove, parse_form, parse_move
from cardtable.engine.narrator import Narrator
from cardtable.engine.options import Options, Preset
from cardtable.engine.ranges import CardChoice, NumberRange, as_listed
from cardtable.engine.refusing import word_refusal, worded_for
from cardtable.engine.shuffle import round_key
from cardtable.engine.tabletop import Arrangement, Tabletop
from cardtable.engine.vocabulary import GameWording
from cardtable.engine.zones import Zone
from cardtable.texts import Refusal
from cardtable.texts.catalogue import ENGLISH
from cardtable.texts.reasons import TOO_LARGE

MAX_MOVE_TEXT = 200
T = TypeVar("T")


class Game(Tabletop, ABC):
    """One game's rules. Options, the seed and the list of moves decide everything.

    A game's state is its zones, its secrets and its variables: the attributes that the class annotates, bar `options`.
    Variables are stored, so they must be plain typed values, and bots read them, so they must hold nothing secret:
    that is a card in a zone, or a `Secret`.

    A game never lists its legal moves. It names `candidates`, and `why_not` judges them, so that what is listed and
    what is accepted can't drift apart.
    """

    __slots__ = ("_listing", "options")  # as in `Tabletop`

    id: ClassVar[str]
    name: ClassVar[str]
    aliases: ClassVar[Sequence[str]] = ()
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    usual_seats: ClassVar[int] = 4
    lower_score_wins: ClassVar[bool] = False
    luck: ClassVar[float | None] = 200
    """For ratings: by how many points a player's showing varies from game to game. None for a game of pure chance."""
    race: ClassVar[bool] = False
    """There are no turns, so a seat's prompt changes only with `question`."""
    rules_version: ClassVar[int] = 1
    """Raise it when the moves of an earlier game would no longer replay as they were played."""
    older_versions: ClassVar[Sequence[int]] = ()
    """The earlier versions that these rules still play exactly, by reading `began_under`."""
    presets: ClassVar[Mapping[str, Preset]] = {}
    forms: ClassVar[Sequence[str]]
    """An example of each form of move. Other forms are refused before the rules are asked."""
    spellings: ClassVar[Mapping[str, str]] = {}
    """Other ways to type the game's words: patterns to replace in the text, once it is lower-case and single-spaced."""
    custom_cards: ClassVar[Sequence[Card]] = ()
    bot_policy: ClassVar[str] = ""
    """The game's `Policy`: `Class` in the game's own module, or `module:Class`. A name, since it imports the rules."""
    narrator: ClassVar[type[Narrator[Any]]] = Narrator
    """The game's texts. Without a narrator of its own, a game's things are called by their ids."""
    screens_fouls: ClassVar[bool] = False
    """Many candidates are fouls, and `is_foul` can be asked about any candidate, so `legal_moves` asks it first."""
    most_listed: ClassVar[int] = 200
    """With more choices than this, `any_number` and `any_cards` give one entry for them all."""
    _is_variant: ClassVar[bool]  # it overrides the `why_not` of another game
    _moves_only_when_asked: ClassVar[bool]  # it has no optional moves and no fouls

    options: Options
    """Annotate it with the game's own subclass."""
    began_under: int
    """The `rules_version` of the day when the table was made."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "rules_version" in vars(cls):  # a variant that counts its own versions does not inherit its parent's
            cls.older_versions = vars(cls).get("older_versions", ())
        if "id" in vars(cls) and "aliases" not in vars(cls):
            cls.aliases = ()  # those of the game that it extends are taken
        cls._is_variant = sum("why_not" in vars(base) for base in cls.__mro__ if base is not Game) > 1
        cls._moves_only_when_asked = cls.is_optional is Game.is_optional and cls.is_foul is Game.is_foul

    def __init__(self, seats: int, options: Options, began_under: int) -> None:
        """An empty table. `set_up` is the way to make a game."""
        super().__init__(seats)
        self.options, self.began_under = options, began_under
        self._listing: tuple[int, Iterable[Move], list[Move]] | None = None  # see `_list`
        self.lay_out()

    # What a rule module writes

    @abstractmethod
    def lay_out(self) -> None:
        """Make the zones, and anything else that follows from the seats and options alone. Runs at every load."""

    @abstractmethod
    def pack(self) -> Iterable[Card]:
        """Every card in the game."""

    @abstractmethod
    def deal(self) -> None:
        """Begin a round. The engine calls it for the first, with any seat as `dealer`; `next_round` for others."""

    @abstractmethod
    def candidates(self, seat: int) -> Iterable[Move]:
        """Each move that could be open to a seat, once. Those that `why_not` lets through are its moves."""

    @abstractmethod
    def why_not(self, seat: int, move: Move) -> Refusal | None:
        """The rule that a move breaks, in words that use nothing the seat can't see."""

    @abstractmethod
    def apply(self, seat: int, move: Move) -> None:
        """Carry out a move that was allowed."""

    def asked(self) -> Sequence[int]:
        """The seats that play waits for. Each must have a move that is neither optional nor a foul."""
        return (self.turn,)

    def question(self) -> Hashable:
        """Changes when a seat that is being asked is asked something else, before it has answered."""
        return None

    def is_optional(self, seat: int, move: Move) -> bool:
        """Whether play goes on without this move."""
        return False

    def is_foul(self, seat: int, move: Move) -> bool:
        """Whether this move is accepted only to be punished."""
        return False

    def can_be_caught(self, seat: int) -> bool:
        """Whether all can see that this seat has just slipped. Bots then leave people time to mend or catch that."""
        return False

    def complete(self, seat: int, move: Move) -> Move:
        """Spell out a shorthand, such as a pile that was left out because it is clear."""
        return move

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        """The zones that a move goes from and to, so that a front end knows what can be tapped."""
        return None, None

    def details(self) -> Mapping[str, Any]:
        """What everyone knows beside the cards: a dict, which `engine.details` tells how to declare."""
        return {}

    def team_of(self, seat: int) -> int | None:
        return None

    def is_done(self, seat: int) -> bool:
        """The seat will never move again, so its player may leave a rated game without deserting it."""
        return seat in self.out

    def standings(self) -> Sequence[Any]:
        return self.scores if self.lower_score_wins else [-score for score in self.scores]

    def result_notes(self) -> Sequence[str]:
        """The result's notes if the game is ended from outside its rules, as by the host or a resignation."""
        return ()

    # What a rule module calls, beside the methods of `Tabletop`

    def shortlist(self, items: Iterable[T], test: Callable[[T], object]) -> Iterable[T]:
        """For `candidates`: the cards or moves that pass a test which `why_not` applies too.

        This only saves time, since `why_not` would refuse the rest. A variant may waive the test, so it gets them all.
        """
        return items if self._is_variant else filter(test, items)

    def any_number(self, move: Move, numbers: range) -> list[Move]:
        """For `candidates`: the move with each of these numbers. `why_not` must allow all of them or none."""
        if not isinstance(numbers, range) or (numbers and not (numbers[0] in NUMBERS and numbers[-1] in NUMBERS)):
            raise RuleError("`any_number` takes a range of 32-bit numbers")
        ascending = numbers if numbers.step > 0 else numbers[::-1]
        if len(ascending) > self.most_listed:
            return [NumberRange.of(move, ascending)]
        return [move._replace(number=number) for number in ascending]

    def any_cards(self, move: Move, cards: Iterable[Card], count: int) -> list[Move]:
        """For `candidates`: the move with each choice of so many of these cards. `why_not` must allow all or none.

        A variant's may not, so it gets each choice by itself.
        """
        pool = list(Counter(cards).elements())
        if count > len(pool):
            return []
        entry = CardChoice.of(move, pool, count)
        choices = list(islice(entry.choices(), None if self._is_variant else self.most_listed + 1))
        return choices if self._is_variant or len(choices) <= self.most_listed else [entry]

    def can(self, seat: int, verb: str) -> bool:
        """Whether the seat has a required move with this verb. For rules such as "draw only if you can't play"."""
        if self._listing and self._listing[0] == seat:
            _, candidates, allowed = self._listing
        else:
            candidates, allowed = self.candidates(seat), []
        for move in allowed:
            if move.verb == verb and self._is_required(seat, move):
                return True
        for move in candidates:
            if move.verb == verb and self.why_not(seat, move) is None and self._is_required(seat, move):
                return True
        return False

    def deduce(self, hand: Zone, *, lacks: Iterable[Card]) -> None:
        """Rule out cards with which `why_not` would have refused the move. A variant's might not, so it shows none."""
        if not self._is_variant:
            hand.rule_out(lacks)

    def why_not_now(self, seat: int, move: Move, verbs: Sequence[str]) -> Refusal | None:
        """Whether play waits for this seat, and for a move with one of these verbs."""
        if seat not in self.asked():
            return reasons.NOT_YOUR_TURN(waiting_for=self.asked())
        return None if move.verb in verbs else reasons.WRONG_MOMENT(move=move, expected=verbs)

    def next_round(self, dealer: int | None = None) -> None:
        """Deal again. The deal moves left unless a dealer is named."""
        self.dealer = self.left_of(self.dealer) if dealer is None else dealer
        if self.shares_deal and self.round:
            self.key, self.shuffles = round_key(self.key), 0
        self.round += 1
        self.deal()

    # What callers use

    @classmethod
    def resolve_options(cls, seats: int, given: Mapping[str, Any] | None = None, preset: str = "") -> Options:
        """The defaults, overridden by a preset, overridden by what is given."""
        with worded_for(cls):
            if not cls.min_seats <= seats <= cls.max_seats:
                raise reasons.WRONG_SEAT_COUNT(game=cls.name, min=cls.min_seats, max=cls.max_seats, seats=seats)
            options = options_type(cls)()
            if preset:
                options = options.updated(cls.presets[cls.preset_id(preset)].options)
            return options.updated(given or {}).settle(seats)

    @classmethod
    def preset_id(cls, text: str) -> str:
        ids = {_preset_key(name): name for name in ("", *cls.presets)}
        if _preset_key(text) not in ids:
            raise reasons.UNKNOWN_PRESET(preset=text, known=list(cls.presets) or "-")
        return ids[_preset_key(text)]

    @classmethod
    def is_rated(cls) -> bool:
        return cls.luck is not None and cls.max_seats > 1

    @classmethod
    def default_seats(cls) -> int:
        return max(cls.min_seats, min(cls.usual_seats, cls.max_seats))

    @classmethod
    def playable_versions(cls) -> tuple[int, ...]:
        return *cls.older_versions, cls.rules_version

    @classmethod
    def set_up(cls, seats: int, options: Options | None = None, began_under: int | None = None) -> Self:
        """A game with its pack on the table, ready for `start`. By default it is under the present rules."""
        version = cls.rules_version if began_under is None else began_under
        if version not in cls.playable_versions():
            raise reasons.RULES_CHANGED(game=cls.id, version=version)
        game = cls(seats, options or cls.resolve_options(seats), version)
        for name in variables(cls):
            if hasattr(cls, name):
                setattr(game, name, copy(getattr(cls, name)))
        game.scores, game.out, game.dealer = [0] * seats, [], seats - 1
        pack = game.zones[0]
        pack.cards = sorted(game.pack())
        pack.known = [pack.audience] * len(pack.cards)
        return game

    def start(self, key: bytes, arrangement: Arrangement | None = None, dealer: int | None = None) -> None:
        """Deal the first round, by default with the last seat as dealer. All shuffles follow from the key."""
        if arrangement and len(arrangement.hands) > len(self.seats):
            raise reasons.UNPLAYABLE_DEAL()
        self.key, self.arrangement = key, arrangement
        with worded_for(type(self)):
            self.next_round(self.dealer if dealer is None else dealer)
        unused, self.arrangement = self.arrangement, None
        if unused and unused.hands:
            raise reasons.UNPLAYABLE_DEAL()

    @property
    def in_play(self) -> bool:
        return self.round > 0 and self.outcome is None

    def waiting_for(self) -> Sequence[int]:
        return self.asked() if self.round and self.outcome is None else ()

    def moves(self, seat: int) -> list[Move]:
        """Every move that would be accepted, fouls included: the candidates that `why_not` lets through."""
        return self._list(seat, fouls=True)

    def legal_moves(self, seat: int) -> list[Move]:
        if self.screens_fouls:
            return self._list(seat, fouls=False)
        return [move for move in self.moves(seat) if not self.is_foul(seat, move)]

    def required_moves(self, seat: int) -> list[Move]:
        """The legal moves that answer what the seat is asked."""
        return [move for move in self.legal_moves(seat) if not self.is_optional(seat, move)]

    def is_legal(self, seat: int, move: Move) -> bool:
        """Whether `legal_moves` has the move, by itself or in a range."""
        moves = self.legal_moves(seat)
        return move in moves or as_listed(move, moves) is not None

    def _list(self, seat: int, *, fouls: bool) -> list[Move]:
        """While this runs, `_listing` has the seat, its candidates and those allowed so far, for `can` to reuse."""
        if not self.round or self.outcome is not None or seat in self.out:
            return []
        if self._moves_only_when_asked and seat not in self.asked():
            return []
        allowed: list[Move] = []
        candidates = list(self.candidates(seat))
        self._listing = seat, candidates, allowed
        try:
            for move in candidates:
                if (fouls or not self.is_foul(seat, move)) and self.why_not(seat, move) is None:
                    allowed.append(move)
        finally:
            self._listing = None
        return allowed

    def _is_required(self, seat: int, move: Move) -> bool:
        return not self.is_foul(seat, move) and not self.is_optional(seat, move)

    @classmethod
    def read_move(cls, text: str) -> Move:
        if len(text) > MAX_MOVE_TEXT:
            raise TOO_LARGE(field="text", limit=MAX_MOVE_TEXT)
        return _read_move(cls, text)

    def judge(self, seat: int, move: Move | str) -> Move:
        """The move as it is listed, or a raised `Refusal`. Changes nothing."""
        move = self.read_move(move) if isinstance(move, str) else move
        try:
            return self._judge(seat, move)
        except Refusal as refusal:
            word_refusal(self, seat, move, refusal)
            raise

    def _judge(self, seat: int, move: Move) -> Move:
        if not self.in_play:
            raise reasons.ALREADY_FINISHED() if self.outcome else reasons.NOT_STARTED()
        if seat in self.out:
            raise reasons.OUT_OF_THE_GAME()
        if move.form not in forms_of(type(self)):
            raise reasons.UNREADABLE_MOVE(text=move, examples=self.forms)
        move = self.complete(seat, move)
        candidates = self.candidates(seat)
        if len(move.cards) > 1:
            candidates = list(candidates)
            move = as_listed(move, candidates) or move
        if refusal := self.why_not(seat, move):
            raise checked_refusal(type(self), refusal)
        if move not in candidates and not as_listed(move, self.candidates(seat)):
            raise reasons.MOVE_NOT_OFFERED(move=move)
        return move

    def play(self, seat: int, move: Move | str, *, by_bot: bool = False) -> Move:
        """Make a move, or raise a `Refusal` and change nothing. What happened is added to `events`."""
        move = self.judge(seat, move)
        self.perform(seat, move, by_bot=by_bot)
        return move

    def perform(self, seat: int, move: Move, *, by_bot: bool = False) -> None:
        """Make a move that `judge` has just returned, or that `moves` lists."""
        first = len(self.events)
        self.apply(seat, move)
        seen_by = EVERYONE
        for card in move.cards:  # the text names the cards, so it goes only to those who saw each of them move
            transfers = (e.seen_by for e in self.events[first:] if type(e) is Moved and card in e.cards)
            seen_by &= next(transfers, 0) | viewer(seat)
        sealed = False
        for event in self.events[first:] if self.all_secrets else ():
            if type(event) is Sealed:
                seen_by, sealed = seen_by & (event.value_seen_by | viewer(seat)), True
        self.events.insert(first, MoveMade(seat, _text(type(self), move), seen_by, by_bot, sealed))


@cache
def options_type(rules: type[Game]) -> type[Options]:
    found: type[Options] = get_type_hints(rules)["options"]
    return found


@cache
def variables(rules: type[Game]) -> dict[str, Any]:
    """The names and types of what a game stores beside its zones."""
    hints = get_type_hints(rules).items()
    return {name: hint for name, hint in hints if name != "options" and ClassVar not in (hint, get_origin(hint))}


@cache
def cards_by_number(rules: type[Game]) -> dict[int, Card]:
    return {int(card): card for card in (*BY_NAME.values(), *rules.custom_cards)}


@lru_cache(8192)
def _read_move(rules: type[Game], text: str) -> Move:
    try:
        return parse_move(text, rules.custom_cards, rules.spellings, _examples(rules))
    except NotAMove:
        raise reasons.UNREADABLE_MOVE(text=text, examples=rules.forms) from None


@lru_cache(8192)
def _text(rules: type[Game], move: Move) -> str:
    """`rules` is part of the key because two plug-ins may give one card number different names."""
    return str(move)


@cache
def _examples(rules: type[Game]) -> list[Move]:
    try:
        return [parse_form(example, rules.custom_cards, rules.spellings) for example in rules.forms]
    except NotAMove:
        raise RuleError("each of `forms` must be a verb, with at most one suit and one number") from None


@cache
def forms_of(rules: type[Game]) -> set[Hashable]:
    return {example.form for example in _examples(rules)}


def checked_refusal(rules: type[Game], answer: object) -> Refusal:
    """What `why_not` gave, if it can be sent."""
    if not isinstance(answer, Refusal):
        given = type(answer).__name__
        raise RuleError(f"`why_not` gave a {given}. It must return None, or call a Reason, as in NOT_YOUR_TURN(…)")
    try:
        GameWording(rules, ENGLISH).say(answer.phrase)
    except KeyError as missing:
        raise RuleError(f"{answer.reason} must be called with the value {missing}, which its message names") from None
    return answer


def _preset_key(name: str) -> str:
    return "-".join(name.lower().replace("é", "e").replace("_", " ").split())
