import type { Game, LeaderboardEntry, Rating } from "@cardtable/client";
import { t } from "../i18n/interface";
import { links } from "../route";
import { client, myId } from "../service";
import { Select } from "../ui/fields";
import { useLoaded } from "../ui/hooks";
import { Bar } from "../ui/page";
import { usePages } from "./pages";

const NEIGHBOURS = 5;

export function shownRating({ value, provisional }: Rating): string {
  return provisional ? `${value}?` : String(value);
}

function Entries({ entries }: { entries: LeaderboardEntry[] }) {
  return (
    <ol class="rows">
      {entries.map(({ rank, playerId, displayName, rating }) => (
        <li aria-current={playerId === myId()}>
          <span>{rank}.</span>
          <bdi class="who">{displayName}</bdi>
          <b>{shownRating(rating!)}</b>
        </li>
      ))}
    </ol>
  );
}

/** The top, and the player's own place if that is further down. */
function Standings({ game }: { game: string }) {
  const [top, end] = usePages(async (pageToken) => {
    const { entries, nextPageToken } = await client.getLeaderboard(game, { pageToken });
    return { rows: entries, next: nextPageToken };
  }, t("nobodyRated"));
  const near = useLoaded(() => client.getLeaderboard(game, { around: "me", pageSize: NEIGHBOURS }), []).value?.entries;
  return (
    <>
      <Entries entries={top} />
      {end}
      {top.length > 0 && !!near?.length && !top.some(({ playerId }) => playerId === myId()) && (
        <>
          <h2>{t("yourPlace")}</h2>
          <Entries entries={near} />
        </>
      )}
    </>
  );
}

export function Leaderboard({ game, games }: { game: Game; games: Game[] }) {
  return (
    <>
      <Bar title={t("leaderboard")} />
      <main class="narrow">
        <section class="sheet">
          <Select<string>
            label={t("game")}
            value={game.id}
            choices={games.filter(({ rated }) => rated).map(({ id, name }) => [id, name])}
            onChange={(id) => location.replace(links.leaderboard(id))}
          />
          <Standings key={game.id} game={game.id} />
          <p class="note">{t("ratingsNote")}</p>
        </section>
      </main>
    </>
  );
}
