// What just happened, in words: bubbles by the seats, a line above the hand, and a banner for the larger news.
import type { TableEvent } from "@cardtable/client";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { CardArt } from "../art/card";
import { cardName } from "../i18n/cards";
import { HOLD_MS } from "./beats";
import type { Chatter } from "./seat";
import type { Scene } from "./stage";

const TICKER_LINES = 2;
const MOST_BUBBLES = 3;
const MOST_BANNER_REASONS = 4;

export function useChatter({ view, events }: Scene): Chatter {
  const said = useRef<Chatter["said"]>(new Map()).current;
  return useMemo(() => {
    for (const event of events) {
      const seat = (event.moveMade ?? event.factDeclared)?.seat;
      if (seat === undefined || !event.cry) continue;
      said.delete(seat);
      said.set(seat, { text: event.cry, version: event.version });
    }
    for (const seat of [...said.keys()].slice(0, -MOST_BUBBLES)) said.delete(seat);
    return { said, winners: view.result?.winners ?? events.flatMap(({ trickWon }) => trickWon?.seat ?? []) };
  }, [events]);
}

/** The last lines of the log. A screen reader speaks each as it comes. */
export function Ticker({ history }: { history: TableEvent[] }) {
  const version = history.at(-1)?.version;
  const lines = history.filter((event) => event.version === version).flatMap((event) => event.sentence ?? []);
  return (
    <p class="ticker" aria-live="polite">
      <span key={version}>{lines.slice(-TICKER_LINES).join(" ")}</span>
    </p>
  );
}

/** The facts that come before a round's score say why it was scored so. */
function reasonsFor(event: TableEvent, events: TableEvent[]): string[] {
  const before = event.roundScored ? events.slice(0, events.indexOf(event)) : [];
  const facts = before.filter(({ version, factDeclared }) => version === event.version && factDeclared);
  return facts.flatMap(({ sentence }) => sentence ?? []).slice(-MOST_BANNER_REASONS);
}

/** A round's score, or cards that were shown only for a moment. The log tells the same to a screen reader. */
export function Banner({ scene: { view, events } }: { scene: Scene }) {
  const [news, setNews] = useState<TableEvent & { reasons: string[] }>();
  useLayoutEffect(() => {
    const event = events.findLast(({ roundScored, cardsShown }) => roundScored || cardsShown?.brief);
    if (event) setNews({ ...event, reasons: reasonsFor(event, events) });
  }, [events]);
  useLayoutEffect(() => {
    if (!news) return;
    const timer = setTimeout(() => setNews(undefined), news.roundScored ? HOLD_MS.round : HOLD_MS.reveal);
    return () => clearTimeout(timer);
  }, [news]);
  if (!news || view.result) return null;
  return (
    <div class="banner">
      {news.reasons.map((reason) => (
        <p>{reason}</p>
      ))}
      <strong>{news.sentence}</strong>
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
