// Pages are told apart by the address's fragment, which also keeps invite codes out of servers' logs.
export type Route =
  | { page: "home" }
  | { page: "new"; game: string }
  | { page: "table"; tableId: string; invite: string }
  | { page: "replay"; tableId: string };

export const links = {
  home: "#/",
  newTable: (game: string) => `#/new/${game}`,
  table: (tableId: string, invite = "") => `#/table/${tableId}${invite && `/${invite}`}`,
  replay: (tableId: string) => `#/replay/${tableId}`,
};

export function parseRoute(fragment: string): Route {
  const [, page, id, invite = ""] = fragment.split("/");
  if (page === "new" && id) return { page, game: id };
  if (page === "table" && id) return { page, tableId: id, invite };
  if (page === "replay" && id) return { page, tableId: id };
  return { page: "home" };
}

export function go(link: string): void {
  location.hash = link;
}
