import type { Action, Card, TableEvent, View, Zone } from "@cardtable/client";
import type { Offer } from "../src/table/offers";

export function cards(names: string): Card[] {
  return names
    .split(" ")
    .filter(Boolean)
    .map((name) => `CARD_${name}` as Card);
}

export function zone(id: string, names: string): Zone {
  const [name] = id.split("-");
  const layout = name === "hand" ? "LAYOUT_FAN" : "LAYOUT_ROW";
  return {
    id,
    name,
    layout,
    cards: cards(names),
    count: cards(names).length,
    positions: [],
    playedBy: [],
  } as unknown as Zone;
}

export function moved(version: number, from: string, to: string, names: string, faceDown = false): TableEvent {
  const fromPosition = from.startsWith("hand") ? undefined : 0;
  return { version, cardsMoved: { from, to, cards: cards(names), count: cards(names).length, faceDown, fromPosition } };
}

export function view(version: number, zones: Zone[], events: TableEvent[] = []): View {
  return {
    version,
    zones,
    events,
    status: "STATUS_PLAYING",
    seats: [],
    badges: [],
    legalMoves: [{ text: "pass" }],
  } as unknown as View;
}

export function play(names: string, more: { last?: boolean; foul?: boolean } = {}): Offer {
  const action = { play: { cards: cards(names), last: more.last } } as Action;
  const text = `play ${names}${more.last ? " last" : ""}`;
  return { text, action, from: "hand-0", to: "trick", optional: false, foul: !!more.foul };
}
