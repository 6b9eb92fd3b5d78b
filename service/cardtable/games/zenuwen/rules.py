"""Zenuwen, a race with no turns. docs/games/zenuwen.md has the rules and our rulings."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import product

from cardtable.engine import (
    EVERYONE,
    NOBODY,
    PACK_OF_52,
    RANKS,
    Card,
    EndReason,
    Game,
    Layout,
    Move,
    Refusal,
    Zone,
    reasons,
)
from cardtable.games.zenuwen import refusals as no
from cardtable.games.zenuwen import texts
from cardtable.games.zenuwen.details import Slap, Stage, ZenuwenDetails
from cardtable.games.zenuwen.options import PRESETS, ZenuwenOptions

NEXT_TO = {rank: (RANKS[place - 1], RANKS[(place + 1) % len(RANKS)]) for place, rank in enumerate(RANKS)}
FLIP = Move("flip")


def is_next_in_rank(card: Card, centre: Zone) -> bool:
    return bool(centre.cards) and card.rank in NEXT_TO[centre.cards[-1].rank]


def stacks_on(card: Card, pile: Zone) -> bool:
    return not pile.cards or pile.cards[-1].rank is card.rank


def has_a_closed_card(pile: Zone) -> bool:
    return bool(pile.cards) and not pile.is_face_up(0)


def could_stack(piles: tuple[Zone, Zone]) -> bool:
    """For the shortlist: a top card goes on its own rank, or on an empty place if it leaves a card behind."""
    source, target = piles
    return source.cards[-1].rank is target.cards[-1].rank if target.cards else has_a_closed_card(source)


@cache
def card_move(verb: str, card: Card, pile: str, target: str) -> Move:
    return Move(verb, (card,), words=(pile, target))


@lru_cache(8192)
def gist(move: Move) -> str:
    """A move without its first pile, so that it is the same in short and in full."""
    return f"{move.verb} {move.cards[0].name} {move.words[-1]}" if move.cards else " ".join((move.verb, *move.words))


class Zenuwen(Game):
    """Everyone plays at once: clear your piles onto the centre, then slap the smallest centre pile."""

    id = "zenuwen"
    name = "Zenuwen"
    bot_policy = "cardtable.games.zenuwen.bot:ZenuwenPolicy"
    min_seats, max_seats = 2, 6
    luck = 50
    usual_seats = 2
    lower_score_wins = True
    race = True
    forms = (
        "play 7H pile-2 centre-1", "play 7H centre-1", "move 7H pile-2 pile-3", "move 7H pile-3",
        "flip", "slap centre-0",
    )  # fmt: skip
    spellings = {" center": " centre", r" (pile|centre) ?(\d)\b": r" \1-\2"}
    presets = PRESETS
    narrator = texts.ZenuwenNarrator

    options: ZenuwenOptions
    stage: Stage = Stage.STARTING
    ready: list[int]
    reshared: bool = False  # the centre was shared out, and no card has been played since
    cleared_by: int | None = None
    slaps: list[Slap]
    last_slaps: list[Slap]
    offered: list[list[str]]  # for each seat, the gist of each move that was open to it since its own last move
    missed: list[list[str]]  # for each seat, the gist of the plays that it had lost to others before that move

    def lay_out(self) -> None:
        names = [f"pile-{number}" for number in range(self.options.piles)]
        self.aside = self.zone("aside")
        self.centres = {
            zone.id: zone for zone in [self.zone("centre", EVERYONE, seat=seat, shows_top=1) for seat in self.seats]
        }
        self.stocks = self.zone_per_seat("stock", NOBODY, Layout.STACK)
        self.piles = [{name: self.zone(name, layout=Layout.COLUMN, seat=seat) for name in names} for seat in self.seats]

    def pack(self) -> Sequence[Card]:
        return PACK_OF_52 * self.options.decks

    def deal(self) -> None:
        if self.round == 1:
            self._share_out_the_pack()
        else:
            for stock in self.stocks:
                self.shuffle(stock)
        for stock, piles in zip(self.stocks, self.piles, strict=True):
            for size, pile in enumerate(piles.values(), 1):
                stock.deal(size, pile)
                pile.uncover()
        self.stage, self.reshared, self.cleared_by = Stage.STARTING, False, None
        self.ready, self.slaps = [], []

    def _share_out_the_pack(self) -> None:
        if arranged := self.arrangement:  # reverse each hand, since dealing reverses it again
            self.arrangement = arranged._replace(hands=[hand[::-1] for hand in arranged.hands])
        self.shuffle_pack()
        self.deal_hands(self.stocks, len(self.aside) // len(self.seats))
        self.scores, self.last_slaps = self.cards_left(), []
        self.offered, self.missed = [[] for _ in self.seats], [[] for _ in self.seats]

    # Who may do what

    def asked(self) -> list[int]:
        if self.stage is Stage.SLAPPING:
            return [seat for seat in self.seats if not self._has_slapped(seat)]
        return [seat for seat in self.seats if seat not in self.ready or self.can(seat, "move")]

    def question(self) -> bool:
        """Only slapping is a new question. The first flip is not: a `move` that was legal before it still is."""
        return self.stage is Stage.SLAPPING

    def candidates(self, seat: int) -> Iterator[Move]:
        if self.stage is Stage.SLAPPING:
            yield from (Move("slap", words=(name,)) for name in self.centres)
            return
        piles = self.piles[seat].values()
        sources = [pile for pile in piles if pile.cards]
        for pile in sources:
            for centre in self.shortlist(self.centres.values(), partial(is_next_in_rank, pile.cards[-1])):
                yield card_move("play", pile.top, pile.name, centre.id)
        if any(self.shortlist(sources, has_a_closed_card)):
            for pile, target in self.shortlist(product(sources, piles), could_stack):
                if target is not pile:
                    yield card_move("move", pile.top, pile.name, target.name)
        yield FLIP

    def complete(self, seat: int, move: Move) -> Move:
        if not move.cards or len(move.words) > 1:
            return move
        spelt_out = list(self._spellings(seat, move))
        legal = [each for each in spelt_out if self._breach(seat, each) is None]
        return (legal or spelt_out)[0] if spelt_out and len(legal) <= 1 else move

    def _spellings(self, seat: int, move: Move) -> Iterator[Move]:
        """A short move, from each pile that has its card on top."""
        for name, pile in self.piles[seat].items():
            if pile.cards[-1:] == [move.card]:
                yield move._replace(words=(name, *move.words))

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        breach = self._breach(seat, move)
        if breach is None or breach.reason in (no.WHICH_PILE, reasons.NO_SUCH_PILE):
            return breach
        lost_a_race = gist(move) in (*self.offered[seat], *self.missed[seat])
        return reasons.TOO_LATE() if lost_a_race and not self._is_open_from_another_pile(seat, move) else breach

    def _is_open_from_another_pile(self, seat: int, move: Move) -> bool:
        return any(gist(each) == gist(move) and self._breach(seat, each) is None for each in self.candidates(seat))

    def _breach(self, seat: int, move: Move) -> Refusal | None:
        """The rule that a move breaks on the table as it is now."""
        slapping = self.stage is Stage.SLAPPING
        if (move.verb == "slap") != slapping:
            return reasons.WRONG_MOMENT(move=move, expected="slap" if slapping else ["play", "move", "flip"])
        if move.verb == "flip":
            if seat in self.ready:
                return no.ALREADY_READY()
            return no.PLAY_BEFORE_FLIP() if self.can(seat, "play") else None
        targets = self.piles[seat] if move.verb == "move" else self.centres
        if move.words[-1] not in targets:
            return reasons.NO_SUCH_PILE(pile=move.words[-1], known=list(targets))
        if slapping:
            taken = None if move.words[0] in self._unclaimed() else reasons.TOO_LATE()
            return no.ALREADY_SLAPPED() if self._has_slapped(seat) else taken
        return self._why_not_from(seat, move) or self._why_not_onto(self.piles[seat][move.words[0]], move, targets)

    def _why_not_from(self, seat: int, move: Move) -> Refusal | None:
        if len(move.words) == 1:
            spelt_out = list(self._spellings(seat, move))
            piles = [each.words[0] for each in spelt_out]
            return (
                no.WHICH_PILE(card=move.card, moves=spelt_out, piles=piles) if piles else no.NOT_ON_TOP(card=move.card)
            )
        pile = self.piles[seat].get(move.words[0])
        if pile is None:
            return reasons.NO_SUCH_PILE(pile=move.words[0], known=list(self.piles[seat]))
        return None if pile.cards[-1:] == [move.card] else no.NOT_ON_THAT_PILE(card=move.card, pile=pile.name)

    def _why_not_onto(self, pile: Zone, move: Move, targets: dict[str, Zone]) -> Refusal | None:
        card, target = move.card, targets[move.words[-1]]
        if move.verb == "play":
            if not target.cards:
                return no.CENTRE_IS_EMPTY(pile=target.id)
            return None if is_next_in_rank(card, target) else no.NOT_NEXT_IN_RANK(card=card, top=target.top)
        if target is pile:
            return reasons.ALREADY_THERE(card=card, pile=pile.name)
        if not stacks_on(card, target):
            return no.NOT_THE_SAME_RANK(card=card, top=target.top)
        frees_a_place = target.cards and any(map(has_a_closed_card, targets.values()))
        return None if has_a_closed_card(pile) or frees_a_place else no.UNCOVERS_NOTHING(card=card)

    def _has_slapped(self, seat: int) -> bool:
        return any(slap.seat == seat for slap in self.slaps)

    def _unclaimed(self) -> list[str]:
        return [name for name in self.centres if all(slap.zone != name for slap in self.slaps)]

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        if move.verb == "flip":
            return self.stocks[seat], self.centres[f"centre-{seat}"]
        if move.verb == "slap":
            return None, self.centres[move.words[0]]
        source, target = move.words
        return self.piles[seat][source], (self.centres if move.verb == "play" else self.piles[seat])[target]

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        self._remember_offers(seat)
        match move.verb:
            case "flip":
                self._vote(seat)
            case "slap":
                self._slap(seat, move.words[0])
            case "play":
                self._play(seat, self.piles[seat][move.words[0]], self.centres[move.words[1]])
            case "move":
                pile = self.piles[seat][move.words[0]]
                pile.lift(len(pile.face_up()), self.piles[seat][move.words[1]], face_up=True)
                pile.uncover()
                self.ready = []

    def _remember_offers(self, mover: int) -> None:
        """Note each seat's open moves, so that one which this move closes is refused as `TOO_LATE`.

        A lost play is kept for one more move of its seat, since a client may send the next before it hears the reply.
        """
        for seat, offered in enumerate(self.offered):
            now = [gist(move) for move in self.candidates(seat) if self._breach(seat, move) is None]
            if seat == mover:
                self.missed[seat] = [each for each in offered if each.startswith("play") and each not in now]
                offered.clear()
            else:
                offered += [each for each in now if each not in offered]

    def _play(self, seat: int, pile: Zone, centre: Zone) -> None:
        pile.deal(1, centre)
        pile.uncover()
        self.ready, self.reshared = [], False
        if any(self.piles[seat].values()):
            return
        self.declare(texts.CLEARED, seat)
        if self.can_win(seat):
            self.last_slaps = []
            self._score(winners=[seat])
            self.finish(standings=[(other != seat, self.scores[other]) for other in self.seats])
        else:
            self.stage, self.cleared_by = Stage.SLAPPING, seat

    def _vote(self, seat: int) -> None:
        self.ready.append(seat)
        if len(self.ready) < len(self.seats):
            return
        self.ready = []
        if not any(self.stocks):
            if self.reshared or not any(self.centres.values()):
                self.declare(texts.BLOCKED)
                self._end_round(list(enumerate(self.centres)))
                return
            self._share_out_the_centre()
        for stock, centre in zip(self.stocks, self.centres.values(), strict=True):
            stock.deal(1, centre)
        self.stage = Stage.PLAYING

    def _share_out_the_centre(self) -> None:
        self.declare(texts.CENTRE_SHARED)
        heap = self.stocks[0]
        for centre in self.centres.values():
            centre.move_all(heap)
        self.shuffle(heap)
        each, odd = divmod(len(heap), len(self.seats))
        for seat in self.seats[1:]:
            heap.deal(each + (seat < odd), self.stocks[seat])
        self.reshared = True

    def _slap(self, seat: int, centre: str) -> None:
        self._claim(seat, centre)
        if len(last := self.asked()) == 1:
            self._claim(last[0], *self._unclaimed())
            self._end_round([(slap.seat, slap.zone) for slap in self.slaps])

    def _claim(self, seat: int, centre: str) -> None:
        self.slaps.append(Slap(seat, centre, len(self.centres[centre])))
        self.declare(texts.TAKES_PILE, seat, word=centre, number=len(self.centres[centre]))

    def _end_round(self, takings: list[tuple[int, str]]) -> None:
        for seat, centre in takings:
            for zone in (self.centres[centre], *self.piles[seat].values()):
                zone.move_all(self.stocks[seat])
        winner, won = self.cleared_by, not all(self.stocks)
        goes_on = not won and self.round < self.options.max_rounds
        if goes_on and winner is not None and self.options.spare_to_winner:
            self.aside.move_all(self.stocks[winner])
        self.last_slaps = self.slaps[:]
        self._score(winners=[] if winner is None else [winner])
        if goes_on:
            self.next_round()
        else:
            self.finish(EndReason.COMPLETED if won else EndReason.LIMIT_REACHED)

    def _score(self, winners: list[int]) -> None:
        """A seat's score is the number of cards that it begins a round with."""
        self.score_round([now - then for now, then in zip(self.cards_left(), self.scores, strict=True)], winners)

    def can_win(self, seat: int) -> bool:
        """Whether the seat had no stock left after laying out."""
        return self.scores[seat] <= sum(range(self.options.piles + 1))

    def cards_left(self) -> list[int]:
        return [len(self.stocks[seat]) + sum(map(len, self.piles[seat].values())) for seat in self.seats]

    def standings(self) -> list[int]:
        return self.cards_left()

    def details(self) -> ZenuwenDetails:
        return ZenuwenDetails(
            stage=self.stage,
            ready=self.ready,
            cleared_by=self.cleared_by,
            slaps=self.slaps,
            last_slaps=self.last_slaps,
            can_win=[seat for seat in self.seats if self.in_play and self.can_win(seat)],
            cards_left=self.cards_left(),
        )
