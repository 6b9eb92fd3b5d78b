import type { Game, Seat, View } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { PlayerChoice } from "../player/players";
import { go, links } from "../route";
import { client, entropy, myId, signInIfRenamed } from "../service";
import { Avatar } from "../ui/avatar";
import { Dialog } from "../ui/dialog";
import { NameField } from "../ui/fields";
import { useRequest } from "../ui/hooks";
import { IconButton } from "../ui/icons";
import { Bar } from "../ui/page";
import { reportError } from "../ui/toast";
import { lostSeat, noteSeat, WhyWatching } from "./arrival";
import { Rules } from "./house-rules";
import { ShareLink } from "./invite";
import { Search } from "./search";

function roles(view: View, seat: Seat, number: number): string {
  const team = seat.team !== undefined && t("team", { number: seat.team + 1 });
  const host = seat.playerId && seat.playerId === view.hostId && t("host");
  return [number === view.seat && t("you"), host, seat.unconfirmed && t("invited"), team].filter(Boolean).join(" · ");
}

/** A table that ended before the deal has no cards to draw and nobody to rank. */
export function NeverStarted({ view, game }: { view: View; game: Game }) {
  return (
    <>
      <Bar title={game.name} />
      <main class="pending">
        <p role="status">{view.origin === "ORIGIN_MATCH" && lostSeat(view) ? t("seatLapsed") : view.headline}</p>
        <a class="button primary" href={links.newTable(game.id)}>
          {t("newTable")}
        </a>
      </main>
    </>
  );
}

/** A table before the start: take or change seats, and invite the others. */
export function WaitingRoom({ view, game, invite }: { view: View; game: Game; invite: string }) {
  const [busy, run] = useRequest();
  const [inviting, setInviting] = useState(false);
  const { tableId } = view;
  const inviteCode = view.inviteCode || invite;
  const hosting = view.hostId === myId();
  const seated = view.seat !== undefined;
  const removed = lostSeat(view) && !view.public;
  const maySit = !view.rated && !removed && (view.public || hosting || seated || !!inviteCode);
  const free = view.seats.filter(({ state }) => state === "SEAT_STATE_EMPTY").length;
  const alone = free > 0 && view.seats.every(({ playerId }) => !playerId || playerId === myId());
  useEffect(() => void (seated && noteSeat(tableId)), [seated]);
  const join = async (seat?: number) => {
    await signInIfRenamed();
    await client.joinTable(tableId, { inviteCode, seat, entropy: seated ? "" : entropy() });
  };
  const leave = () =>
    run(async () => {
      await client.leaveTable(tableId, view.seat!);
      noteSeat(undefined);
      go(links.home);
    });
  // Not through `run`: the tap that ends the typing may be on a button, which must not find itself disabled.
  const rename = () => void (seated && join().catch(reportError));
  const start = () =>
    run(async () => {
      if (seated) await join(); // under a name that was typed a moment ago
      await client.startTable(tableId, { entropy: entropy() });
    });
  if (seated && view.origin === "ORIGIN_MATCH") return <Search view={view} game={game} />;
  return (
    <>
      <Bar title={game.name} />
      <main class="narrow">
        <section class="sheet">
          <h2>{t(seated || !maySit || !free ? "whoPlays" : "pickSeat")}</h2>
          {!seated && (!maySit || !free || lostSeat(view)) && !hosting && <WhyWatching view={view} invite={invite} />}
          {(seated || (maySit && free > 0)) && <NameField onDone={rename} />}
          {maySit && (seated || hosting) && (
            <button class={alone ? "primary" : ""} disabled={!free} onClick={() => setInviting(true)}>
              {t("invite")}
            </button>
          )}
          <ol class="seat-list">
            {view.seats.map((seat, number) => (
              <li>
                <Avatar seat={seat} number={number} />
                <span class="who">
                  <bdi>{seat.displayName || t("freeSeat")}</bdi>
                  <small>{roles(view, seat, number)}</small>
                </span>
                {seat.state === "SEAT_STATE_EMPTY"
                  ? maySit && (
                      <button class={seated ? "" : "primary"} disabled={busy} onClick={() => run(() => join(number))}>
                        {t(seated ? "moveHere" : "sitHere")}
                      </button>
                    )
                  : hosting &&
                    number !== view.seat && (
                      <IconButton
                        icon="close"
                        label={t("remove", { name: seat.displayName })}
                        onClick={() => run(() => client.leaveTable(tableId, number))}
                      />
                    )}
              </li>
            ))}
          </ol>
          <p class="note" role="status">
            {hosting && free
              ? t("botsFill")
              : !hosting && t(view.startMode === "START_MODE_HOST" ? "waitingForHost" : "waitingForPlayers")}
          </p>
          <div class="buttons">
            {seated && <button onClick={leave}>{t("leave")}</button>}
            {hosting && (
              <button class={alone ? "" : "primary"} disabled={busy} onClick={start}>
                {t("start")}
              </button>
            )}
          </div>
          {maySit && free > 0 && (
            <details>
              <summary>{t("someoneElse")}</summary>
              <PlayerChoice onChoose={() => location.replace(links.table(tableId, inviteCode))} />
            </details>
          )}
        </section>
        <Rules game={game} options={view.options} />
      </main>
      {inviting && (
        <Dialog title={t("invite")} onClose={() => setInviting(false)}>
          <ShareLink label={t("inviteLink")} link={links.table(tableId, inviteCode)} />
        </Dialog>
      )}
    </>
  );
}
