import type { Card, Suit } from "./schema.js";

const RANKS = [..."23456789TJQKA"];
const SUITS: { [letter: string]: Suit } = {
  C: "SUIT_CLUBS",
  D: "SUIT_DIAMONDS",
  H: "SUIT_HEARTS",
  S: "SUIT_SPADES",
};
const NUMBERED_PIECES = Array.from({ length: 13 }, (_, number) => `PIECE_${number}`);

/** Every built-in card, in the order of the schema's numbers, by which hands are sorted. */
export const CARDS = [
  ...Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit)),
  "JOKER",
  ...["JAN_RIT", "SMOEL", "PISPOT", "WITTEBROOD", ...NUMBERED_PIECES, "HERBERG", "POESJE", "VOGEL", "KAP_AF"],
].map((name) => `CARD_${name}`) as readonly Card[];

/** A plug-in's cards are numbers from 128, which puts them last. */
function order(card: Card): number {
  return typeof card === "number" ? card : CARDS.indexOf(card);
}

/** A copy in the order in which the service lists a hand. */
export function sortCards(cards: readonly Card[]): Card[] {
  return [...cards].sort((a, b) => order(a) - order(b));
}

/** The rank (`2` to `9`, `T`, `J`, `Q`, `K`, `A`) and suit of a card. Jokers and pieces have none. */
export function rankAndSuit(card: Card): { rank: string; suit: Suit } | undefined {
  const [, rank, letter] = /^CARD_(.)(.)$/.exec(String(card)) ?? [];
  const suit = letter && SUITS[letter];
  return rank && suit ? { rank, suit } : undefined;
}
