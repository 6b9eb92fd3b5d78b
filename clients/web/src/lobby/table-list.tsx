// The home page's lists of tables.
import type { Game, Input, ListTablesRequest, TableSummary } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { relativeTime } from "../i18n/time";
import { links } from "../route";
import { client, myId } from "../service";
import { Confirm } from "../ui/dialog";
import { IconButton } from "../ui/icons";
import { reportError } from "../ui/toast";

/** More tables than this would push the games off a phone's screen. */
const AT_A_GLANCE = 3;
const LARGEST_PAGE = 200;
const LATELY = 20;

async function everyTable(request: Input<ListTablesRequest>): Promise<TableSummary[]> {
  const { tables, nextPageToken } = await client.listTables({ ...request, pageSize: LARGEST_PAGE });
  return nextPageToken ? [...tables, ...(await everyTable({ ...request, pageToken: nextPageToken }))] : tables;
}

function mySeat({ seats }: TableSummary): number {
  return seats.findIndex(({ playerId }) => playerId === myId());
}

function hasLeft(table: TableSummary): boolean {
  return table.seats[mySeat(table)]?.state === "SEAT_STATE_LEFT";
}

function hasCompany({ seats }: TableSummary): boolean {
  return seats.some(({ playerId, state }) => playerId && playerId !== myId() && state !== "SEAT_STATE_LEFT");
}

/** Games in play come whole and first, those in which people wait for the player before all. */
export async function loadTables() {
  const [playing, waiting, finished, listed] = await Promise.all([
    everyTable({ mine: true, status: "STATUS_PLAYING" }),
    everyTable({ mine: true, status: "STATUS_WAITING" }),
    client.listTables({ mine: true, status: "STATUS_FINISHED", pageSize: LATELY }),
    client.listTables(),
  ]);
  playing.sort((a, b) => Number(hasCompany(b)) - Number(hasCompany(a)) || Number(b.myTurn) - Number(a.myTurn));
  // The host of a public table can't end it, and stays its host after leaving until somebody else sits down.
  const wanted = waiting.filter((table) => mySeat(table) >= 0 || !table.public);
  const dealt = finished.tables.filter(({ lastMoveTime }) => lastMoveTime);
  return {
    mine: [...playing.filter((table) => !hasLeft(table)), ...wanted],
    open: listed.tables.filter((table) => mySeat(table) < 0 && table.hostId !== myId()),
    past: [...playing.filter(hasLeft), ...dealt],
  };
}

function standing(table: TableSummary): string {
  if (table.status === "STATUS_WAITING") return t("freeSeats", { count: table.freeSeats });
  if (table.status === "STATUS_FINISHED") return t("finished");
  if (hasLeft(table)) return t("youLeft");
  if (table.myTurn) return t("yourTurn");
  const names = company(table.seats.filter((_, seat) => table.waitingFor.includes(seat)));
  return names ? t("turnOf", { names }) : t("inPlay");
}

/** A list has no texts, so its bots' names are English. They are counted instead. */
function company(seats: TableSummary["seats"]): string {
  const people = seats.flatMap(({ bot, displayName }) => (!bot && displayName) || []);
  const count = seats.filter(({ bot }) => bot).length;
  return [...people, ...(count ? [t("botCount", { count })] : [])].join(", ");
}

function when({ deadline, lastMoveTime, createTime }: TableSummary): string {
  if (deadline) return t("timeIsUp", { when: relativeTime(deadline) });
  return t(lastMoveTime ? "lastMove" : "made", { when: relativeTime((lastMoveTime ?? createTime)!) });
}

/** A table is ended if that takes it from nobody, and else left. */
function Removal({ table, onClose, onRemoved }: { table: TableSummary; onClose(): void; onRemoved(): void }) {
  const seat = mySeat(table);
  const mayEnd = table.hostId === myId() && (!table.public || table.rulesChanged);
  const ends = mayEnd && (seat < 0 || table.rulesChanged || !hasCompany(table));
  const remove = () => (ends ? client.endTable(table.tableId) : client.leaveTable(table.tableId, seat));
  const leaving = table.status === "STATUS_WAITING" ? "removeFrees" : table.public ? "removeDeserts" : "leaveWarning";
  return (
    <Confirm
      question={t(ends ? "removeEnds" : leaving)}
      action={t("removeTable")}
      onConfirm={() => remove().then(onRemoved, reportError)}
      onClose={onClose}
    />
  );
}

interface Props {
  title: string;
  tables: TableSummary[];
  games: Game[];
  /** With this, each table has a button that removes it. */
  onRemoved?(): void;
}

export function TableList({ title, tables, games, onRemoved }: Props) {
  const [all, showAll] = useState(false);
  const [unwanted, setUnwanted] = useState<TableSummary>();
  if (!tables.length) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul class="table-list">
        {tables.slice(0, all ? undefined : AT_A_GLANCE).map((table) => {
          const name = games.find(({ id }) => id === table.game)?.name ?? table.game;
          return (
            <li key={table.tableId}>
              <a href={links.table(table.tableId)}>
                <strong>{name}</strong>
                <span class={table.myTurn ? "tag gold" : "tag"}>{standing(table)}</span>
                <small class="names">{company(table.seats)}</small>
                <small>{when(table)}</small>
              </a>
              {onRemoved && (
                <IconButton icon="close" label={t("remove", { name })} onClick={() => setUnwanted(table)} />
              )}
            </li>
          );
        })}
      </ul>
      {!all && tables.length > AT_A_GLANCE && (
        <button class="show-all" onClick={() => showAll(true)}>
          {t("showAll", { count: tables.length })}
        </button>
      )}
      {unwanted && onRemoved && (
        <Removal table={unwanted} onClose={() => setUnwanted(undefined)} onRemoved={onRemoved} />
      )}
    </section>
  );
}
