// Keeps a table on the screen: the scene that is shown, and the history up to it.
import type { TableEvent, View } from "@cardtable/client";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { language } from "../i18n/language";
import { checkPlayerAfter, client } from "../service";
import { useListener } from "../ui/hooks";
import { noteServerTime } from "./clock";
import { takeOff } from "./motion";
import { wants } from "./settings";
import { type Scene, Stage } from "./stage";

const HISTORY_PAGE = 1000;
/** How long the stream may trail a move's reply, before the table is fetched anew. */
const LONGEST_LAG_MS = 2000;
/** The clock runs on during a pause, so none takes more than this share of the time for a move. */
const PAUSE_SHARE = 0.2;

function pauseFor(holdMs: number, { turnTimeout }: View): number {
  if (document.hidden || !wants("pauses")) return 0;
  return Math.min(holdMs, parseFloat(turnTimeout ?? "") * 1000 * PAUSE_SHARE || Infinity);
}

/** A stage and its scene. In a race or a game for one nothing may hold up the player. */
export function useStage(isQuick: (view: View) => boolean): [Stage, Scene | undefined] {
  const [state, setState] = useState<{ scene: Scene; land(): void }>();
  const stage = useMemo(
    () =>
      new Stage(
        (scene) => setState({ scene, land: takeOff(scene.events, isQuick(scene.view)) }),
        (holdMs, view) => (isQuick(view) ? 0 : pauseFor(holdMs, view)),
      ),
    [],
  );
  useLayoutEffect(() => state?.land(), [state]);
  useEffect(() => () => stage.stop(), []);
  return [stage, state?.scene];
}

/** Of all events, those that a log or a score sheet has use for. */
function worthKeeping(event: TableEvent): boolean {
  return !!(event.sentence || event.roundScored || event.cardsMoved?.from.startsWith("hand-"));
}

export async function loadHistory(tableId: string): Promise<TableEvent[]> {
  const history = [];
  for await (const event of client.events(tableId, { pageSize: HISTORY_PAGE })) {
    if (worthKeeping(event)) history.push(event);
  }
  return history;
}

/** Joins two runs of history that may overlap. Each has whole versions, so the later one takes over where it starts. */
function merged(earlier: TableEvent[], later: TableEvent[]): TableEvent[] {
  const start = later[0]?.version ?? Infinity;
  return [...earlier.filter(({ version }) => version < start), ...later.filter(worthKeeping)];
}

export interface Feed {
  history: TableEvent[];
  /** The stream's latest view, which tells who is there and what they said without waiting for the stage. */
  present?: View;
  online: boolean;
  error?: unknown;
}

/** Feeds a stage from the table's stream. A phone that wakes up reconnects at once, not when its dead socket times out. */
export function useFeed(tableId: string, stage: Stage): Feed {
  const [feed, setFeed] = useState<Feed>({ history: [], online: true });
  const [wakings, setWakings] = useState(0);
  /** Not the stage's latest view, which a move's reply may have put ahead of the history. */
  const heard = useRef<View | undefined>(undefined);
  const wake = () => document.hidden || setWakings((count) => count + 1);
  useListener(document, "visibilitychange", wake);
  useListener(window, "online", wake);

  // A failover may undo a move whose reply was shown. A stream that never saw the move has nothing to reset.
  useEffect(() => {
    const timer = setTimeout(() => {
      if (!heard.current || heard.current.stamp === stage.latest?.stamp) return;
      heard.current = undefined;
      setWakings((count) => count + 1);
    }, LONGEST_LAG_MS);
    return () => clearTimeout(timer);
  }, [stage.latest?.stamp]);

  // The view and the history are fetched anew in another language.
  useEffect(() => void (heard.current = undefined), [language()]);

  useEffect(() => {
    const watching = new AbortController();
    const update = (change: (old: Feed) => Partial<Feed>) => setFeed((old) => ({ ...old, ...change(old) }));
    const spoken = language();
    const outdated = () => language() !== spoken;
    const reloadHistory = async ({ version }: View) => {
      update(({ history }) => ({ history: history.filter((event) => event.version <= version) }));
      const past = await loadHistory(tableId).catch(() => []); // play goes on without a log
      const since = (history: TableEvent[]) => history.filter((event) => event.version > version);
      if (!outdated()) update(({ history }) => ({ history: merged(past, since(history)) }));
    };
    const follow = async () => {
      const onConnection = (online: boolean) => update(() => ({ online }));
      for await (const view of client.watch(tableId, { after: heard.current, signal: watching.signal, onConnection })) {
        const anew = !heard.current || view.reset;
        noteServerTime(view);
        if (anew) void reloadHistory(view);
        update(({ history }) => ({ present: view, history: anew ? history : merged(history, view.events) }));
        stage.push({ ...(heard.current = view), reset: anew });
      }
    };
    follow().catch((error) => (checkPlayerAfter(error), update(() => ({ error }))));
    return () => watching.abort();
  }, [wakings, language()]);
  return feed;
}
