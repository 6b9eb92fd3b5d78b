import { type Game, isMyTurn, wasMoved } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { useDoubt, WhoAreYou, WhyWatching } from "../lobby/arrival";
import { NeverStarted, WaitingRoom } from "../lobby/waiting-room";
import { Outcome } from "../panels/outcome";
import { links } from "../route";
import { client } from "../service";
import { useRequest } from "../ui/hooks";
import { IconButton } from "../ui/icons";
import { Pending } from "../ui/page";
import { gameOf, isQuick } from "./looks";
import { NoticeLine, useNotice } from "./notice";
import { RulesChanged } from "./rules-changed";
import { type Send, useSending } from "./sending";
import { useFeed, useStage } from "./session";
import { hasLeft, StandingBy } from "./standing-by";
import { Table } from "./table";

const BUZZ_MS = 30;

/** A table as it is now, from the waiting room to the result. */
export function LiveTable({ tableId, invite, games }: { tableId: string; invite: string; games: Game[] }) {
  const [stage, scene] = useStage((view) => isQuick(gameOf(view, games)));
  const { history, present, online, error } = useFeed(tableId, stage);
  const [notice, notify] = useNotice(scene?.view.version);
  const [sending, sendFrom, sent] = useSending(stage, notify);
  const [hint, setHint] = useState<{ text: string; prompt: number }>();
  const [busy, run] = useRequest();
  const myTurn = !!scene && isMyTurn(scene.view);
  useEffect(() => {
    if (myTurn && !isQuick(gameOf(scene.view, games)) && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(BUZZ_MS);
  }, [myTurn]);
  const next = scene && wasMoved(scene.view) && scene.view.nextTableId;
  const onSure = useDoubt(scene?.view, invite);
  useEffect(() => void (next && location.replace(links.table(next))), [next]);

  if (!scene || error || next) return <Pending error={error} />;
  const { view } = scene;
  const game = gameOf(view, games);
  if (onSure) return <WhoAreYou title={game.name} onSure={onSure} />;
  if (view.rulesChanged) return <RulesChanged view={view} game={game} />;
  if (view.status === "STATUS_WAITING") return <WaitingRoom view={view} game={game} invite={invite} />;
  if (view.round === 0) return <NeverStarted view={view} game={game} />;

  const send: Send = (wish) => {
    setHint(undefined);
    return sendFrom(game, view, wish);
  };
  const askHint = () =>
    run(async () => {
      const move = await client.getHint(tableId);
      setHint({ text: move.text, prompt: view.prompt });
      notify({ text: t("hintIs", { move: move.label }) });
    });

  return (
    <Table
      {...{ game, scene, history, present, send, sending, sent }}
      hint={hint?.prompt === view.prompt ? hint.text : undefined}
      onSkip={() => stage.skip()}
      tools={view.hints && <IconButton icon="hint" label={t("hint")} disabled={busy || !myTurn} onClick={askHint} />}
    >
      {!online && (
        <p class="warning" role="alert">
          {t("reconnecting")}
        </p>
      )}
      <NoticeLine notice={notice} onDismiss={() => notify(undefined)} />
      {view.result ? <Outcome view={view} result={view.result} /> : <StandingBy view={view} />}
      {!view.result && view.seat === undefined && !hasLeft(view) && <WhyWatching view={view} invite={invite} />}
    </Table>
  );
}
