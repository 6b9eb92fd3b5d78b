// The player's own page: who they are, what they have played, and their data.
import type { Game, PlayerResult } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { relativeTime } from "../i18n/time";
import { ShareLink } from "../lobby/invite";
import { go, links } from "../route";
import { addPlayer, client, me, myId, myToken, signInIfRenamed } from "../service";
import { saveJson } from "../ui/copy";
import { Confirm, Dialog } from "../ui/dialog";
import { NameField } from "../ui/fields";
import { useLoaded, useRequest } from "../ui/hooks";
import { Bar } from "../ui/page";
import { reportError, toast } from "../ui/toast";
import { shownRating } from "./leaderboard";
import { usePages } from "./pages";
import { PlayerChoice } from "./players";

function outcome({ reason, won, rank, seats }: PlayerResult): string {
  if (reason === "END_REASON_ABANDONED") return t("abandoned");
  if (won) return t("won");
  return seats.length > 1 ? t("placeOf", { rank, seats: seats.length }) : t("notWon");
}

function opponents({ seats, seat }: PlayerResult): string[] {
  return seats.flatMap(({ displayName }, number) => (number !== seat && displayName) || []);
}

function Results({ games }: { games: Game[] }) {
  const nameOf = (game: string) => games.find(({ id }) => id === game)?.name ?? game;
  const totals = useLoaded(() => client.getPlayer(), []).value?.games ?? [];
  const [results, end] = usePages(async (pageToken) => {
    const { results, nextPageToken } = await client.listResults({ pageToken });
    return { rows: results, next: nextPageToken };
  }, t("noResults"));
  return (
    <section class="sheet">
      <h2>{t("yourResults")}</h2>
      <ul class="rows totals">
        {totals.map(({ game, played, won, rating }) => (
          <li>
            <span class="who">
              <strong>{nameOf(game)}</strong>
              <small>{t("wonOf", { won, played })}</small>
            </span>
            {rating && <a href={links.leaderboard(game)}>{t("rating", { value: shownRating(rating) })}</a>}
          </li>
        ))}
      </ul>
      {results.length > 0 && <h3>{t("finishedTables")}</h3>}
      <ol class="rows results">
        {results.map((result) => (
          <li>
            <span class="who">
              {nameOf(result.game)}
              <small>{[relativeTime(result.endTime!), ...opponents(result)].join(" · ")}</small>
            </span>
            <span class={result.won ? "tag gold" : "tag"}>{outcome(result)}</span>
            {result.rating && <b>{result.ratingChange < 0 ? `−${-result.ratingChange}` : `+${result.ratingChange}`}</b>}
          </li>
        ))}
      </ol>
      {end}
    </section>
  );
}

async function erase(): Promise<void> {
  await client.erasePlayer(myId()!);
  await addPlayer("", { forgetting: true });
  go(links.home);
  toast(t("erased"));
}

export function You({ games }: { games: Game[] }) {
  const [dialog, setDialog] = useState<"link" | "erase">();
  const [busy, run] = useRequest();
  const close = () => setDialog(undefined);
  const save = () => run(async () => saveJson("cardtable-data.json", await client.exportPlayer()));
  return (
    <>
      <Bar title={t("aboutYou")} />
      <main class="narrow">
        <section class="sheet">
          <NameField onDone={() => signInIfRenamed().catch(reportError)} />
          <p class="note">{t("keptHere")}</p>
          <button onClick={() => setDialog("link")}>{t("ownLink")}</button>
          <details>
            <summary>{t("someoneElse")}</summary>
            <PlayerChoice onChoose={() => go(links.home)} />
          </details>
        </section>
        <Results games={games} />
        <section class="sheet">
          <h2>{t("yourData")}</h2>
          <div class="buttons">
            <button disabled={busy} onClick={save}>
              {t("exportData")}
            </button>
            <button disabled={busy} onClick={() => setDialog("erase")}>
              {t("eraseData")}
            </button>
          </div>
        </section>
      </main>
      {dialog === "link" && (
        <Dialog title={t("ownLink")} onClose={close}>
          <p>{t("ownLinkNote", { when: relativeTime(me()!.expireTime!) })}</p>
          <ShareLink label={t("ownLink")} link={links.player(myToken())} />
        </Dialog>
      )}
      {dialog === "erase" && (
        <Confirm question={t("eraseWarning")} action={t("eraseData")} onConfirm={() => run(erase)} onClose={close} />
      )}
    </>
  );
}
