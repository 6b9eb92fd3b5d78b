// What just happened: in words above the hand, as bubbles by the seats, and as marks on cards that came to the hand.
import type { Card, TableEvent, View } from "@cardtable/client";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { CardArt } from "../art/card";
import { t } from "../i18n/interface";
import { readingMs, wordsOf } from "./beats";
import type { Scene } from "./stage";

const MOST_ROWS = 3;
const MOST_BUBBLES = 3;
/** More than the longest change, which is the end of a round at a full table. */
const SPOKEN_LINES = 200;

/** What the latest events leave to be seen on the table. */
export interface Traces {
  said: Map<number, { text: string; version: number }>;
  /** The seats that the present pause is about. */
  winners: number[];
  /** Cards that the viewer got since their last move, other than by the deal. */
  arrived: Card[];
}

export function useTraces({ view, events }: Scene): Traces {
  const kept = useRef({ said: new Map() as Traces["said"], arrived: [] as Card[], dealing: true }).current;
  return useMemo(() => {
    const { said } = kept;
    if (!events.length) kept.arrived = [];
    for (const { moveMade, factDeclared, roundScored, cardsMoved, cry, version } of events) {
      if (roundScored || moveMade) kept.dealing = !moveMade;
      if (roundScored || (moveMade && moveMade.seat === view.seat)) kept.arrived = [];
      if (cardsMoved?.to === `hand-${view.seat}`) {
        const fromPlayer = view.zones.some(({ id, seat }) => id === cardsMoved.from && seat !== undefined);
        if (fromPlayer || !kept.dealing) kept.arrived = [...kept.arrived, ...cardsMoved.cards];
      }
      const seat = (moveMade ?? factDeclared)?.seat;
      if (seat === undefined || !cry) continue;
      said.delete(seat);
      said.set(seat, { text: cry, version });
    }
    for (const seat of [...said.keys()].slice(0, -MOST_BUBBLES)) said.delete(seat);
    const winners = view.result?.winners ?? events.flatMap(({ trickWon }) => trickWon?.seat ?? []);
    return { said, winners, arrived: kept.arrived };
  }, [events]);
}

/** Who sat down before the start is plain to see, and so are cards that are turned up to stay. */
function newsIn(events: TableEvent[]): TableEvent[] {
  const start = events.findIndex(({ tableChanged }) => tableChanged?.status === "STATUS_PLAYING");
  return events.slice(Math.max(0, start)).filter(({ sentence, cardsShown }) => sentence && (cardsShown?.brief ?? true));
}

/** The news of each scene, for as long as it takes to read. A plain move gives way sooner. */
function useUnread(events: TableEvent[]): TableEvent[][] {
  const [rows, setRows] = useState<TableEvent[][]>([]);
  useLayoutEffect(() => {
    const news = newsIn(events);
    const versions = [...new Set(news.map(({ version }) => version))];
    const added = versions.map((version) => news.filter((event) => event.version === version));
    setRows((old) => (events.length ? [...old, ...added] : []));
    for (const row of added) {
      setTimeout(() => setRows((old) => old.filter((other) => other !== row)), readingMs(wordsOf(row)));
    }
  }, [events]);
  const isPlainMove = (row: TableEvent[]) => row.every(({ moveMade }) => moveMade && !moveMade.timedOut);
  return rows.filter((row, index) => index >= rows.length - 2 || !isPlainMove(row)).slice(-MOST_ROWS);
}

/** The latest change stays in sight. Of a round's end only the outcome does, since the score sheet has the reasons. */
function lastWords(told: TableEvent[]): TableEvent[] {
  const news = newsIn(told);
  const row = news.filter(({ version }) => version === news.at(-1)!.version);
  return row.slice(
    Math.max(
      0,
      row.findIndex(({ roundScored }) => roundScored),
    ),
  );
}

export function Sentence({ event: { sentence, roundScored, cardsShown } }: { event: TableEvent }) {
  return (
    <>
      {roundScored ? <strong>{sentence}</strong> : sentence}{" "}
      {cardsShown && (
        <span class="shown" aria-hidden="true">
          {cardsShown.cards.map((card) => (
            <CardArt card={card} />
          ))}
        </span>
      )}
    </>
  );
}

/** @param brief Only the latest change, for a game in which nothing may shift. */
export function News({ scene, told, brief }: { scene: Scene; told: TableEvent[]; brief: boolean }) {
  const unread = useUnread(scene.events);
  const last = lastWords(told);
  const upToDate = (unread.at(-1)?.[0]?.version ?? 0) >= (last[0]?.version ?? 0);
  const rows = upToDate ? unread : [...unread, last];
  return (
    <div class="news" role="group" aria-label={t("news")} tabIndex={0}>
      <div>
        {rows.slice(brief ? -1 : 0).map((row) => (
          <p>
            {row.map((event) => (
              <Sentence event={event} />
            ))}
          </p>
        ))}
      </div>
    </div>
  );
}

/** Every line since the table was opened, for a screen reader, which speaks those that are added. */
export function Spoken({ told, view }: { told: TableEvent[]; view: View }) {
  const [opened] = useState(view.version);
  const lines = told.filter((event) => event.version > opened && event.sentence);
  return (
    <div class="spoken" role="log" aria-label={t("log")}>
      {lines.map(({ sentence }, index) => <p key={index}>{sentence}</p>).slice(-SPOKEN_LINES)}
      {view.result && <p key="result">{view.headline}</p>}
    </div>
  );
}
