// The service names each card. The page has only the words that its drawings need: suits, and the letters of the courts.
import type { Card, Game, Suit } from "@cardtable/client";
import { type Phrase, type Phrases, say } from "./language";

const SUITS: Record<Suit, Phrase> = {
  SUIT_UNSPECIFIED: ["none", "geen", "нет"],
  SUIT_CLUBS: ["clubs", "klaveren", "трефы"],
  SUIT_DIAMONDS: ["diamonds", "ruiten", "бубны"],
  SUIT_HEARTS: ["hearts", "harten", "черви"],
  SUIT_SPADES: ["spades", "schoppen", "пики"],
};
const INDICES: Phrases = {
  T: ["10", "10", "10"],
  J: ["J", "B", "В"],
  Q: ["Q", "V", "Д"],
  K: ["K", "H", "К"],
  A: ["A", "A", "Т"],
};

export let pack: Pick<Game, "cards" | "customCards"> = { cards: [], customCards: [] };

/** Plug-ins share one range of numbers, so the names hold for the game in sight. */
export function setPack(game: Game): void {
  pack = game;
}

export function suitName(suit: Suit): string {
  return say(SUITS[suit]);
}

/** What a card's corner says. */
export function rankIndex(rank: string): string {
  return INDICES[rank] ? say(INDICES[rank]) : rank;
}

/** A card as a move's text names it. */
export function cardCode(card: Card): string {
  const custom = pack.customCards.find((each) => each.card === card);
  return custom?.name ?? String(card).replace("CARD_", "").replace("_", "-");
}

/** As one says it: "queen of hearts". */
export function cardName(card: Card): string {
  return pack.cards.find((each) => each.card === card)?.name ?? cardCode(card);
}

/** The suit that a word such as `hearts` names, as in a foundation's id. */
export function suitOf(word: string): Suit {
  const suit = `SUIT_${word.toUpperCase()}`;
  return suit in SUITS ? (suit as Suit) : "SUIT_UNSPECIFIED";
}
