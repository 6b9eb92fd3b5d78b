import type { Zone } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { t } from "../i18n/interface";
import { RulesAtHand } from "../lobby/house-rules";
import { Asides } from "./actions";
import { useControls } from "./controls";
import { Badges, RawDetails, SeatPlace } from "./seat";

interface Props {
  board: ComponentChildren;
  /** Those that lie by the viewer's own seat. */
  zones: Zone[];
  hand?: ComponentChildren;
  /** The news, the prompt and the buttons. */
  children: ComponentChildren;
}

/**
 * Every table is a board and the viewer's side: one above the other, or on a phone held sideways next to each other.
 * Only the board scrolls, so the prompt and the hand stay in sight.
 */
export function Halves({ board, zones, hand, children }: Props) {
  const { game, view } = useControls();
  return (
    <>
      <div class="board" role="group" aria-label={t("board")} tabIndex={0}>
        <div class="table-notes">
          {view.practice && <span class="tag">{t("practice")}</span>}
          <Badges />
          <RawDetails />
          {view.round === 1 && !view.result && <RulesAtHand game={game} options={view.options} />}
        </div>
        {board}
      </div>
      <div class="my-side">
        {children}
        <div class="own">
          <SeatPlace number={view.seat ?? 0} zones={zones} />
          <Asides />
        </div>
        {hand}
      </div>
    </>
  );
}
