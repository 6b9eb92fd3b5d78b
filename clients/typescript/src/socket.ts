// Play over a WebSocket. A client's watches share one socket, which closes with the last of them.
import { CannotStream, CardtableError, unreachable } from "./errors.js";
import type { Http } from "./http.js";
import type { ErrorBody } from "./schema.js";
import { SILENCE_MS, Watchdog } from "./timing.js";

export type Command = { makeMove: object } | { watchTable: object } | { watchPlayer: object };
type Reply = { id: number; view?: unknown; notice?: unknown; error?: ErrorBody };

const SUBPROTOCOL = "cardtable.v1.json";
const PLAYER_HEADER = "cardtable-player";
const SERVICE_RESTART = 1012;
/** A WebSocket can't be made to wait, so a watch whose reader is this far behind ends, and resumes when it is read. */
const MOST_UNREAD = 1000;
const BLOCKED_FOR_MS = 300_000;

/** A command's replies. `undefined` comes last if the command ended with no fault. */
class Inbox {
  readonly unread: (Reply | CardtableError | undefined)[] = [];
  private wake?: () => void;

  constructor(readonly wantsOne: boolean) {}

  put(item: Reply | CardtableError | undefined): void {
    this.unread.push(item);
    this.wake?.();
  }

  async take(): Promise<Reply | undefined> {
    if (!this.unread.length) await new Promise<void>((resolve) => (this.wake = resolve));
    const item = this.unread.shift();
    if (item instanceof CardtableError) throw item;
    return item;
  }
}

/** One WebSocket, from its opening to its end. It counts as open once the gateway's first heartbeat has come. */
class Connection {
  state: "opening" | "open" | "ended" = "opening";
  private readonly socket: WebSocket;
  private readonly silence: Watchdog;
  private readonly inboxes = new Map<number, Inbox>();
  private readonly unsent: object[] = [];
  private lastId = 0;

  constructor(private readonly http: Http) {
    const url = `${http.url}/v1/play`;
    const absolute = /^http/i.test(url) ? url : new URL(url, location.href).href;
    this.socket = new WebSocket(absolute.replace(/^http/i, "ws"), SUBPROTOCOL);
    this.socket.onmessage = ({ data }) => this.hear(data);
    this.socket.onerror = () => this.end("the WebSocket failed");
    this.socket.onclose = ({ code }) => this.end(code === SERVICE_RESTART ? undefined : "the WebSocket closed");
    this.silence = new Watchdog(http.timeoutMs);
    this.silence.signal.addEventListener("abort", () => this.end("no answer in time"));
  }

  /** A move ends with its reply, and a watch at `close`. */
  open(command: object): { inbox: Inbox; close: () => void } {
    const [id, inbox] = [++this.lastId, new Inbox("makeMove" in command)];
    this.inboxes.set(id, inbox);
    this.send({ id, ...command });
    return { inbox, close: () => this.forget(id, true) };
  }

  /** Fails the open commands with the cause, or without one just ends them. */
  end(cause?: string): void {
    if (this.state === "ended") return;
    this.state = "ended";
    this.silence.stop();
    this.socket.close();
    for (const inbox of this.inboxes.values()) inbox.put(cause ? unreachable(this.http.url, cause) : undefined);
    this.inboxes.clear();
  }

  private send(command: object): void {
    if (this.state === "open") this.socket.send(JSON.stringify({ commands: [command] }));
    else this.unsent.push(command);
  }

  private forget(id: number, cancel: boolean): void {
    if (!this.inboxes.delete(id)) return;
    if (!this.inboxes.size) this.end();
    else if (cancel) this.send({ cancel: id });
  }

  private hear(text: string): void {
    if (this.state === "ended") return;
    let replies: Reply[];
    try {
      replies = [...JSON.parse(text).replies];
    } catch {
      return this.end("a WebSocket message without replies");
    }
    this.silence.restart(SILENCE_MS);
    this.state = "open";
    for (const command of this.unsent.splice(0)) this.send(command);
    for (const reply of replies) this.deliver(reply);
  }

