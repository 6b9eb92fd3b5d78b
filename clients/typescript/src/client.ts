import { type Input, tablePath, withRequestId } from "./calls.js";
import { CardtableError } from "./errors.js";
import { Http } from "./http.js";
import { watchPlayer } from "./notices.js";
import { PlayerCalls } from "./players.js";
import type * as api from "./schema.js";
import { Watchdog } from "./timing.js";
import { sameVersion, type StreamOptions, type WatchOptions, watchTable } from "./watch.js";

/** A request whose table is named by the method's first argument. */
type ForTable<Request> = Omit<Input<Request>, "tableId">;

/** A move's text such as `play 7H`, one of a view's `legalMoves`, a hint, or `{ action }`. */
export type Move = string | { text: string } | { action: Input<api.Action> };

/** Picks a move for a view in which play waits for you, or nothing to wait for the next view. */
export type Chooser = (view: api.View) => Move | undefined | Promise<Move | undefined>;

const CONFLICT = 409;
/** How long a watch may trail a move's reply, before `play` asks if a failover undid the move. */
const LONGEST_LAG_MS = 2000;

/** Play is waiting for the viewer, who therefore has a move that is not optional. */
export function isMyTurn(view: api.View): boolean {
  return view.seat !== undefined && view.waitingFor.includes(view.seat);
}

/** Quick match has given the viewer a seat at `nextTableId` instead. */
export function wasMoved(view: api.View): boolean {
  return view.rated && view.round === 0 && view.seat === undefined && view.nextTableId !== "";
}

/** One player's connection to a Cardtable gateway. Calls are retried while the service is away, and apply once. */
export class Cardtable extends PlayerCalls {
  /** One for each open `watch`. `moved` gives the version that this client's moves at that table have led to. */
  private readonly watches = new Set<{ tableId: string; moved: Promise<number> }>();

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

  /** Takes a seat, accepts one that is `unconfirmed`, or comes back after leaving or being away. */
  joinTable(tableId: string, request: ForTable<api.JoinTableRequest> = {}): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/seats"), request);
  }

  /** Leaves a seat, declines one that is `unconfirmed`, or as the host clears one. */
  leaveTable(tableId: string, seat: number, request: { requestId?: string } = {}): Promise<api.View> {
    return this.worded("DELETE", tablePath(tableId, `/seats/${seat}`), withRequestId(request));
  }

  /** For a backend: gives a seat to `{ playerId }`, or to a bot of `{ botLevel }`. */
  substitute(tableId: string, seat: number, request: Omit<ForTable<api.SubstituteRequest>, "seat">): Promise<api.View> {
    return this.postOnce(tablePath(tableId, `/seats/${seat}/substitute`), request);
  }

  startTable(tableId: string, request: ForTable<api.StartTableRequest> = {}): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/start"), request);
  }

  endTable(tableId: string, request: ForTable<api.EndTableRequest> = {}): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/end"), request);
  }

  pauseTable(tableId: string, request: ForTable<api.PauseTableRequest> = {}): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/pause"), request);
  }

  resumeTable(tableId: string, request: ForTable<api.ResumeTableRequest> = {}): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/resume"), request);
  }

  setTimer(tableId: string, request: ForTable<api.SetTimerRequest> & { turnTimeout: string }): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/timer"), request);
  }

  resign(tableId: string, request: ForTable<api.ResignRequest> = {}): Promise<api.View> {
    return this.postOnce(tablePath(tableId, "/resign"), request);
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
    const fields = withRequestId({ ...what, prompt, ...guards });
    const reply = this.http.retrying<api.View>({
      method: "POST",
      path: tablePath(tableId, "/moves"),
      fields,
      takesTexts: true,
      command: { makeMove: { tableId, texts: this.options.texts, ...fields } },
    });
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
      for await (const view of watchTable(this.http, tableId, { ...options, presence: true })) {
        if (view.reset) watch.moved = Promise.resolve(0);
        if (sameVersion(view, last) && (await watch.moved) > view.version) continue;
        yield (last = view);
      }
    } finally {
      this.watches.delete(watch);
    }
  }

  /**
   * News of all your tables. After an outage it repeats "your turn", and tells of the games that ended meanwhile.
   * So it does from the start, given the `cursor` of an earlier notice.
   */
  notices(options: StreamOptions & { cursor?: string } = {}): AsyncGenerator<api.Notice> {
    return watchPlayer(this.http, options);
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
        for await (const view of watchTable(this.http, tableId, watching)) {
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
      if (!(error instanceof CardtableError)) throw error;
      if (error.code === CONFLICT) return undefined;
      // A move out of turn, such as a catch, leaves the prompt as it is, and may still rule out the chosen move.
      if (error.status === "FAILED_PRECONDITION" && (await this.getView(view.tableId)).stamp !== view.stamp) {
        return undefined;
      }
      throw error;
    }
  }

  private become(player: api.Player): api.Player {
    this.options.token = player.token;
    return player;
  }

  private postOnce<Fields extends { requestId?: string }>(path: string, fields: Fields): Promise<api.View> {
    return this.worded("POST", path, withRequestId(fields));
  }
}
