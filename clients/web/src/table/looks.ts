// How to draw a game, by the hints in its description. Nothing here decides what may be played.
import { type Card, type Game, rankAndSuit, type Suit, type View, type Zone } from "@cardtable/client";

/** Red and black take turns, so that suits are easy to tell apart. */
const SUIT_ORDER: (Suit | undefined)[] = ["SUIT_CLUBS", "SUIT_DIAMONDS", "SUIT_SPADES", "SUIT_HEARTS", undefined];

/** Cards still fly to and from a zone that is not drawn: by its seat, or in the middle. */
export function isDrawn(game: Game, zone: Zone): boolean {
  return !game.look?.unseenZones.includes(zone.name);
}

/** A plug-in with no narrator has no rules to read and no badges. Its piles get captions, and its details show raw. */
export function isPlain(game: Game): boolean {
  return game.howToPlay === game.summary;
}

export function handOrder({ ranks, trumpRanks, look }: Game, view: View): (a: Card, b: Card) => number {
  const trump = view.badges.find(({ seat, suit }) => seat === undefined && suit)?.suit;
  const place = (card: Card) => {
    const face = rankAndSuit(card);
    const order = (face?.suit === trump && trumpRanks) || ranks;
    return { rank: face ? order.indexOf(face.rank) : order.length, suit: SUIT_ORDER.indexOf(face?.suit) };
  };
  return (one, other) => {
    const [a, b] = [place(one), place(other)];
    return look?.sortByRank ? a.rank - b.rank || a.suit - b.suit : a.suit - b.suit || a.rank - b.rank;
  };
}

/** The table's game. One that was installed after this page was loaded is known by its id alone. */
export function gameOf(view: View, games: Game[]): Game {
  const bare = { id: view.game, name: view.game, ranks: "", options: [], presets: [], cards: [], customCards: [] };
  return games.find(({ id }) => id === view.game) ?? (bare as unknown as Game);
}

/** Nobody else's moves need following, or there is no time to. */
export function isQuick(game: Game): boolean {
  return game.race || game.maxSeats === 1;
}

/** Each seat's latest run of cards, in the order of play. */
export function latestPlays({ cards, playedBy }: Zone): [seat: number, cards: Card[]][] {
  const plays = new Map<number, Card[]>();
  cards.forEach((card, index) => {
    const seat = playedBy[index] ?? index;
    const run = playedBy[index - 1] === seat ? plays.get(seat)! : [];
    plays.delete(seat);
    plays.set(seat, [...run, card]);
  });
  return [...plays];
}
