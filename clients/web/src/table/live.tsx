import { type Game, isMyTurn, type View } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { NeverStarted, WaitingRoom } from "../lobby/waiting-room";
import { type SentMove } from "../panels/developer";
import { Outcome } from "../panels/outcome";
import { links } from "../route";
import { client, myId } from "../service";
import { useRequest } from "../ui/hooks";
import { IconButton } from "../ui/icons";
import { Pending } from "../ui/page";
import { reportError, toast } from "../ui/toast";
import type { Send } from "./controls";
import { gameOf, isQuick } from "./looks";
import { standsFor } from "./offers";
import { RulesChanged } from "./rules-changed";
import { useFeed, useStage } from "./session";
import { Table } from "./table";

const BUZZ_MS = 30;

/** The seat that this player left in play, and may have back. */
function hasLeft(view: View): boolean {
  return view.seats.some(({ playerId, state }) => playerId === myId() && state === "SEAT_STATE_LEFT");
}

/** The table at which quick match has seated this player instead. */
function movedTo({ rated, round, seat, nextTableId }: View): string {
  return rated && round === 0 && seat === undefined ? nextTableId : "";
}

function isAway(view: View): boolean {
  return !!view.seats[view.seat ?? -1]?.away;
}

/** A table as it is now, from the waiting room to the result. */
export function LiveTable({ tableId, invite, games }: { tableId: string; invite: string; games: Game[] }) {
  const [stage, scene] = useStage((view) => isQuick(gameOf(view, games)));
  const { history, online, error } = useFeed(tableId, stage);
  const [sent, setSent] = useState<SentMove>();
  const [inFlight] = useState(() => new Set<string>());
  const [hint, setHint] = useState<{ text: string; prompt: number }>();
  const [busy, run] = useRequest();
  const myTurn = !!scene && isMyTurn(scene.view);
  useEffect(() => {
    if (myTurn && !isQuick(gameOf(scene.view, games)) && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(BUZZ_MS);
  }, [myTurn]);
  const next = scene && movedTo(scene.view);
  useEffect(() => void (next && location.replace(links.table(next))), [next]);

  if (!scene || error || next) return <Pending error={error} />;
  const { view } = scene;
  const game = gameOf(view, games);
  if (view.rulesChanged) return <RulesChanged view={view} game={game} />;
  if (view.status === "STATUS_WAITING") return <WaitingRoom view={view} game={game} invite={invite} />;
  if (view.round === 0) return <NeverStarted view={view} game={game} />;

  const send: Send = async (text) => {
    // A second tap while a move is on its way is a slip, except in a race.
    if (game.race ? inFlight.has(text) : inFlight.size) return;
    // While the screen is behind the table, the server's "why not" would be about cards that don't show yet.
    const offered = [...view.legalMoves, ...view.fouls].some((move) => standsFor(move, text));
    if (!offered && view !== stage.latest) return;
    inFlight.add(text);
    setSent({ text, prompt: view.prompt });
    setHint(undefined);
    try {
      const reply = await client.makeMove(view, text);
      // The reply is quicker than the stream, but lacks the events of any moves in between.
      if (reply.version === stage.latest!.version + 1) stage.push(reply);
    } catch (refusal) {
      reportError(refusal);
    } finally {
      inFlight.delete(text);
    }
  };
  const askHint = () =>
    run(async () => {
      const move = await client.getHint(tableId);
      setHint({ text: move.text, prompt: view.prompt });
      toast(t("hintIs", { move: move.label }));
    });

  return (
    <Table
      {...{ game, scene, history, send, sent }}
      hint={hint?.prompt === view.prompt ? hint.text : undefined}
      onSkip={() => stage.skip()}
      warning={online ? undefined : t("reconnecting")}
      tools={view.hints && <IconButton icon="hint" label={t("hint")} disabled={busy || !myTurn} onClick={askHint} />}
    >
      {view.result ? (
        <Outcome view={view} result={view.result} />
      ) : hasLeft(view) || isAway(view) ? (
        <button class="primary" disabled={busy} onClick={() => run(() => client.joinTable(tableId))}>
          {t(isAway(view) ? "iAmBack" : "sitAgain")}
        </button>
      ) : (
        view.seat === undefined && <p class="note">{t("spectating")}</p>
      )}
    </Table>
  );
}
