// Pages are told apart by the address's fragment, which also keeps invite codes and tokens out of servers' logs.
export type Route =
  | { page: "home" }
  | { page: "you" }
  | { page: "new" | "leaderboard"; game: string }
  | { page: "table"; tableId: string; invite: string }
  | { page: "replay"; tableId: string }
  | { page: "player"; token: string };

export const links = {
  home: "#/",
  you: "#/you",
  newTable: (game: string) => `#/new/${game}`,
  leaderboard: (game: string) => `#/leaderboard/${game}`,
  table: (tableId: string, invite = "") => `#/table/${tableId}${invite && `/${invite}`}`,
  replay: (tableId: string) => `#/replay/${tableId}`,
  player: (token: string) => `#/player/${token}`,
};

export function parseRoute(fragment: string): Route {
  const [, page, id, invite = ""] = fragment.split("/");
  if (page === "you") return { page };
  if ((page === "new" || page === "leaderboard") && id) return { page, game: id };
  if (page === "table" && id) return { page, tableId: id, invite };
  if (page === "replay" && id) return { page, tableId: id };
  if (page === "player" && id) return { page, token: id };
  return { page: "home" };
}

export function go(link: string): void {
  location.hash = link;
}
