import type { Game } from "@cardtable/client";
import { useState } from "preact/hooks";
import { CardArt } from "../art/card";
import { t } from "../i18n/interface";
import { links } from "../route";
import { me } from "../service";
import { isSaved } from "../storage";
import { useLoaded, useTick } from "../ui/hooks";
import { Bar } from "../ui/page";
import { loadTables, TableList } from "./table-list";

const REFRESH_MS = 5000;
const BACKS = [undefined, undefined, undefined];

export function GameCover({ game }: { game: Game }) {
  const seats = game.minSeats === game.maxSeats ? game.minSeats : `${game.minSeats}–${game.maxSeats}`;
  const emblem = game.look?.emblem.length ? game.look.emblem : BACKS;
  return (
    <>
      <span class="emblem">
        {emblem.map((card) => (
          <CardArt card={card} />
        ))}
      </span>
      <span class="cover-text">
        <strong>{game.name}</strong>
        <span>{game.summary}</span>
        <small>{t("playerCount", { seats, most: game.maxSeats })}</small>
      </span>
    </>
  );
}

export function Home({ games }: { games: Game[] }) {
  const ranked = games.find(({ rated }) => rated);
  const [removals, setRemovals] = useState(0);
  const { mine = [], open = [], past = [] } = useLoaded(loadTables, [useTick(REFRESH_MS), removals]).value ?? {};
  return (
    <>
      <Bar />
      <main class="home">
        <nav class="buttons">
          <a class="button" href={links.you}>
            {t("playingAs", { name: me()?.displayName })}
          </a>
          {ranked && (
            <a class="button" href={links.leaderboard(ranked.id)}>
              {t("leaderboard")}
            </a>
          )}
        </nav>
        {!isSaved("player") && <p class="note">{t("noStorage")}</p>}
        <TableList title={t("yourTables")} tables={mine} games={games} onRemoved={() => setRemovals(removals + 1)} />
        <section>
          <h2>{t("chooseGame")}</h2>
          <ul class="game-list">
            {games.map((game) => (
              <li>
                <a class="cover" href={links.newTable(game.id)}>
                  <GameCover game={game} />
                </a>
              </li>
            ))}
          </ul>
        </section>
        <TableList title={t("openTables")} tables={open} games={games} />
        <TableList title={t("finishedTables")} tables={past} games={games} />
      </main>
      <footer>
        <a href="docs">{t("apiDocs")}</a>
      </footer>
    </>
  );
}
