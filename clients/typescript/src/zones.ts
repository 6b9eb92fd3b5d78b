// The old zones plus the events give the new zones. A front end uses the steps between them to animate.
import { sortCards } from "./cards.js";
import type { Card, CardsMoved, TableEvent, Zone } from "./schema.js";

/** One entry for each card of a zone, bottom first: the card, or `undefined` where the viewer sees only a back. */
export type Slots = (Card | undefined)[];

function backs(count: number): Slots {
  return Array(count).fill(undefined);
}

export function slotsOf(zone: Zone): Slots {
  const slots = backs(zone.count);
  const firstOnTop = zone.count - zone.cards.length;
  zone.cards.forEach((card, index) => (slots[zone.positions[index] ?? firstOnTop + index] = card));
  return slots;
}

function withSlots(zone: Zone, slots: Slots): Zone {
  const firstUncovered = zone.showsTop ? slots.length - zone.showsTop : 0;
  const positions = slots.flatMap((card, position) =>
    card !== undefined && position >= firstUncovered ? position : [],
  );
  const cards = positions.map((position) => slots[position]!);
  if (zone.layout === "LAYOUT_FAN") return { ...zone, count: slots.length, cards: sortCards(cards) };
  const onTop = !positions.length || positions[0] === slots.length - positions.length;
  return { ...zone, count: slots.length, cards, positions: onTop ? [] : positions };
}

function without<T>(items: T[], start: number, count: number): T[] {
  return [...items.slice(0, start), ...items.slice(start + count)];
}

function inserted<T>(items: T[], start: number, added: T[]): T[] {
  return [...items.slice(0, start), ...added, ...items.slice(start)];
}

function take(zone: Zone, { fromPosition, count, cards }: CardsMoved): Zone {
  if (fromPosition !== undefined) {
    const playedBy = without(zone.playedBy, fromPosition, count);
    return { ...withSlots(zone, without(slotsOf(zone), fromPosition, count)), playedBy };
  }
  const left = cards.reduce((hand, card) => without(hand, Math.max(0, hand.indexOf(card)), 1), zone.cards);
  return { ...zone, count: zone.count - count, cards: left };
}

function put(zone: Zone, move: CardsMoved, source: Zone | undefined): Zone {
  const position = move.toPosition ?? zone.count;
  const landed = move.faceDown ? backs(move.count) : move.cards;
  const next = withSlots(zone, inserted(slotsOf(zone), position, landed));
  if (!zone.trick) return next;
  const start = move.fromPosition ?? 0;
  const players = source?.playedBy.length
    ? source.playedBy.slice(start, start + move.count)
    : landed.map(() => source?.seat ?? 0);
  return { ...next, playedBy: inserted(zone.playedBy, position, players) };
}

function changed(zone: Zone, event: TableEvent, zones: Zone[]): Zone {
  const { cardsMoved: moved, cardsShown: shown, cardsHidden: hidden, cardsShuffled: shuffled } = event;
  const isFan = zone.layout === "LAYOUT_FAN";
  if (moved) {
    const source = zones.find(({ id }) => id === moved.from);
    const rest = zone === source ? take(zone, moved) : zone;
    return zone.id === moved.to ? put(rest, moved, source) : rest;
  }
  if (shown?.zone === zone.id && !shown.brief) {
    const slots = slotsOf(zone).map((card, position) => shown.cards[shown.positions.indexOf(position)] ?? card);
    return withSlots(zone, isFan ? shown.cards : slots);
  }
  if (hidden?.zone === zone.id) {
    const stays = (position: number) => hidden.positions.length && !hidden.positions.includes(position);
    return withSlots(
      zone,
      slotsOf(zone).map((card, position) => (stays(position) ? card : undefined)),
    );
  }
  return shuffled?.zone === zone.id && !isFan ? withSlots(zone, backs(zone.count)) : zone;
}

/** The zones after one event. Those that it does not touch are the same objects. */
export function applyEvent(zones: Zone[], event: TableEvent): Zone[] {
  return zones.map((zone) => changed(zone, event, zones));
}

export function applyEvents(zones: Zone[], events: TableEvent[]): Zone[] {
  return events.reduce(applyEvent, zones);
}
