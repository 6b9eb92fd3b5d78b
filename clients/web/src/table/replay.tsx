import type { Game } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { language } from "../i18n/language";
import { links } from "../route";
import { client } from "../service";
import { useLoaded } from "../ui/hooks";
import { IconButton } from "../ui/icons";
import { Pending, Unreachable } from "../ui/page";
import { gameOf, isQuick } from "./looks";
import { loadHistory, useStage } from "./session";
import { Table } from "./table";

const STEP_MS = 900;
/** A slider that is being dragged asks only for the places where it lingers. */
const SETTLE_MS = 60;

async function loadTable(tableId: string) {
  const [{ version: last }, history] = await Promise.all([client.getView(tableId), loadHistory(tableId)]);
  const first = history.find(({ tableChanged }) => tableChanged?.status === "STATUS_PLAYING")?.version ?? last;
  return { first, last, history };
}

/** Steps through a table's versions, each as the viewer saw it then. */
export function Replay({ tableId, games }: { tableId: string; games: Game[] }) {
  const [stage, scene] = useStage((view) => isQuick(gameOf(view, games)));
  const { value: table, error } = useLoaded(() => loadTable(tableId), [language()]);
  const [chosen, choose] = useState<number>();
  const [playing, setPlaying] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  const at = chosen ?? table?.first;

  useEffect(() => {
    if (at === undefined) return;
    let wanted = true;
    const show = async () => {
      const view = await client.getView(tableId, { at });
      if (wanted && stage.latest?.version === at - 1) stage.push(view);
      else if (wanted) stage.jumpTo(view);
    };
    const timer = setTimeout(() => show().catch(setFailure), SETTLE_MS);
    return () => ((wanted = false), clearTimeout(timer));
  }, [at, language()]);

  useEffect(() => {
    if (!playing || !table || !at || scene?.behind || scene?.view.version !== at) return;
    const timer = setTimeout(() => (at < table.last ? choose(at + 1) : setPlaying(false)), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, scene]);

  if (!table || !scene || !at || failure) return <Pending error={error ?? failure} />;
  const { first, last, history } = table;
  return (
    <Table
      game={gameOf(scene.view, games)}
      scene={scene}
      history={history}
      back={links.table(tableId)}
      onSkip={() => stage.skip()}
    >
      <Unreachable />
      <div class="replay" role="group" aria-label={t("replay")}>
        <IconButton icon="back" label={t("previousStep")} disabled={at <= first} onClick={() => choose(at - 1)} />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={t(playing ? "pause" : "playOn")}
          onClick={() => setPlaying(!playing)}
        />
        <IconButton icon="forward" label={t("nextStep")} disabled={at >= last} onClick={() => choose(at + 1)} />
        <input
          type="range"
          aria-label={t("step")}
          min={first}
          max={last}
          value={at}
          onInput={(e) => choose(e.currentTarget.valueAsNumber)}
        />
        <span>
          {at - first}/{last - first}
        </span>
      </div>
    </Table>
  );
}
