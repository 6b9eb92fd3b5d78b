import { Calls, type Input, withRequestId } from "./calls.js";
import { CardtableError } from "./errors.js";
import type * as api from "./schema.js";

/** A request whose player is named by the method's first argument. */
type ForPlayer<Request> = Omit<Input<Request>, "playerId">;

function playerPath(playerId: string, rest = ""): string {
  return `/v1/players/${encodeURIComponent(playerId)}${rest}`;
}

/** The methods of `Cardtable` that concern a player beyond any one table, and those that take a backend key. */
export abstract class PlayerCalls extends Calls {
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

  /** As a signed-in user, takes over a guest's seats, results and ratings. */
  linkGuest(request: Input<api.LinkGuestRequest>): Promise<api.Profile> {
    return this.post("/v1/players/me/link", request);
  }

  /** All that is stored about a player, with its pages joined. */
  async exportPlayer(playerId = "me"): Promise<api.PlayerExport> {
    const page = (pageToken?: string) => this.get<api.PlayerExport>(playerPath(playerId, "/export"), { pageToken });
    const whole = await page();
    while (whole.nextPageToken) {
      const { results, auditEntries, tables, nextPageToken } = await page(whole.nextPageToken);
      whole.results.push(...results);
      whole.auditEntries.push(...auditEntries);
      whole.tables.push(...tables);
      whole.nextPageToken = nextPageToken;
    }
    return whole;
  }

  /** Erases a player for good, and signs them out. */
  async erasePlayer(playerId: string): Promise<api.ErasePlayerResponse> {
    try {
      return await this.http.retrying({ method: "DELETE", path: playerPath(playerId) });
    } catch (error) {
      const byLostAttempt = error instanceof CardtableError && error.afterLostReply && error.reason === "SIGNED_OUT";
      if (byLostAttempt) return { done: false };
      throw error;
    }
  }

  /** For a backend: one page of the tables, private ones too, that pass every filter. */
  searchTables(request: Input<api.SearchTablesRequest> = {}): Promise<api.ListTablesResponse> {
    return this.get("/v1/admin/tables", request);
  }

  banPlayer(playerId: string, request: ForPlayer<api.BanPlayerRequest> = {}): Promise<api.Access> {
    return this.post(playerPath(playerId, "/ban"), withRequestId(request));
  }

  unbanPlayer(playerId: string, request: ForPlayer<api.UnbanPlayerRequest> = {}): Promise<api.Access> {
    return this.post(playerPath(playerId, "/unban"), withRequestId(request));
  }

  signOutPlayer(playerId: string, request: ForPlayer<api.SignOutPlayerRequest> = {}): Promise<api.Access> {
    return this.post(playerPath(playerId, "/sign-out"), withRequestId(request));
  }

  /** For a backend: whether a player is banned or was signed out. */
  getAccess(playerId: string): Promise<api.Access> {
    return this.get(playerPath(playerId, "/access"));
  }

  /** For a backend: one page of what operators have done, newest first. */
  listAuditEntries(request: Input<api.ListAuditEntriesRequest> = {}): Promise<api.ListAuditEntriesResponse> {
    return this.get("/v1/admin/audit-log", request);
  }
}
