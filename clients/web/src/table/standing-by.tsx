// What a player can do about the seat or the table itself, when that comes before playing a card.
import type { View } from "@cardtable/client";
import { t } from "../i18n/interface";
import { go, links } from "../route";
import { client, myId } from "../service";
import { useRequest } from "../ui/hooks";

/** The seat that this player left in play, and may have back. */
export function hasLeft(view: View): boolean {
  return view.seats.some(({ playerId, state }) => playerId === myId() && state === "SEAT_STATE_LEFT");
}

export function mayPause(view: View): boolean {
  return view.hostId === myId() && !view.public && !view.rated;
}

export function StandingBy({ view }: { view: View }) {
  const [busy, run] = useRequest();
  const { tableId, seat = -1, paused } = view;
  const { away, unconfirmed } = view.seats[seat] ?? {};
  const button = (label: Parameters<typeof t>[0], request: () => Promise<unknown>, primary = true) => (
    <button key={label} class={primary ? "primary" : ""} disabled={busy} onClick={() => run(request)}>
      {t(label)}
    </button>
  );
  const join = () => client.joinTable(tableId);
  return (
    <div class="standing-by">
      {unconfirmed && <p>{t("seatKept")}</p>}
      {unconfirmed && button("accept", join)}
      {unconfirmed && button("decline", () => client.leaveTable(tableId, seat).then(() => go(links.home)), false)}
      {away && button("iAmBack", join)}
      {hasLeft(view) && button("sitAgain", join)}
      {paused && mayPause(view) && button("resume", () => client.resumeTable(tableId))}
    </div>
  );
}
