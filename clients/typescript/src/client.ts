import { CardtableError } from "./errors.js";
import { type Call, type ClientOptions, Http } from "./http.js";
import type * as api from "./schema.js";
import { Watchdog } from "./timing.js";
import { reconnecting, sameVersion, type StreamOptions, type WatchOptions, watchTable } from "./watch.js";

/** A message as a request takes it: any field may be left out. */
export type Input<T> = T extends (infer Item)[]
  ? Input<Item>[]
  : T extends object
    ? { [Field in keyof T]?: Input<T[Field]> }
    : T;

/** A request whose table is named by the method's first argument. */
type ForTable<Request> = Omit<Input<Request>, "tableId">;

/** A move's text such as `play 7H`, one of a view's `legalMoves`, a hint, or `{ action }`. */
export type Move = string | { text: string } | { action: Input<api.Action> };

/** Picks a move for a view in which play waits for you, or nothing to wait for the next view. */
export type Chooser = (view: api.View) => Move | undefined | Promise<Move | undefined>;

const CONFLICT = 409;
/** How long a watch may trail a move's reply, before `play` asks if a failover undid the move. */
const LONGEST_LAG_MS = 2000;

/** Unique rather than secret, since ids belong to one player. `crypto.randomUUID` is missing on plain HTTP. */
function newRequestId(): string {
  return [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36).replace("0.", "")).join("");
}

function tablePath(tableId: string, rest = ""): string {
  return `/v1/tables/${encodeURIComponent(tableId)}${rest}`;
}

function playerPath(playerId: string, rest = ""): string {
  return `/v1/players/${encodeURIComponent(playerId)}${rest}`;
}

/** Play is waiting for the viewer, who therefore has a move that is not optional. */
export function isMyTurn(view: api.View): boolean {
  return view.seat !== undefined && view.waitingFor.includes(view.seat);
}

/** Quick match has given the viewer a seat at `nextTableId` instead. */
function wasMoved(view: api.View): boolean {
  return view.rated && view.round === 0 && view.seat === undefined && view.nextTableId !== "";
}

/** One player's connection to a Cardtable gateway. Calls are retried while the service is away, and apply once. */
export class Cardtable {
  /** May be changed at any time, for example to switch `language`. `createPlayer` sets `token`. */
  readonly options: ClientOptions;
  private readonly http: Http;
  /** One for each open `watch`. `moved` gives the version that this client's moves at that table have led to. */
  private readonly watches = new Set<{ tableId: string; moved: Promise<number> }>();

  /** @param url The gateway, such as `http://localhost:8080`. In a page that the gateway serves, "" will do. */
  constructor(url: string, options: ClientOptions = {}) {
    const address = /^(https?:\/\/|\/|$)/i.test(url) ? url : `http://${url}`;
    this.options = { ...options };
    this.http = new Http(address.replace(/\/+$/, ""), this.options);
  }

  /** Makes a guest, and acts as that guest from now on. Keep the token to come back later. */
  async createPlayer(displayName?: string): Promise<api.Player> {
    const anonymous = new Http(this.http.url, { ...this.options, token: undefined });
    return this.become(await anonymous.retrying({ method: "POST", path: "/v1/players", fields: { displayName } }));
  }

  /** Gets the same guest a fresh token, and perhaps a new name. */
  async renewToken(displayName?: string): Promise<api.Player> {
    return this.become(await this.post("/v1/players/me/token", { displayName }));
  }

  /** A ticket for an EventSource of your own. `watch` needs none. */
  createTicket(): Promise<api.Ticket> {
    return this.post("/v1/tickets");
  }

  async listGames(): Promise<api.Game[]> {
    return (await this.worded<api.ListGamesResponse>("GET", "/v1/games")).games;
  }

  getGame(game: string): Promise<api.Game> {
    return this.worded("GET", `/v1/games/${encodeURIComponent(game)}`);
  }

  createTable(request: Input<api.CreateTableRequest> & { game: string }): Promise<api.View> {
    return this.postOnce("/v1/tables", request);
  }

