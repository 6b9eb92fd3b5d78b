// How each game likes to be drawn. Nothing here decides what may be played.
import { type Card, type Game, rankAndSuit, type Suit, type View } from "@cardtable/client";

interface Look {
  layout?: "round" | "patience" | "race";
  /** Zones that would only clutter the table. Cards still fly to and from their seat, or the middle. */
  unseen?: string[];
  /** The order in which players hold the ranks, lowest first. */
  ranks?: string;
  /** Hands are sorted by rank first, since suits don't matter. */
  byRank?: boolean;
  pieces?: boolean;
  /** The score is money. */
  coins?: boolean;
  noDealer?: boolean;
  /** A plug-in: every zone is drawn and named. */
  plain?: boolean;
}

const ACE_HIGH = "23456789TJQKA";
/** Red and black take turns, so that suits are easy to tell apart. */
const SUIT_ORDER: (Suit | undefined)[] = ["SUIT_CLUBS", "SUIT_DIAMONDS", "SUIT_SPADES", "SUIT_HEARTS", undefined];

const LOOKS: { [game: string]: Look } = {
  pesten: { noDealer: true },
  toepen: { unseen: ["stock"], ranks: "JQKA789T" },
  manillen: { unseen: ["stock", "taken"], ranks: "789JQKAT" },
  "chinees-poepen": { unseen: ["stock", "taken"] },
  presidenten: { unseen: ["stock", "discard"], ranks: "3456789TJQKA2", byRank: true, noDealer: true },
  zwartepieten: { unseen: ["stock"], byRank: true, noDealer: true },
  patience: { layout: "patience" },
  zenuwen: { layout: "race", noDealer: true },
  penyok: { ranks: "23456789JQKTA", noDealer: true },
  slabberjan: { pieces: true, coins: true },
};

export function lookOf(game: string): Look {
  return LOOKS[game] ?? { plain: true };
}

export function handOrder(game: string): (a: Card, b: Card) => number {
  const { ranks = ACE_HIGH, byRank } = lookOf(game);
  const key = (card: Card) => {
    const face = rankAndSuit(card);
    const [rank, suit] = [face ? ranks.indexOf(face.rank) : ranks.length, SUIT_ORDER.indexOf(face?.suit)];
    return byRank ? rank * SUIT_ORDER.length + suit : suit * (ACE_HIGH.length + 1) + rank;
  };
  return (a, b) => key(a) - key(b);
}

/** The table's game. One that was installed after this page was loaded is known by its id alone. */
export function gameOf(view: View, games: Game[]): Game {
  const bare = { id: view.game, name: view.game, summary: "", options: [], presets: [], customCards: [] };
  return games.find(({ id }) => id === view.game) ?? (bare as unknown as Game);
}

/** Nobody else's moves need following, or there is no time to. */
export function isQuick(game: Game): boolean {
  return game.race || game.maxSeats === 1;
}
