import { createParser } from "eventsource-parser";
import { CardtableError, unreachable } from "./errors.js";
import { backOff, sleep, Watchdog } from "./timing.js";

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
  /** How `watch` hears of changes. If absent, `sse` wherever `fetch` can stream, and else `poll`. */
  transport?: "sse" | "poll";
  fetch?: typeof fetch;
}

/** Fields go in the body of a POST, and else in the query. */
export interface Call {
  method: "GET" | "POST" | "DELETE";
  path: string;
  fields?: object;
  /** The operation has the field `texts`, which the client's option of that name then sets. */
  takesTexts?: boolean;
  signal?: AbortSignal;
}

const TOO_MANY = 429;
const RETRY_FOR_MS = 30_000;
const TIMEOUT_MS = 10_000;
/** The gateway sends a heartbeat every 15 s, so this is two missed ones and some slack. */
export const SILENCE_MS = 35_000;

function query(fields: object = {}): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length ? `?${given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}` : "";
}

/** The gateway's wire format: JSON calls, event streams and error replies. */
export class Http {
  constructor(
    readonly url: string,
    readonly options: ClientOptions,
  ) {}

  /** Sends the very same request until it is answered or the time for retries is up. */
  async retrying<T>(call: Call): Promise<T> {
    const giveUpAt = Date.now() + (this.options.retryForMs ?? RETRY_FOR_MS);
    let lostReply = false;
    for (let failures = 0; ; failures++) {
      try {
        return await this.once<T>(call, this.options.timeoutMs ?? TIMEOUT_MS);
      } catch (error) {
        if (!(error instanceof CardtableError)) throw error;
        error.afterLostReply = lostReply;
        if (!error.retryable || error.reason === "TOO_MANY_MESSAGES") throw error; // a late message is out of place
        lostReply ||= error.code !== TOO_MANY && error.reason !== "OVERLOADED";
        const pause = backOff(failures, error);
        if (Date.now() + pause > giveUpAt) throw error;
        await sleep(pause);
      }
    }
  }

  async once<T>(call: Call, timeoutMs: number): Promise<T> {
    const watchdog = new Watchdog(timeoutMs, call.signal);
    try {
      const response = await this.open(call, watchdog, "application/json");
      return this.parse<T>(await this.overNetwork(response.text()), response.status);
    } finally {
      watchdog.stop();
    }
  }

  /** The messages of one event stream, until the server ends it. */
  async *stream<T>(call: Call, onOpen?: () => void): AsyncGenerator<T> {
    const watchdog = new Watchdog(SILENCE_MS, call.signal);
    try {
      const response = await this.open(call, watchdog, "text/event-stream");
      if (!response.body) throw new TypeError('This fetch cannot stream. Give the client `transport: "poll"`.');
      onOpen?.();
      const reader = response.body.getReader();
      const decoder = new TextDecoder();
      const messages: string[] = [];
      const parser = createParser({ onEvent: (event) => messages.push(event.data) });
      for (;;) {
        const { done, value } = await this.overNetwork(reader.read());
        if (done) return;
        watchdog.restart();
        parser.feed(decoder.decode(value, { stream: true }));
        for (const message of messages.splice(0)) yield this.parse<T>(message, response.status);
      }
    } finally {
      watchdog.stop();
    }
  }

  private async open(call: Call, { signal }: Watchdog, accept: string): Promise<Response> {
    const { token, language, texts, fetch: send = fetch } = this.options;
    const { method, path } = call;
    const fields = texts && call.takesTexts ? { texts, ...call.fields } : call.fields;
    const bearer = typeof token === "function" ? await token() : token;
    const headers = {
      Accept: accept,
      ...(method === "POST" && { "Content-Type": "application/json" }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...(language && { "Accept-Language": language }),
      ...this.options.headers,
    };
    const body = method === "POST" ? JSON.stringify(fields ?? {}) : undefined;
    const target = this.url + path + (body ? "" : query(fields));
    const response = await this.overNetwork(send(target, { method, headers, body, signal }));
    if (response.ok) return response;
    this.parse(await this.overNetwork(response.text()), response.status);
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

  private overNetwork<T>(step: Promise<T>): Promise<T> {
    return step.catch((cause) => Promise.reject(unreachable(this.url, cause?.cause?.message || cause)));
  }
}
