import type { Game, TableSummary } from "@cardtable/client";
import { useState } from "preact/hooks";
import { CardArt } from "../art/card";
import { t } from "../i18n/interface";
import { links } from "../route";
import { client } from "../service";
import { useLoaded, useTick } from "../ui/hooks";
import { Bar } from "../ui/page";

const REFRESH_MS = 5000;
/** More tables than this would push the games off a phone's screen. */
const AT_A_GLANCE = 3;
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

function standing(table: TableSummary): string {
  if (table.myTurn) return t("yourTurn");
  if (table.status === "STATUS_WAITING") return t("freeSeats", { count: table.freeSeats });
  return t(table.status === "STATUS_FINISHED" ? "finished" : "inPlay");
}

function TableList({ title, tables, games }: { title: string; tables: TableSummary[]; games: Game[] }) {
  const [all, showAll] = useState(false);
  if (!tables.length) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul class="table-list">
        {tables.slice(0, all ? undefined : AT_A_GLANCE).map((table) => {
          const game = games.find(({ id }) => id === table.game);
          const names = table.seats.map((seat) => seat.displayName).filter(Boolean);
          return (
            <li key={table.tableId}>
              <a href={links.table(table.tableId)}>
                <strong>{game?.name ?? table.game}</strong>
                <span class="names">{names.join(", ")}</span>
                <span class={table.myTurn ? "tag gold" : "tag"}>{standing(table)}</span>
              </a>
            </li>
          );
        })}
      </ul>
      {!all && tables.length > AT_A_GLANCE && (
        <button class="show-all" onClick={() => showAll(true)}>
          {t("showAll", { count: tables.length })}
        </button>
      )}
    </section>
  );
}

async function loadTables() {
  const [{ tables: mine }, { tables: open }] = await Promise.all([
    client.listTables({ mine: true }),
    client.listTables(),
  ]);
  const finished = mine.filter(({ status }) => status === "STATUS_FINISHED");
  return {
    mine: mine.filter((table) => !finished.includes(table)).sort((a, b) => Number(b.myTurn) - Number(a.myTurn)),
    open: open.filter((table) => !mine.some(({ tableId }) => tableId === table.tableId)),
    finished,
  };
}

export function Home({ games }: { games: Game[] }) {
  const { mine = [], open = [], finished = [] } = useLoaded(loadTables, [useTick(REFRESH_MS)]).value ?? {};
  return (
    <>
      <Bar />
      <main class="home">
        <TableList title={t("yourTables")} tables={mine} games={games} />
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
        <TableList title={t("finishedTables")} tables={finished} games={games} />
      </main>
      <footer>
        <a href="docs">{t("apiDocs")}</a>
      </footer>
    </>
  );
}
