// Takes a move to the server. However long the connection is cut, it is made once, or the player hears that it was not.
import { CardtableError, type Game, type View } from "@cardtable/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import type { SentMove } from "../panels/developer";
import { client, entropy } from "../service";
import { explain, toast } from "../ui/toast";
import type { Notice } from "./notice";
import { cardsOf, standsFor } from "./offers";
import type { Stage } from "./stage";

const RETRY_MS = 1000;

/** A move as a button has it. One without a label is sent only to hear why the rules refuse it. */
export interface Wish {
  text: string;
  label?: string;
}

/** It settles when the reply or the refusal is on the screen. */
export type Send = (wish: Wish) => Promise<void>;

function offerIn({ legalMoves, fouls }: View, text: string) {
  return [...legalMoves, ...fouls].find((move) => standsFor(move, text));
}

/** Gives the moves that are on their way, the function that sends one from the view on the screen, and the last made. */
export function useSending(stage: Stage, notify: (notice?: Notice) => void) {
  const [, redraw] = useState({});
  const [made, setMade] = useState<SentMove>();
  const line = useRef({ moves: [] as Wish[], last: Promise.resolve<View | undefined>(undefined), open: true }).current;
  useEffect(
    () => () => {
      line.open = false;
      if (line.moves[0]?.label) toast(t("maybeNotMade", { move: line.moves[0].label }));
    },
    [],
  );

  /** Each attempt has the same request id, so a refusal proves that no earlier attempt got through. */
  const deliver = async (view: View, { text, label }: Wish): Promise<View | undefined> => {
    const requestId = entropy();
    for (let late = false; line.open; late = true) {
      try {
        const reply = await client.makeMove(view, text, { requestId });
        setMade({ text, prompt: view.prompt, requestId });
        // The reply is quicker than the stream, but lacks the events of any moves in between.
        if (reply.version === stage.latest!.version + 1) stage.push(reply);
        return reply;
      } catch (error) {
        const refusal = error instanceof CardtableError ? error : undefined;
        if (!label || !refusal?.retryable) {
          const why = explain(error);
          const stays = !!label && (late || refusal?.afterLostReply);
          notify({ text: label ? t("notMade", { move: label, why }) : why, stays });
          return undefined;
        }
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  };

  const send = async (game: Game, view: View, wish: Wish): Promise<void> => {
    const offer = offerIn(view, wish.text);
    // While the screen is behind the table, the server's "why not" would be about cards that don't show yet.
    if (!offer && view !== stage.latest) return;
    // A tap while a move is on its way is a slip, unless it is another move in a race, or a lone player's next draw.
    const queues = line.moves.length > 0 && game.maxSeats === 1 && !!offer && !cardsOf(offer.action).length;
    const races = game.race && !line.moves.some(({ text }) => text === wish.text);
    if (line.moves.length && !queues && !races) return;
    notify(undefined);
    stage.release();
    redraw((line.moves = [...line.moves, wish]));
    const afterwards = (reply?: View) => (reply && offerIn(reply, wish.text) ? deliver(reply, wish) : undefined);
    await (line.last = queues ? line.last.then(afterwards) : deliver(view, wish));
    redraw((line.moves = line.moves.filter((other) => other !== wish)));
  };
  return [line.moves, send, made] as const;
}
