// Quick match, from the request to the deal.
import { type Game, type TableSummary, type View, wasMoved } from "@cardtable/client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n/interface";
import { links } from "../route";
import { client } from "../service";
import { recall, remember } from "../storage";
import { useLoaded, useTick } from "../ui/hooks";
import { Bar } from "../ui/page";
import { reportError, toast } from "../ui/toast";
import { noteSeat } from "./arrival";
import { Rules, variantName } from "./house-rules";

export const BOTS_AFTER_SECONDS = 20;
const SECOND_MS = 1000;
const REFRESH_MS = 4000;
const MOST_SUGGESTIONS = 3;

/** The latest search that this browser began, which a view does not tell of. */
interface Begun {
  tableId: string;
  time: number;
}

export async function seek(wish: { game: string; seats: number; preset: string; rated: boolean }): Promise<View> {
  const view = await client.findTable({
    ...wish,
    fillWithBotsAfter: wish.rated ? undefined : `${BOTS_AFTER_SECONDS}s`,
  });
  remember("search", { tableId: view.tableId, time: Date.now() } satisfies Begun);
  return view;
}

/** Gives up the seat, also if quick match has just moved it to another table. */
async function stopSeeking({ tableId, seat }: View): Promise<void> {
  if (seat === undefined) return;
  const left = await client.leaveTable(tableId, seat);
  noteSeat(undefined);
  if (wasMoved(left)) await stopSeeking(await client.getView(left.nextTableId));
  else if (left.status === "STATUS_PLAYING") toast(t("justBegun"));
}

/** Calls the search off when the player goes to another page, by whatever button. */
function useEndOnLeaving(view: View): void {
  const latest = useRef(view);
  latest.current = view;
  useLayoutEffect(
    () => () => void (location.hash.includes(view.tableId) || stopSeeking(latest.current).catch(reportError)),
    [],
  );
}

function terms(game: Game, { seats, preset }: View | TableSummary): string {
  return `${t("playerCount", { seats: seats.length, most: seats.length })} · ${variantName(game, preset)}`;
}

/** Those who wait for the same game on other terms, and so will never be met. */
function OthersWaiting({ view, game }: { view: View; game: Game }) {
  const listed = useLoaded(() => client.listTables({ game: game.id }), [useTick(REFRESH_MS)]).value?.tables ?? [];
  const others = listed.filter(({ tableId, seats }) => tableId !== view.tableId && seats.some((seat) => seat.playerId));
  if (!others.length) return null;
  return (
    <section class="sheet">
      <h2>{t("othersWaiting")}</h2>
      {others.slice(0, MOST_SUGGESTIONS).map((table) => (
        <a key={table.tableId} class="button" href={links.table(table.tableId)}>
          {table.seats.flatMap(({ displayName }) => displayName || []).join(", ")}: {terms(game, table)}
        </a>
      ))}
    </section>
  );
}

/** Another seeker may want bots sooner, so the countdown is the longest that it can take. */
function Countdown({ tableId }: { tableId: string }) {
  useTick(SECOND_MS);
  const begun = recall<Begun>("search");
  if (begun?.tableId !== tableId) return null;
  const count = Math.max(0, BOTS_AFTER_SECONDS - Math.floor((Date.now() - begun.time) / SECOND_MS));
  return <p role="timer">{t("botsWithin", { count })}</p>;
}

export function Search({ view, game }: { view: View; game: Game }) {
  useEndOnLeaving(view);
  const names = view.seats.flatMap(({ displayName }) => displayName || []);
  const back = links.newTable(game.id);
  return (
    <>
      <Bar title={game.name} back={back} />
      <main class="narrow">
        <section class="sheet search">
          <h2>{t("searching")}</h2>
          <progress max={view.seats.length} value={names.length} aria-label={t("whoPlays")} />
          <p role="status">{t("found", { count: names.length, seats: view.seats.length, names: names.join(", ") })}</p>
          {view.rated ? <p>{t("ratedNote")}</p> : <Countdown tableId={view.tableId} />}
          <p class="note">
            {t("sameTerms", { terms: `${terms(game, view)} · ${t(view.rated ? "rated" : "unrated")}` })}
          </p>
          <button onClick={() => location.replace(back)}>{t("stopSearching")}</button>
        </section>
        <OthersWaiting view={view} game={game} />
        <Rules game={game} options={view.options} />
      </main>
    </>
  );
}
