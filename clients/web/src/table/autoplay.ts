// The moves that are no choice, which the page makes for the player.
import { type Game, isMyTurn, type LegalMove, type View, type Zone } from "@cardtable/client";
import { useEffect, useRef } from "preact/hooks";
import { isQuick } from "./looks";
import type { Send } from "./sending";
import { wants } from "./settings";

/** As long and as uneven as a person's thinking, so that others can't tell that there was no choice. */
const THINKING_MS = { least: 1200, most: 4000 };
const GOING_HOME_MS = 150;

const isHome = (zoneId: string) => zoneId.startsWith("foundation");

/** Nothing in the zone is face down, or buried where it can't be seen. */
function liesOpen({ id, layout, cards, count }: Zone): boolean {
  return isHome(id) || (cards.length === count && (layout === "LAYOUT_COLUMN" || count <= 1));
}

function foregone(game: Game, view: View): [move: LegalMove | undefined, pauseMs: number] {
  if (game.look?.shape === "TABLE_SHAPE_TABLEAU" && view.zones.every(liesOpen)) {
    return [view.legalMoves.find(({ to }) => isHome(to)), GOING_HOME_MS];
  }
  const [move, ...others] = view.legalMoves;
  const forced = isMyTurn(view) && !others.length && !move?.numberRange && !move?.cardChoice;
  const allowed = wants("onlyMove") && !isQuick(game) && !view.seats[view.seat ?? -1]?.away;
  const { least, most } = THINKING_MS;
  return [forced && allowed ? move : undefined, least + Math.random() * (most - least)];
}

/** @param send Absent while a move is on its way. Each prompt is tried once, so a refusal is not asked for again. */
export function useAutoplay(game: Game, view: View, send: Send | undefined): void {
  const tried = useRef<number | undefined>(undefined);
  const [move, pauseMs] = foregone(game, view);
  useEffect(() => {
    if (!move || !send || tried.current === view.prompt) return;
    const timer = setTimeout(() => ((tried.current = view.prompt), send(move)), pauseMs);
    return () => clearTimeout(timer);
  }, [move?.text, view.prompt, !send]);
}
