import type { Game, Seat, View } from "@cardtable/client";
import { t } from "../i18n/interface";
import { go, links } from "../route";
import { client, entropy, myId, signInIfRenamed } from "../service";
import { Avatar } from "../ui/avatar";
import { NameField } from "../ui/fields";
import { useRequest } from "../ui/hooks";
import { IconButton } from "../ui/icons";
import { Bar } from "../ui/page";
import { RulesInForce } from "./house-rules";
import { ShareLink } from "./invite";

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
        <p role="status">{view.headline}</p>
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
  const { tableId } = view;
  const inviteCode = view.inviteCode || invite;
  const hosting = view.hostId === myId();
  const seated = view.seat !== undefined;
  const maySit = !view.rated && (view.public || hosting || seated || !!inviteCode);
  const free = view.seats.filter(({ state }) => state === "SEAT_STATE_EMPTY").length;
  const sit = (seat: number) =>
    run(async () => {
      await signInIfRenamed();
      await client.joinTable(tableId, { inviteCode, seat, entropy: seated ? "" : entropy() });
    });
  const leave = () => run(() => client.leaveTable(tableId, view.seat!).then(() => go(links.home)));
  return (
    <>
      <Bar title={game.name} />
      <main class="narrow">
        <section class="sheet">
          <h2>{t(seated || !maySit || !free ? "whoPlays" : "pickSeat")}</h2>
          {!seated && maySit && free > 0 && <NameField />}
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
                      <button class={seated ? "" : "primary"} disabled={busy} onClick={() => sit(number)}>
                        {t("sitHere")}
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
              <button
                class="primary"
                disabled={busy}
                onClick={() => run(() => client.startTable(tableId, { entropy: entropy() }))}
              >
                {t("start")}
              </button>
            )}
          </div>
        </section>
        {maySit && free > 0 && (
          <section class="sheet">
            <h2>{t("invite")}</h2>
            <ShareLink label={t("inviteLink")} link={links.table(tableId, inviteCode)} />
          </section>
        )}
        <section class="sheet">
          <h2>{t("houseRules")}</h2>
          <RulesInForce game={game} options={view.options} />
        </section>
      </main>
    </>
  );
}
