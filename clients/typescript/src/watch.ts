import { tablePath } from "./calls.js";
import { type CompactMessage, expanded } from "./compact.js";
import { CannotStream, CardtableError } from "./errors.js";
import type { Http } from "./http.js";
import type { View } from "./schema.js";
import { backOff, SILENCE_MS, sleep } from "./timing.js";

export interface StreamOptions {
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
  /** Called when the service is first reached, when it is lost, and when it is back. */
  onConnection?: (online: boolean) => void;
}

export interface WatchOptions extends StreamOptions {
  /** The last view that you saw. The first view then brings the events since. */
  after?: Pick<View, "version" | "stamp"> & { cursor?: string };
}

/** One connection's items. It calls `onOpen` whenever it hears from the service. */
type Connect<T> = (onOpen: () => void) => AsyncIterable<T>;

const TRANSPORTS = ["websocket", "sse", "poll"] as const;
type Transport = (typeof TRANSPORTS)[number];

export const POLL_SECONDS = 25;
const NO_CURSOR = "none";

/** React Native's fetch hands over a body only when it is complete. */
function fetchCanStream(): boolean {
  return typeof Response === "function" && "body" in Response.prototype && typeof TextDecoder === "function";
}

/** The transport that the options name, or else the first that gets through. */
export function bestTransport<T>(http: Http, ways: Record<Transport, Connect<T>>): Connect<T> {
  return async function* (onOpen) {
    const { transport } = http.options;
    const fit = { websocket: http.socket.isWorthTrying, sse: fetchCanStream(), poll: true };
    for (const way of transport ? [transport] : TRANSPORTS.filter((each) => fit[each])) {
      try {
        return yield* ways[way](() => {
          if (fit.websocket && way !== "websocket") http.socket.noteBlocked();
          fit.websocket = false;
          onOpen();
        });
      } catch (error) {
        if (!(error instanceof CannotStream)) throw error;
        if (transport) throw error.cause;
      }
    }
  };
}

/** Yields from one connection after another, for as long as failures are of the passing kind. */
export async function* reconnecting<T>(
  connect: Connect<T>,
  { signal, onConnection }: StreamOptions,
): AsyncGenerator<T> {
  let online: boolean | undefined;
  const report = (now: boolean) => {
    if (now !== online) onConnection?.((online = now));
  };
  for (let failures = 0; !signal?.aborted; failures++) {
    let failure: CardtableError | undefined;
    try {
      for await (const item of connect(() => report(true))) {
        if (signal?.aborted) return;
        failures = 0;
        yield item;
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof CardtableError && error.retryable)) throw error;
      failure = error;
      report(false);
    }
    await sleep(backOff(failures, failure), signal);
  }
}

/** Whether two views are of one state of the game. They may still differ in presence and messages. */
export function sameVersion(view: View, other: WatchOptions["after"]): boolean {
  return view.version === other?.version && view.stamp === other.stamp;
}

/** A view without a cursor tells nothing of presence and messages, so it gets those of the last one. */
function keepingPresence(view: View, last: View | undefined): View {
  if (view.cursor !== NO_CURSOR || !last) return view;
  const connected = new Set(last.seats.filter((seat) => seat.connected).map((seat) => seat.playerId));
  const seats = view.seats.map((seat) => ({ ...seat, connected: connected.has(seat.playerId) }));
  return { ...view, seats, messages: last.messages };
}

/**
 * The present view of a table, then each new one, with no event missed or repeated. With `presence`,
 * a change of who is connected or of the messages brings a view too.
 */
export async function* watchTable(
  http: Http,
  tableId: string,
  options: WatchOptions & { presence: boolean },
): AsyncGenerator<View> {
  const { signal, presence } = options;
  const path = tablePath(tableId);
  const call = { method: "GET", takesTexts: true, signal } as const;
  let last = options.after;
  let shown: View | undefined;
  const position = () => ({
    after: last?.version,
    stamp: last?.stamp,
    cursor: presence ? last?.cursor || NO_CURSOR : undefined,
  });

  const websocket = (onOpen: () => void) => {
    const watchTable = { tableId, ...position(), compact: true, texts: http.options.texts };
    return expanded(http.socket.stream<CompactMessage>({ watchTable }, onOpen, signal));
  };

  const sse = (onOpen: () => void) =>
    expanded(
      http.stream<CompactMessage>(
        { ...call, path: `${path}/updates`, fields: { ...position(), compact: true } },
        onOpen,
      ),
    );

  async function* poll(onOpen: () => void): AsyncGenerator<View> {
    for (let wait = 0; ; wait = POLL_SECONDS) {
      const fields = last && { ...position(), wait };
      const view = await http.once<View>({ ...call, path, fields }, SILENCE_MS);
      onOpen();
      yield view;
    }
  }

  for await (const view of reconnecting(bestTransport(http, { websocket, sse, poll }), options)) {
    if (shown && sameVersion(view, last) && (!presence || view.cursor === last?.cursor)) continue;
    last = shown = keepingPresence(view, shown);
    yield shown;
  }
}
