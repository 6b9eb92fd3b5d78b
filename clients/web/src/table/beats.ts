// One change of the table can hold a last card, a trick, a score and a new deal. People need to see these in turn.
import type { TableEvent } from "@cardtable/client";

/** Events that are shown together, and how long they then stay in sight. */
export interface Beat {
  events: TableEvent[];
  holdMs: number;
}

export const HOLD_MS = { move: 380, glance: 900, trick: 1300, reveal: 2000, round: 3000 };
const READING_MS = { least: 1200, perLetter: 45, most: 9000 };

export function readingMs(text: string): number {
  return Math.min(READING_MS.most, READING_MS.least + READING_MS.perLetter * text.length);
}

export function wordsOf(events: TableEvent[]): string {
  return events.flatMap(({ sentence }) => sentence ?? []).join(" ");
}

/** The zone in which an event lets the viewer see cards. */
function reveals({ cardsMoved, cardsShown }: TableEvent): string | undefined {
  return cardsMoved?.cards.length && !cardsMoved.faceDown ? cardsMoved.to : cardsShown?.zone;
}

/** The zone from which an event takes cards out of sight. */
function clears({ cardsMoved, cardsHidden, cardsShuffled }: TableEvent): string | undefined {
  return cardsMoved?.from ?? cardsHidden?.zone ?? cardsShuffled?.zone;
}

function holdFor(events: TableEvent[], aboutToBeCleared: boolean): number {
  if (events.some((event) => event.roundScored)) return Math.max(HOLD_MS.round, readingMs(wordsOf(events)));
  if (events.some((event) => event.cardsShown?.brief)) return HOLD_MS.reveal;
  if (events.some((event) => event.trickWon)) return HOLD_MS.trick;
  return aboutToBeCleared ? HOLD_MS.glance : HOLD_MS.move;
}

/** Cuts before each new version, and before anything that would sweep away what the viewer has yet to read. */
export function toBeats(events: TableEvent[]): Beat[] {
  const beats: Beat[] = [];
  let current: TableEvent[] = [];
  for (const event of events) {
    const zone = clears(event);
    const sweeps = !!zone && current.some((seen) => seen.roundScored || seen.trickWon || reveals(seen) === zone);
    const secondReveal = !!event.cardsShown?.brief && current.some((seen) => seen.cardsShown?.brief);
    const endsAfterRound = !!event.tableChanged && current.some((seen) => seen.roundScored);
    if (current.length && (sweeps || secondReveal || endsAfterRound || event.version !== current[0]!.version)) {
      beats.push({ events: current, holdMs: holdFor(current, sweeps) });
      current = [];
    }
    current.push(event);
  }
  return [...beats, { events: current, holdMs: holdFor(current, false) }];
}