  private deliver(reply: Reply): void {
    const inbox = this.inboxes.get(reply.id);
    if (!inbox) return;
    inbox.put(reply);
    if (reply.error || inbox.wantsOne) {
      this.forget(reply.id, false);
    } else if (inbox.unread.length >= MOST_UNREAD) {
      inbox.put(undefined);
      this.forget(reply.id, true);
    }
  }
}

/** Single attempts at commands. Retries and resumption are the callers', as for HTTP. */
export class PlaySocket {
  private connection?: Connection;
  private blockedUntil = 0;

  constructor(private readonly http: Http) {}

  get isOpen(): boolean {
    return this.connection?.state === "open";
  }

  /** A WebSocket would bypass the app's own `fetch` and headers, which a proxy on the way may require. */
  get isWorthTrying(): boolean {
    const { fetch, headers = {} } = this.http.options;
    const needsHttp = fetch || Object.keys(headers).some((name) => name.toLowerCase() !== PLAYER_HEADER);
    return typeof WebSocket === "function" && !needsHttp && (this.isOpen || Date.now() >= this.blockedUntil);
  }

  /** Another transport got through where this did not, so the next watches need not wait for it to fail. */
  noteBlocked(): void {
    this.blockedUntil = Date.now() + BLOCKED_FOR_MS;
  }

  /** The view that answers a move. */
  async once<T>(command: Command): Promise<T> {
    const watchdog = new Watchdog(this.http.timeoutMs);
    try {
      const whole = await this.signed(command, watchdog);
      const connection = this.connected();
      // A socket that a phone's sleep has cut looks open until its heartbeats are missed. This finds it out sooner.
      const timedOut = () => connection.end("no answer in time");
      watchdog.signal.addEventListener("abort", timedOut);
      const taken = connection.open(whole).inbox.take();
      const reply = await taken.finally(() => watchdog.signal.removeEventListener("abort", timedOut));
      if (!reply) throw unreachable(this.http.url, "the gateway shut down");
      if (reply.error) throw new CardtableError(reply.error);
      return reply.view as T;
    } finally {
      watchdog.stop();
    }
  }

  /** A watch's views or notices. Like an event stream, one that has begun just ends: the next gets the cause. */
  async *stream<T>(command: Command, onOpen: () => void, signal?: AbortSignal): AsyncGenerator<T> {
    const watchdog = new Watchdog(this.http.timeoutMs, signal);
    try {
      const whole = await this.signed(command, watchdog);
      const { inbox, close } = this.connected().open(whole);
      watchdog.signal.addEventListener("abort", () => {
        inbox.put(unreachable(this.http.url, "no answer in time"));
        close();
      });
      let reply = await inbox.take().catch((cause) => Promise.reject(new CannotStream(cause)));
      if (reply?.error) throw new CardtableError(reply.error);
      watchdog.pause();
      for (; reply && !reply.error; reply = await inbox.take()) {
        onOpen();
        yield (reply.view ?? reply.notice) as T;
      }
    } finally {
      watchdog.stop();
    }
  }

  private async signed(command: Command, watchdog: Watchdog): Promise<object> {
    const { language, headers = {} } = this.http.options;
    const player = Object.entries(headers).find(([name]) => name.toLowerCase() === PLAYER_HEADER)?.[1];
    const token = await this.http.bearer(watchdog);
    if (watchdog.signal.aborted) throw unreachable(this.http.url, "no answer in time");
    return { token, player, language, ...command };
  }

  private connected(): Connection {
    try {
      if (!this.connection || this.connection.state === "ended") this.connection = new Connection(this.http);
      return this.connection;
    } catch (cause) {
      throw new CannotStream(cause); // there is no WebSocket here, or the page's policy forbids one
    }
  }
}
