import type { Result, View } from "@cardtable/client";
import { t } from "../i18n/interface";
import { go, links } from "../route";
import { client, myId } from "../service";
import { useRequest } from "../ui/hooks";
import { Icon } from "../ui/icons";

/** How the game ended, and what to do next. */
export function Outcome({ view, result }: { view: View; result: Result }) {
  const [busy, run] = useRequest();
  const member = view.seat !== undefined || view.hostId === myId();
  const won = result.winners.includes(view.seat ?? -1);
  const scored = result.ranking.some(({ score }) => score);
  const rematch = () => run(async () => go(links.table((await client.rematch(view.tableId)).tableId)));
  return (
    <section class="outcome sheet" aria-label={t("result")}>
      <h2 aria-live="polite">
        {won && <Icon name="cup" />} {t(won ? "youWin" : "gameOver")}
      </h2>
      <p class="note">{view.headline}</p>
      {result.reason !== "END_REASON_ABANDONED" && (
        <ol tabIndex={0} aria-label={t("result")}>
          {result.ranking.map(({ seat = 0, rank, score }) => (
            <li class={seat === view.seat ? "me" : ""}>
              <span>{rank}.</span> <bdi>{view.seats[seat]?.displayName}</bdi> {scored && <b>{score}</b>}
            </li>
          ))}
        </ol>
      )}
      <div class="buttons">
        {member
          ? (view.nextTableId || !view.noRematch) && (
              <button class="primary" disabled={busy} onClick={rematch}>
                {t(view.nextTableId ? "joinRematch" : "rematch")}
              </button>
            )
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
