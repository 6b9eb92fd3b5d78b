import type { Action, Card, CardName, LegalMove } from "./schema.js";

type Parts = { [field: string]: unknown };

/** The fields in which the verbs of an action keep their number. */
const NUMBER_FIELDS = ["number", "tricks", "position", "seat"];

function changed<Move extends LegalMove>(move: Move, text: string, change: (parts: Parts) => Parts): Move {
  const [verb, parts] = Object.entries(move.action ?? {})[0] as [string, Parts];
  return { ...move, text, action: { [verb]: { ...parts, ...change(parts) } } as Action };
}

/** The choice with this number, of a legal move that has a `numberRange`. Its label has the number in place of the range. */
export function withNumber<Move extends LegalMove>(move: Move, number: number): Move {
  const text = move.text.replace(/ -?\d+(?!\S)/, ` ${number}`);
  const chosen = changed(move, text, (parts) => ({ [NUMBER_FIELDS.find((field) => field in parts)!]: number }));
  return move.label ? { ...chosen, label: move.label.replace(/-?\d+–-?\d+/, String(number)) } : chosen;
}

/** The choice with these cards, of a legal move that has a `cardChoice`. A plug-in's own need its `customCards`. */
export function withCards<Move extends LegalMove>(move: Move, cards: Card[], customCards: CardName[] = []): Move {
  const name = (card: Card) =>
    customCards.find((custom) => custom.card === card)?.name ?? String(card).replace("CARD_", "").replace("_", "-");
  const [verb, ...rest] = move.text.split(" ");
  const text = [verb, ...cards.map(name), ...rest.slice(move.cardChoice?.count)].join(" ");
  return changed(move, text, (parts) => ("card" in parts ? { card: cards[0] } : { cards }));
}
