import { createParser } from "eventsource-parser";
import { CannotStream, CardtableError, tokenUnavailable, unreachable } from "./errors.js";
import { type Command, PlaySocket } from "./socket.js";
import { backOff, SILENCE_MS, sleep, Watchdog } from "./timing.js";

export interface ClientOptions {
  /** A guest's token from an earlier `createPlayer`, or your app's own JWT. A function is asked before each request. */
  token?: string | (() => string | Promise<string>);
  /** The language of texts and error messages, as in Accept-Language: `en`, `nl` or `ru`. */
  language?: string;
  /** Asks for words for people in every view, event, game and hint: labels, sentences, a headline and badges. */
  texts?: boolean;
  /** More headers for each request, such as a backend's `cardtable-player`. */
  headers?: { [name: string]: string };
  /** How long a call keeps trying while the service is away or busy. 30,000 if absent; 0 means one attempt. */
  retryForMs?: number;
  /** How long one attempt may take. 10,000 if absent. */
  timeoutMs?: number;
  /** How `watch` and `notices` hear of changes. If absent, the first of these that gets through. */
  transport?: "websocket" | "sse" | "poll";
  fetch?: typeof fetch;
}

/** Fields go in the body of a POST, and else in the query. */
export interface Call {
  method: "GET" | "POST" | "DELETE";
  path: string;
  fields?: object;
  /** The operation has the field `texts`, which the client's option of that name then sets. */
  takesTexts?: boolean;
  /** The same call for a WebSocket. A first attempt goes that way if a watch has one open. */
  command?: Command;
  signal?: AbortSignal;
}

const TOO_MANY = 429;
const NOT_CARRIED_OUT = ["OVERLOADED", "TOKEN_UNAVAILABLE"];
const RETRY_FOR_MS = 30_000;
const TIMEOUT_MS = 10_000;

function query(fields: object = {}): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length ? `?${given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}` : "";
}

/** The gateway's wire format: JSON calls, event streams and error replies. */
export class Http {
  readonly socket: PlaySocket = new PlaySocket(this);

  constructor(
    readonly url: string,
    readonly options: ClientOptions,
  ) {}

  get timeoutMs(): number {
    return this.options.timeoutMs ?? TIMEOUT_MS;
  }

  /** Sends the very same request until it is answered or the time for retries is up. */
  async retrying<T>(call: Call): Promise<T> {
    const giveUpAt = Date.now() + (this.options.retryForMs ?? RETRY_FOR_MS);
    let lostReply = false;
    for (let failures = 0; ; failures++) {
      try {
        if (call.command && !failures && this.socket.isOpen) return await this.socket.once<T>(call.command);
        return await this.once<T>(call);
      } catch (error) {
        if (!(error instanceof CardtableError)) throw error;
        error.afterLostReply = lostReply;
        if (!error.retryable || error.reason === "TOO_MANY_MESSAGES") throw error; // a late message is out of place
        lostReply ||= error.code !== TOO_MANY && !NOT_CARRIED_OUT.includes(error.reason);
        const pause = backOff(failures, error);
        if (Date.now() + pause > giveUpAt) throw error;
        await sleep(pause);
      }
    }
  }

  /** A long poll gives `waitMs`, which its request gets in place of `timeoutMs`. */
  async once<T>(call: Call, waitMs?: number): Promise<T> {
    const { text, status } = await this.whole(call, "application/json", waitMs);
    return this.parse<T>(text, status);
  }

  /** The messages of an event stream that ends by itself, which any `fetch` can read. */
  async finiteStream<T>(call: Call): Promise<T[]> {
    const { text, status } = await this.whole(call, "text/event-stream", SILENCE_MS);
    const messages: T[] = [];
    createParser({ onEvent: ({ data }) => messages.push(this.parse<T>(data, status)) }).feed(text);
    if (!messages.length) throw unreachable(this.url, `HTTP ${status} without events`);
    return messages;
  }