  /** One page of the public tables with a free seat, or with `mine` of your own. */
  listTables(request: Input<api.ListTablesRequest> = {}): Promise<api.ListTablesResponse> {
    return this.get("/v1/tables", request);
  }

  /** Joins a fitting public table, or makes one. */
  findTable(request: Input<api.FindTableRequest> & { game: string }): Promise<api.View> {
    return this.postOnce("/v1/matches", request);
  }

  joinTable(tableId: string, request: ForTable<api.JoinTableRequest> = {}): Promise<api.View> {
    return this.worded("POST", tablePath(tableId, "/seats"), request);
  }

  leaveTable(tableId: string, seat: number): Promise<api.View> {
    return this.worded("DELETE", tablePath(tableId, `/seats/${seat}`));
  }

  startTable(tableId: string, request: ForTable<api.StartTableRequest> = {}): Promise<api.View> {
    return this.unlessDone("ALREADY_STARTED", tableId, this.worded("POST", tablePath(tableId, "/start"), request));
  }

  endTable(tableId: string): Promise<api.View> {
    return this.unlessDone("ALREADY_FINISHED", tableId, this.worded("POST", tablePath(tableId, "/end")));
  }

  rematch(tableId: string): Promise<api.View> {
    return this.worded("POST", tablePath(tableId, "/rematch"));
  }

