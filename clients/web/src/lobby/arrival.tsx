// Who has come to a table: which of a shared device's players, or somebody with no seat, and why.
import type { View } from "@cardtable/client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { PlayerChoice } from "../player/players";
import { links } from "../route";
import { justChosen, me, myId, otherPlayers, playAs } from "../service";
import { recall, remember } from "../storage";
import { Bar } from "../ui/page";

/** The other players of this device who have a seat at the table. */
function alsoSeated({ seats }: View) {
  return otherPlayers().filter((player) => seats.some(({ playerId }) => playerId === player.playerId));
}

/**
 * Gives a function to call once the player has said who they are, for as long as that is in doubt: when an invitation
 * is opened by somebody who has a seat already, or a table at which several of the device's players sit.
 */
export function useDoubt(view: View | undefined, invite: string): (() => void) | undefined {
  const seated = view?.seat !== undefined && !view.result;
  const shared = useMemo(() => seated && alsoSeated(view).length > 0 && !justChosen(), [!view]);
  const invitedAgain = useMemo(() => seated && !!invite && !justChosen(), [!view, invite]);
  const [sure, setSure] = useState(false);
  const inDoubt = invitedAgain || (shared && !sure);
  // A seated player's address needs no invite code, and without it a reload is not taken for a second person.
  const dropInvite = () => location.replace(links.table(view!.tableId));
  useEffect(() => void (invite && seated && !inDoubt && dropInvite()), [invite, seated]);
  return inDoubt ? () => (setSure(true), dropInvite()) : undefined;
}

export function WhoAreYou({ title, onSure }: { title: string; onSure(): void }) {
  return (
    <>
      <Bar title={title} />
      <main class="narrow">
        <section class="sheet">
          <h2>{t("whoAreYou")}</h2>
          <button class="primary" onClick={onSure}>
            {t("iAm", { name: me()?.displayName })}
          </button>
          <PlayerChoice />
        </section>
      </main>
    </>
  );
}

/** Notes the seat that the player waits in, or that they gave it up. The service does not say why a seat is gone. */
export function noteSeat(tableId: string | undefined): void {
  remember("waitingAt", tableId && myId() + tableId);
}

export function lostSeat({ tableId, seat }: View): boolean {
  return seat === undefined && recall("waitingAt") === myId() + tableId;
}

function whyNoSeat(view: View, invite: string) {
  if (lostSeat(view)) return view.public ? "seatLapsed" : "removed";
  if (!invite) return "seatIsElsewhere";
  return view.status === "STATUS_WAITING" ? "tableIsFull" : "tooLate";
}

/** Tells somebody without a seat why that is. */
export function WhyWatching({ view, invite }: { view: View; invite: string }) {
  const seated = alsoSeated(view);
  return (
    <div class="why-watching" role="status">
      <p>
        {t("spectating")} {!seated.length && t(whyNoSeat(view, invite))}
      </p>
      {seated.map((player) => (
        <button onClick={() => playAs(player)}>{t("iAm", { name: player.displayName })}</button>
      ))}
    </div>
  );
}
