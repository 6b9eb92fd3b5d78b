"""Klaverjassen for Cardtable, by the Rotterdam or the Amsterdam rules, and its `normal` bot.

README.md has the rules and our rulings.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from cardtable import engine
from cardtable.engine import SUITS, Card, Choice, Move, Options, Preset, Rank, Reason, Refusal, Suit, option
from cardtable.engine.trick_policy import TrickPolicy, is_last_to_play, is_master, still_out, weakest_first, winners
from cardtable.engine.tricks import FOLLOW, Duty, TrickGame, rank_order
from klaverjassen.texts import COUNTED, HAS_PIT, HAS_ROEM, HAS_STUK, NAT, KlaverjassenNarrator

HAND_SIZE = 8
POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}
TRUMP_POINTS = POINTS | {Rank.JACK: 20, Rank.NINE: 14}
LAST_TRICK, PIT = 10, 100
RUN_OF_THREE, RUN_OF_FOUR, STUK = 20, 50, 20
FOUR_OF_A_KIND = {Rank.JACK: 200, Rank.ACE: 100, Rank.KING: 100, Rank.QUEEN: 100, Rank.TEN: 100}

MUST_TRUMP = Reason("MUST_TRUMP", en="You can't follow suit, so you must trump.")
MUST_OVERTRUMP = Reason("MUST_OVERTRUMP", en="You must play a higher trump than {winning}.")
MAY_NOT_UNDERTRUMP = Reason(
    "MAY_NOT_UNDERTRUMP", en="You may play a lower trump than {winning} only if you have nothing else."
)


class City(Choice):
    ROTTERDAM = 1, "Trump whenever you can't follow suit, even your partner's card and even with a lower trump."
    AMSTERDAM = 2, "You need not trump your partner's card, and you undertrump only if you have nothing else."


@dataclass(frozen=True)
class KlaverjassenOptions(Options):
    city: City = option(City.ROTTERDAM, help="Whose rules say when you must trump.")
    rounds: int = option(16, 1, 64, help="The higher score wins after this many rounds.")


def points(card: Card, trump: Suit) -> int:
    return (TRUMP_POINTS if card.suit is trump else POINTS).get(card.rank, 0)


def has_stuk(cards: Iterable[Card], trump: Suit) -> bool:
    return {Rank.KING, Rank.QUEEN} <= {card.rank for card in cards if card.suit is trump}


def roem(cards: Sequence[Card], trump: Suit) -> int:
    """The bonus for the combinations in one trick. Runs go by the plain order of ranks, in trumps too."""
    if len(cards) == 4 and len({card.rank for card in cards}) == 1:
        return FOUR_OF_A_KIND.get(cards[0].rank, 0)
    held = {(card.suit, int(card.rank)) for card in cards}
    threes = sum((suit, rank + 1) in held and (suit, rank + 2) in held for suit, rank in held)
    run = (0, RUN_OF_THREE, RUN_OF_FOUR)[threes]  # a run of four is two runs of three that overlap
    return run + (STUK if has_stuk(cards, trump) else 0)


class Klaverjassen(TrickGame):
    """Name trump, and with your partner take more card points and roem than the other pair."""

    id, name = "klaverjassen", "Klaverjassen"
    aliases = ("klaverjas",)
    min_seats = max_seats = 4
    forms = ("trump hearts", "play JH")
    presets = {"amsterdam": Preset("The Amsterdam rules.", {"city": "amsterdam"})}
    order, trump_order = rank_order("789JQKTA"), rank_order("78QKTA9J")
    bot_policy = "KlaverjassenPolicy"
    narrator = KlaverjassenNarrator

    options: KlaverjassenOptions
    card_points: list[int] = [0, 0]  # of each team, in this round
    roem_points: list[int] = [0, 0]

    @property
    def maker(self) -> int:
        """The seat that names trump and leads first."""
        return self.left_of(self.dealer)

    def pack(self) -> Iterable[Card]:
        return engine.PACK_OF_32

    def team_of(self, seat: int) -> int:
        return seat % 2

    def partner_of(self, seat: int) -> int:
        return (seat + 2) % 4

    def partner_holds_trick(self, seat: int) -> bool:
        holder, _ = self.winning_play()
        return self.team_of(holder) == self.team_of(seat)

    def deal(self) -> None:
        self.deal_round(self.size_to_deal(HAND_SIZE))
        self.card_points, self.roem_points = [0, 0], [0, 0]

    def candidates(self, seat: int) -> Iterable[Move]:
        return self.play_candidates(seat) if self.trump else [Move("trump", suit=suit) for suit in SUITS]

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if self.trump:
            return self.why_not_now(seat, move, ["play"]) or self.why_not_play(seat, move)
        return self.why_not_now(seat, move, ["trump"])

    def duties(self, seat: int) -> list[Duty]:
        if not self.trick.cards:
            return []
        _, winning = self.winning_play()
        trumps = FOLLOW[self.trump].cards.intersection(self.pack())
        higher = frozenset(card for card in trumps if self.beats(card, winning))
        follow = FOLLOW[self.suit_led]
        take = Duty(higher, MUST_OVERTRUMP if winning in trumps else MUST_TRUMP)
        if self.suit_led is self.trump:
            return [take, follow]
        if self.options.city is City.ROTTERDAM:
            return [follow, take, Duty(trumps, MUST_TRUMP)]
        no_undertrump = Duty(frozenset(self.pack()) - trumps | higher, MAY_NOT_UNDERTRUMP)
        return [follow, no_undertrump] if self.partner_holds_trick(seat) else [follow, take, no_undertrump]

    def apply(self, seat: int, move: Move) -> None:
        if move.verb == "trump":
            self.name_trump(seat, move.suit)
            return
        self.lay_card(seat, move.card)
        if self.pass_turn():
            self.end_round()

    def award_trick(self, winner: int) -> None:
        team = self.team_of(winner)
        self.card_points[team] += sum(points(card, self.trump) for card in self.trick)
        if not self.hands[winner]:
            self.card_points[team] += LAST_TRICK
        super().award_trick(winner)
        if has_stuk(self.trick, self.trump):
            self.declare(HAS_STUK, winner)
        if bonus := roem(self.trick.cards, self.trump):
            self.roem_points[team] += bonus
            self.declare(HAS_ROEM, winner, number=bonus)

    def end_round(self) -> None:
        makers, defenders = self.team_of(self.maker), self.team_of(self.dealer)
        teams_with_tricks = {self.team_of(seat) for seat in self.seats if self.tricks[seat]}
        if len(teams_with_tricks) == 1:
            self.roem_points[teams_with_tricks.pop()] += PIT
            self.declare(HAS_PIT, self.turn, other_seat=self.partner_of(self.turn), number=PIT)
        for seat in (self.maker, self.dealer):
            team, partner = self.team_of(seat), self.partner_of(seat)
            tricks = self.tricks[seat] + self.tricks[partner]
            numbers = {"points": self.card_points[team], "roem": self.roem_points[team], "tricks": tricks}
            self.declare(COUNTED, seat, other_seat=partner, numbers=numbers)
        totals = [cards + bonus for cards, bonus in zip(self.card_points, self.roem_points, strict=True)]
        if totals[makers] <= totals[defenders]:
            totals[makers], totals[defenders] = 0, sum(totals)
            self.declare(NAT, self.maker, other_seat=self.partner_of(self.maker))
        self.score_round([totals[self.team_of(seat)] for seat in self.seats])
        if self.round == self.options.rounds:
            self.finish()
        else:
            self.next_round()

    def details(self) -> dict[str, object]:
        return {
            "maker": self.maker,
            "trump": self.trump,
            "card_points": self.card_points,
            "roem": self.roem_points,
            "last_trick": self.last_trick,
        }


class KlaverjassenPolicy(TrickPolicy[Klaverjassen]):
    """Names its strongest suit, draws trumps as a maker, cashes masters, and gives points and roem to its own side."""

    def choose(self, game: Klaverjassen, seat: int, rng: Random) -> Move:
        if not game.trump:
            return Move("trump", suit=max(SUITS, key=lambda suit: self.strength(game.hands[seat], suit)))
        return self.choose_reply(game, seat) if game.trick.cards else self.choose_lead(game, seat)

    def strength(self, hand: Iterable[Card], trump: Suit) -> int:
        """How good a suit would be as trump. Length counts beside points, since even a low trump takes a trick."""
        return sum(10 + points(card, trump) for card in hand if card.suit is trump)

    def choose_lead(self, game: Klaverjassen, seat: int) -> Move:
        plays, unseen = weakest_first(game, seat), still_out(game, seat)
        masters = [play for play in plays if is_master(game, play.card, unseen)]
        is_maker = game.team_of(seat) == game.team_of(game.maker)
        draws_trumps = is_maker and any(card.suit is game.trump for card in unseen)
        cash = [play for play in masters if draws_trumps or play.card.suit is not game.trump]
        return cash[-1] if cash else plays[0]

    def choose_reply(self, game: Klaverjassen, seat: int) -> Move:
        plays, unseen = weakest_first(game, seat), still_out(game, seat)
        taking = winners(game, plays)

        def gain(play: Move) -> int:
            """What the trick is then worth to this side, less what the card could earn later if it were kept."""
            cards = [*game.trick, play.card]
            worth = sum(points(card, game.trump) for card in cards) + roem(cards, game.trump)
            best = play.card if play in taking else game.winning_play()[1]
            ours = play in taking or game.partner_holds_trick(seat)
            holds = is_last_to_play(game) or best.suit is not game.suit_led or is_master(game, best, unseen)
            takes_later = play.card.suit is game.trump or play.card.rank is Rank.ACE
            return (worth if ours and holds else -worth) - (points(play.card, game.trump) if takes_later else 0)

        return max(plays, key=gain)
