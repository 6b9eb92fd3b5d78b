import type { Result, View } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { go, links } from "../route";
import { client, myId } from "../service";
import { useLoaded, useRequest } from "../ui/hooks";
import { Icon } from "../ui/icons";

/** Asks for a rematch, or answers somebody else's. The new table keeps a seat for each player until they answer. */
function Rematch({ view: { tableId, nextTableId } }: { view: View }) {
  const [busy, run] = useRequest();
  const [declined, setDeclined] = useState<View>();
  const { value: offered } = useLoaded(
    async () => (nextTableId ? client.getView(nextTableId) : undefined),
    [nextTableId],
  );
  const next = declined ?? offered;
  const accept = () => run(async () => go(links.table((await client.rematch(tableId)).tableId)));
  const decline = () => run(async () => setDeclined(await client.leaveTable(nextTableId, next!.seat!)));
  if (next?.result?.reason === "END_REASON_ABANDONED") return <p role="status">{t("rematchIsOff")}</p>;
  return (
    <>
      <button key={nextTableId} class="primary" disabled={busy} onClick={accept}>
        {t(nextTableId ? "joinRematch" : "rematch")}
      </button>
      {next?.seats[next.seat ?? -1]?.unconfirmed && !next.result && (
        <button disabled={busy} onClick={decline}>
          {t("decline")}
        </button>
      )}
    </>
  );
}

/** How the game ended, and what to do next. */
export function Outcome({ view, result }: { view: View; result: Result }) {
  // Whoever resigned or left has no `seat` any more, but may still play again.
  const member = view.seats.some(({ playerId }) => playerId === myId()) || view.hostId === myId();
  const won = result.winners.includes(view.seat ?? -1);
  const scored = result.ranking.some(({ score }) => score);
  return (
    <section class="outcome sheet" aria-label={t("result")}>
      <h2>
        {won && <Icon name="cup" />} {t(won ? "youWin" : "gameOver")}
      </h2>
      <div class="standings" role="group" aria-label={t("score")} tabIndex={0}>
        <p class="note">{view.headline}</p>
        {result.reason !== "END_REASON_ABANDONED" && (
          <ol>
            {result.ranking.map(({ seat = 0, rank, score }) => (
              <li class={seat === view.seat ? "me" : ""}>
                <span>{rank}.</span> <bdi>{view.seats[seat]?.displayName}</bdi> {scored && <b>{score}</b>}
              </li>
            ))}
          </ol>
        )}
      </div>
      <div class="buttons">
        {member
          ? (view.nextTableId || !view.noRematch) && <Rematch view={view} />
          : view.nextTableId && (
              <a class="button primary" href={links.table(view.nextTableId)}>
                {t("watchRematch")}
              </a>
            )}
        {view.round > 0 && !view.rulesChanged && (
          <a class="button" href={links.replay(view.tableId)}>
            {t("replay")}
          </a>
        )}
      </div>
    </section>
  );
}