  /** The messages of one event stream, until the server ends it. */
  async *stream<T>(call: Call, onOpen?: () => void): AsyncGenerator<T> {
    const watchdog = new Watchdog(this.timeoutMs, call.signal);
    try {
      const bearer = await this.bearer(watchdog);
      let began = false;
      // The first message comes at once, unless this fetch or a proxy holds back the reply or its body.
      const failed = (error: unknown) => {
        throw watchdog.signal.aborted && !began ? new CannotStream(error) : error;
      };
      const response = await this.open(call, bearer, watchdog, "text/event-stream").catch(failed);
      const reader = response.body?.getReader?.();
      if (!reader) throw new CannotStream(new TypeError('This fetch cannot stream. Leave out `transport: "sse"`.'));
      const decoder = new TextDecoder();
      const messages: string[] = [];
      const parser = createParser({ onEvent: (event) => messages.push(event.data) });
      for (;;) {
        if (began) watchdog.restart(SILENCE_MS);
        const { done, value } = await this.overNetwork(watchdog, () => reader.read()).catch(failed);
        if (done) return;
        parser.feed(decoder.decode(value, { stream: true }));
        for (const text of messages.splice(0)) {
          began = true;
          watchdog.restart(SILENCE_MS);
          const message = this.parse<T>(text, response.status);
          onOpen?.();
          yield message;
        }
      }
    } finally {
      watchdog.stop();
    }
  }

  /** The token for one attempt. The app's function may fail or hang, as a request may. */
  async bearer(watchdog: Watchdog): Promise<string | undefined> {
    const { token } = this.options;
    if (typeof token !== "function") return token;
    return watchdog.limit(token).catch((cause) => {
      throw cause instanceof CardtableError && !cause.retryable ? cause : tokenUnavailable(cause);
    });
  }

  private async whole(call: Call, accept: string, waitMs?: number): Promise<{ text: string; status: number }> {
    const watchdog = new Watchdog(this.timeoutMs, call.signal);
    try {
      const bearer = await this.bearer(watchdog);
      if (waitMs) watchdog.restart(waitMs);
      const response = await this.open(call, bearer, watchdog, accept);
      return { text: await this.overNetwork(watchdog, () => response.text()), status: response.status };
    } finally {
      watchdog.stop();
    }
  }

  private async open(call: Call, bearer: string | undefined, watchdog: Watchdog, accept: string): Promise<Response> {
    const { language, texts, fetch: send = fetch } = this.options;
    const { method, path } = call;
    const fields = texts && call.takesTexts ? { texts, ...call.fields } : call.fields;
    const headers = {
      Accept: accept,
      ...(method === "POST" && { "Content-Type": "application/json" }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...(language && { "Accept-Language": language }),
      ...this.options.headers,
    };
    const body = method === "POST" ? JSON.stringify(fields ?? {}) : undefined;
    const target = this.url + path + (body ? "" : query(fields));
    const init = { method, headers, body, signal: watchdog.signal };
    const response = await this.overNetwork(watchdog, () => send(target, init));
    if (response.ok) return response;
    this.parse(await this.overNetwork(watchdog, () => response.text()), response.status);
    throw unreachable(this.url, `HTTP ${response.status}`, response.status);
  }

  /** Reads a reply, and throws if it is the service's error or not the service's at all. */
  private parse<T>(text: string, status: number): T {
    let reply;
    try {
      reply = JSON.parse(text);
    } catch {
      throw unreachable(this.url, `HTTP ${status} without JSON`, status);
    }
    if (reply?.error?.reason) throw new CardtableError(reply.error);
    return reply;
  }

  private overNetwork<T>(watchdog: Watchdog, step: () => Promise<T>): Promise<T> {
    return watchdog.limit(step).catch((cause) => Promise.reject(unreachable(this.url, cause?.cause?.message || cause)));
  }
}
