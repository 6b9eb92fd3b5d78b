// Turning the messages of a `compact` watch back into whole views.
import { type LegalMove, SHAPES, type View } from "./schema.js";

/** A whole view has a `tableId`. An update has only what changed, and no defaults at any depth. */
export type CompactMessage = Partial<View>;

const EMPTY_ZONE = { count: 0, cards: [], positions: [], playedBy: [] };

/** A deep copy with every default put in, so that an app can do with it as it likes. */
function filled(value: unknown, type = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => filled(item, type));
  if (typeof value !== "object" || !value) return value;
  const { defaults, parts } = SHAPES[type] ?? {};
  const fields = Object.entries({ ...defaults, ...value });
  return Object.fromEntries(fields.map(([name, part]) => [name, filled(part, parts?.[name])]));
}

function later(time: string, milliseconds: number): string {
  return new Date(Date.parse(time) + milliseconds).toISOString().replace(".000Z", "Z");
}

/** Follows one watch. */
export class Expander {
  private base = {} as View;
  private next?: number;
  private readonly moves = new Map<string, LegalMove>();

  /** What a plain watch would have sent. Nothing if the update does not follow from the last view: watch anew then. */
  expand({ sequence, ...message }: CompactMessage): View | undefined {
    if (sequence === undefined) return message as View;
    if (message.tableId) {
      this.base = message as View;
      this.moves.clear();
    } else if (sequence === this.next) {
      this.apply(message);
    } else {
      return undefined;
    }
    this.next = sequence + 1;
    return filled(this.base, "View") as View;
  }

  private apply({ cleared = [], elapsed = 0, events = [], zones = [], ...changed }: CompactMessage): void {
    const view = { ...this.base, reset: false, heartbeat: false, ...changed };
    for (const name of cleared) delete view[name as keyof View];
    view.serverTime = later(view.serverTime!, elapsed);
    const time = view.serverTime.replace(/\.\d+/, "");
    view.events = events.map((event) =>
      event.version
        ? event
        : { ...event, version: view.version, ...((event.moveMade || event.tableChanged) && { time }) },
    );
    const changes = new Map(zones.map((zone) => [zone.id, { ...EMPTY_ZONE, ...zone }]));
    view.zones = view.zones.map((zone) => ({ ...zone, ...changes.get(zone.id) }));
    for (const list of ["legalMoves", "fouls"] as const) {
      if (changed[list]) view[list] = changed[list].map((move) => this.inFull(move));
    }
    this.base = view;
  }

  private inFull(move: LegalMove): LegalMove {
    if (move.action) this.moves.set(move.text, move);
    return this.moves.get(move.text)!;
  }
}

/** It ends at an update that does not fit, so that its reader connects again and gets a whole view. */
export async function* expanded(messages: AsyncIterable<CompactMessage>): AsyncGenerator<View> {
  const expander = new Expander();
  for await (const message of messages) {
    const view = expander.expand(message);
    if (!view) return;
    yield view;
  }
}