  /** Sends `{ emote }`, or at a table that allows it `{ text }`. */
  sendMessage(tableId: string, request: ForTable<api.SendMessageRequest>): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/messages"), request);
  }

  /** The table now, or with `at` as it was. To wait for a change, use `watch`. */
  getView(tableId: string, request: { at?: number } = {}): Promise<api.View> {
    return this.worded("GET", tablePath(tableId), request);
  }

  /**
   * Makes a move. Given a view instead of a table's id, it sends that view's `prompt` along, so that the move is
   * refused if you have been asked something else since.
   */
  makeMove(
    table: string | Pick<api.View, "tableId" | "prompt">,
    move: Move,
    guards: Omit<ForTable<api.MakeMoveRequest>, "text" | "action"> = {},
  ): Promise<api.View> {
    const { tableId, prompt } = typeof table === "string" ? { tableId: table, prompt: undefined } : table;
    const what = typeof move === "string" ? { text: move } : "text" in move ? { text: move.text } : move;
    const reply = this.postOnce(tablePath(tableId, "/moves"), { ...what, prompt, ...guards });
    for (const watch of this.watches) {
      const before = watch.moved;
      if (watch.tableId === tableId) watch.moved = reply.then(({ version }) => version).catch(() => before);
    }
    return reply;
  }

  getHint(tableId: string): Promise<api.Hint> {
    return this.worded("GET", tablePath(tableId, "/hint"));
  }

  getRecord(tableId: string): Promise<api.GameRecord> {
    return this.get(tablePath(tableId, "/record"));
  }

  /** A player's name, and for each game their totals and rating. */
  getPlayer(playerId = "me"): Promise<api.Profile> {
    return this.get(playerPath(playerId));
  }

  /** One page of a player's results, newest first. */
  listResults({ playerId = "me", ...page }: Input<api.ListResultsRequest> = {}): Promise<api.ListResultsResponse> {
    return this.get(playerPath(playerId, "/results"), page);
  }

  getLeaderboard(game: string, request: Omit<Input<api.GetLeaderboardRequest>, "game"> = {}): Promise<api.Leaderboard> {
    return this.get(`/v1/leaderboards/${encodeURIComponent(game)}`, request);
  }

  /** The table's history as you saw it, through all pages. */
  async *events(tableId: string, request: ForTable<api.ListEventsRequest> = {}): AsyncGenerator<api.TableEvent> {
    const path = tablePath(tableId, "/events");
    let { pageToken } = request;
    do {
      const page = await this.worded<api.ListEventsResponse>("GET", path, { ...request, pageToken });
      yield* page.events;
      pageToken = page.nextPageToken;
    } while (pageToken);
  }

  /**
   * The present view and then each new one, resuming after any outage. It goes on after the game, for a rematch.
   *
   * A change of presence or messages brings the same version again. Once this client has made a move, it leaves that
   * to the next version, so that a loop which answers every view makes each move once.
   */
  async *watch(tableId: string, options: WatchOptions = {}): AsyncGenerator<api.View> {
    const watch = { tableId, moved: Promise.resolve(0) };
    this.watches.add(watch);
    try {
      let last: api.View | undefined;
      for await (const view of watchTable(this.http, tablePath(tableId), { ...options, presence: true })) {
        if (view.reset) watch.moved = Promise.resolve(0);
        if (sameVersion(view, last) && (await watch.moved) > view.version) continue;
        yield (last = view);
      }
    } finally {
      this.watches.delete(watch);
    }
  }

  /**
   * News of all your tables. It needs a `fetch` that can stream. After an outage it repeats "your turn", and tells of
   * the games that ended meanwhile. So it does from the start, given the `cursor` of an earlier notice.
   */
  async *notices(options: StreamOptions & { cursor?: string } = {}): AsyncGenerator<api.Notice> {
    const call = { method: "GET", path: "/v1/players/me/updates", signal: options.signal } as const;
    let { cursor } = options;
    const connect = (onOpen: () => void) => this.http.stream<api.Notice>({ ...call, fields: { cursor } }, onOpen);
    for await (const notice of reconnecting(connect, options)) {
      cursor = notice.cursor || cursor;
      if (notice.kind !== "NOTICE_KIND_HEARTBEAT") yield notice;
    }
  }

  /**
   * Plays your seat to the end of the game, and returns the last view. A move that lost a race is chosen anew. A rated
   * seeker who is moved to another table plays there.
   */
  async play(tableId: string, choose: Chooser, options: StreamOptions = {}): Promise<api.View> {
    let moved: api.View | undefined;
    while (!options.signal?.aborted) {
      // A watch can't tell of the rollback of a move that it never saw. One that starts from that move's reply can.
      const lag = new Watchdog(LONGEST_LAG_MS, options.signal);
      lag.pause();
      try {
        const watching = { ...options, after: moved, signal: lag.signal, presence: false };
        for await (const view of watchTable(this.http, tablePath(tableId), watching)) {
          if (wasMoved(view)) return this.play(view.nextTableId, choose, options);
          if (view.status === "STATUS_FINISHED") return view;
          if (moved && view.version < moved.version && !view.reset) continue;
          lag.pause();
          moved = isMyTurn(view) ? await this.tryMove(view, await choose(view)) : undefined;
          if (moved) lag.restart();
        }
      } finally {
        lag.stop();
      }
    }
    throw options.signal?.reason ?? new Error("Play was aborted.");
  }

  /** The reply, or nothing if no move was chosen or the table has moved on. */
  private async tryMove(view: api.View, move: Move | undefined): Promise<api.View | undefined> {
    try {
      return move === undefined ? undefined : await this.makeMove(view, move);
    } catch (error) {
      if (error instanceof CardtableError && error.code === CONFLICT) return undefined;
      throw error;
    }
  }

  /** For a call without a request id, which is refused with `reason` when its first attempt had worked. */
  private async unlessDone(reason: string, tableId: string, call: Promise<api.View>): Promise<api.View> {
    try {
      return await call;
    } catch (error) {
      if (error instanceof CardtableError && error.afterLostReply && error.reason === reason)
        return this.getView(tableId);
      throw error;
    }
  }

  private become(player: api.Player): api.Player {
    this.options.token = player.token;
    return player;
  }

  private get<T>(path: string, fields?: object): Promise<T> {
    return this.http.retrying({ method: "GET", path, fields });
  }

  private post<T>(path: string, fields?: object): Promise<T> {
    return this.http.retrying({ method: "POST", path, fields });
  }

  /** A call whose reply can have texts. */
  private worded<T>(method: Call["method"], path: string, fields?: object): Promise<T> {
    return this.http.retrying({ method, path, fields, takesTexts: true });
  }

  /** Every attempt carries the same request id, so the service acts once. */
  private postOnce<Fields extends { requestId?: string }>(path: string, fields: Fields): Promise<api.View> {
    return this.worded("POST", path, { ...fields, requestId: fields.requestId || newRequestId() });
  }
}
