// What just happened, in words: bubbles by the seats, a line above the hand, and a banner for the larger news.
import type { TableEvent, View } from "@cardtable/client";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { CardArt } from "../art/card";
import { cardName } from "../i18n/cards";
import { describe, exclamation } from "../i18n/log";
import { signed } from "../panels/score-sheet";
import { HOLD_MS } from "./beats";
import type { Chatter } from "./seat";
import type { Scene } from "./stage";

const TICKER_LINES = 2;
const MOST_BUBBLES = 3;
const MOST_BANNER_SCORES = 8;

export function useChatter({ view, events }: Scene): Chatter {
  const said = useRef<Chatter["said"]>(new Map()).current;
  return useMemo(() => {
    for (const event of events) {
      const seat = (event.moveMade ?? event.factDeclared)?.seat;
      const text = exclamation(view, event);
      if (seat === undefined || !text) continue;
      said.delete(seat);
      said.set(seat, { text, version: event.version });
    }
    for (const seat of [...said.keys()].slice(0, -MOST_BUBBLES)) said.delete(seat);
    return { said, winners: view.result?.winners ?? events.flatMap(({ trickWon }) => trickWon?.seat ?? []) };
  }, [events]);
}

/** The last lines of the log. A screen reader speaks each as it comes. */
export function Ticker({ view, history }: { view: View; history: TableEvent[] }) {
  const version = history.at(-1)?.version;
  const lines = history.filter((event) => event.version === version).flatMap((event) => describe(view, event) || []);
  return (
    <p class="ticker" aria-live="polite">
      <span key={version}>{lines.slice(-TICKER_LINES).join(" ")}</span>
    </p>
  );
}

function RoundPoints({ view, points }: { view: View; points: number[] }) {
  const rows = view.seats.map((seat, number) => ({ name: seat.displayName, gain: points[number] ?? 0 }));
  return (
    <ul>
      {rows
        .filter(({ gain }) => gain || rows.length <= MOST_BANNER_SCORES)
        .slice(0, MOST_BANNER_SCORES)
        .map(({ name, gain }) => (
          <li>
            <bdi>{name}</bdi> <b>{signed(gain)}</b>
          </li>
        ))}
    </ul>
  );
}

/** A round's score, or cards that were shown only for a moment. The log tells the same to a screen reader. */
export function Banner({ scene: { view, events } }: { scene: Scene }) {
  const [news, setNews] = useState<TableEvent>();
  useLayoutEffect(() => {
    const event = events.findLast(({ roundScored, cardsShown }) => roundScored || cardsShown?.brief);
    if (event) setNews(event);
  }, [events]);
  useLayoutEffect(() => {
    if (!news) return;
    const timer = setTimeout(() => setNews(undefined), news.roundScored ? HOLD_MS.round : HOLD_MS.reveal);
    return () => clearTimeout(timer);
  }, [news]);
  if (!news || view.result) return null;
  return (
    <div class="banner">
      <strong>{describe(view, news)}</strong>
      {news.roundScored && <RoundPoints view={view} points={news.roundScored.points} />}
      <div class="shown">
        {news.cardsShown?.cards.map((card) => (
          <span role="img" aria-label={cardName(card)}>
            <CardArt card={card} />
          </span>
        ))}
      </div>
    </div>
  );
}
