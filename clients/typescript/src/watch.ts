import { CardtableError } from "./errors.js";
import { type Http, SILENCE_MS } from "./http.js";
import type { View } from "./schema.js";
import { backOff, sleep } from "./timing.js";

export interface StreamOptions {
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
  /** Called when the service is first reached, when it is lost, and when it is back. */
  onConnection?: (online: boolean) => void;
}

export interface WatchOptions extends StreamOptions {
  /** The last view that you saw. The first view then brings the events since. */
  after?: Pick<View, "version" | "stamp">;
}

const POLL_SECONDS = 25;

/** React Native's fetch hands over a body only when it is complete. */
function fetchCanStream(): boolean {
  return typeof Response === "function" && "body" in Response.prototype && typeof TextDecoder === "function";
}

/** Yields from one connection after another, for as long as failures are of the passing kind. */
export async function* reconnecting<T>(
  connect: (onOpen: () => void) => AsyncIterable<T>,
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

/** The present view of the table at this path, then each new one, with no event missed or repeated. */
export async function* watchTable(http: Http, path: string, options: WatchOptions): AsyncGenerator<View> {
  const { signal } = options;
  let last = options.after;
  let started = false;
  const position = () => ({ after: last?.version, stamp: last?.stamp });

  const stream = (onOpen: () => void) =>
    http.stream<View>({ method: "GET", path: `${path}/updates`, fields: position(), signal }, onOpen);

  async function* poll(onOpen: () => void): AsyncGenerator<View> {
    for (let wait = 0; ; wait = POLL_SECONDS) {
      const fields = last && { ...position(), wait };
      const view = await http.once<View>({ method: "GET", path, fields, signal }, SILENCE_MS);
      onOpen();
      yield view;
    }
  }

  const transport = http.options.transport ?? (fetchCanStream() ? "sse" : "poll");
  for await (const view of reconnecting(transport === "sse" ? stream : poll, options)) {
    if (started && view.version === last?.version && view.stamp === last.stamp) continue;
    started = true;
    last = view;
    yield view;
  }
}
