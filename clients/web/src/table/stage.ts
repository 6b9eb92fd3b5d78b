import { applyEvents, type Badge, type TableEvent, type View } from "@cardtable/client";
import { type Beat, HOLD_MS, toBeats } from "./beats";

/** What is on the screen, which may be a moment behind the table. */
export interface Scene {
  view: View;
  /** What led to it from the scene before. */
  events: TableEvent[];
  /** More is waiting to be shown, and the viewer may skip ahead. */
  behind: boolean;
  /** Part of the way through a change: those of its events that have been shown. */
  soFar?: TableEvent[];
}

/** Past this many beats behind, the stage hurries; past the second number it jumps to the present. */
const HURRY_BACKLOG = 8;
const JUMP_BACKLOG = 60;

/** Plays views back at a pace that people can follow, with the table as it was between their events. */
export class Stage {
  /** The newest view, shown or not. */
  latest?: View;
  private shown?: View;
  private soFar?: TableEvent[];
  private queue: (Beat & { target: View; last: boolean })[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  /** @param pace Shortens or drops a beat's hold, for a race or a viewer who wants no pauses. */
  constructor(
    private readonly show: (scene: Scene) => void,
    private readonly pace: (holdMs: number, view: View) => number,
  ) {}

  /** Takes the next view. A move's reply and the stream both bring the same change, in either order. */
  push(view: View): void {
    const known = this.latest?.version;
    if (known === undefined || view.reset) return this.jumpTo(view);
    if (view.version <= known) return;
    if (this.latest?.status === "STATUS_WAITING") return this.jumpTo(view);
    this.latest = view;
    const beats = toBeats(view.events.filter((event) => event.version > known));
    this.queue.push(...beats.map((beat, index) => ({ ...beat, target: view, last: index === beats.length - 1 })));
    if (this.queue.length > JUMP_BACKLOG) this.skip();
    else if (this.timer === undefined) this.advance();
  }

  /** Shows a view that does not follow from the last one. */
  jumpTo(view: View): void {
    this.stop();
    this.latest = this.shown = view;
    this.show({ view, events: [], behind: false });
  }

  skip(): void {
    if (this.latest) this.jumpTo(this.latest);
  }

  /** Ends the pause after the newest view. A player who answers it has seen enough. */
  release(): void {
    if (!this.queue.length) this.stop();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = this.soFar = undefined;
    this.queue = [];
  }

  private advance(): void {
    this.timer = undefined;
    const events: TableEvent[] = [];
    let holdMs = 0;
    while (!holdMs && this.queue.length) {
      const beat = this.queue.shift()!;
      const sameChange = this.soFar?.filter(({ version }) => version === beat.events[0]?.version) ?? [];
      this.soFar = beat.last ? undefined : [...sameChange, ...beat.events];
      this.shown = beat.last ? beat.target : between(this.shown!, beat.events, beat.target);
      events.push(...beat.events);
      holdMs = this.pace(beat.holdMs, beat.target);
      const behind = this.queue.length > 0 && holdMs > HOLD_MS.move;
      if (holdMs || !this.queue.length) this.show({ view: this.shown, events, behind, soFar: this.soFar });
    }
    if (holdMs) this.timer = setTimeout(() => this.advance(), this.queue.length > HURRY_BACKLOG ? holdMs / 2 : holdMs);
  }
}

/**
 * Badges come only with a whole view. Those of the view ahead hold already, unless it is of a later move or the next
 * round. Then the old ones are kept, but for their figures, which the events have outdated.
 */
function badgesBetween(before: View, version: number, ahead: View): Badge[] {
  const nextRound = !ahead.result && ahead.events.some(({ roundScored }) => roundScored);
  const holdAlready = ahead.version === version && !nextRound;
  return holdAlready ? ahead.badges : before.badges.filter(({ text }) => !/\d/.test(text));
}

/** The table part of the way through a change. It waits for nobody, since no answer would fit it. */
function between(before: View, events: TableEvent[], ahead: View): View {
  const scored = events.findLast((event) => event.roundScored)?.roundScored;
  const version = events[0]?.version ?? before.version;
  return {
    ...before,
    version,
    zones: applyEvents(before.zones, events),
    seats: before.seats.map((seat, number) => ({ ...seat, score: scored?.totals[number] ?? seat.score })),
    badges: badgesBetween(before, version, ahead),
    lastRound: scored ?? before.lastRound,
    headline: undefined,
    waitingFor: [],
    legalMoves: [],
    fouls: [],
    deadline: undefined,
  };
}
