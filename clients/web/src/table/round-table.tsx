// Seats round a middle, with the viewer's hand below. It needs nothing but zones, so it serves any game.
import type { Card } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { CardArt } from "../art/card";
import { cardName, rankIndex } from "../i18n/cards";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { useMedia } from "../ui/hooks";
import { useControls } from "./controls";
import { Halves } from "./halves";
import { Hand } from "./hand";
import { isDrawn } from "./looks";
import { isPickable } from "./offers";
import { Pile } from "./pile";
import { otherSeats, SeatPlace, zonesOf } from "./seat";
import { Trick } from "./trick";

/** For each number of other seats, how many sit at each side; the rest sit opposite. More than these are a crowd. */
const AT_EACH_SIDE = [0, 0, 0, 1, 1, 1, 2, 2];
const USUAL_ORDER = "A23456789TJQKA";
/** Too low for a fan of backs at every seat. */
const LOW_SCREEN = "(max-height: 760px)";

/** A game's pieces from low to high, which a newcomer can't guess. */
function Ladder() {
  const { game, view } = useControls();
  const { order }: { order?: Card[] } = Object.values(view.details ?? {})[0] ?? {};
  if (!game.look?.pieces || !order) return null;
  const held = zonesOf(view, view.seat ?? -1).flatMap((zone) => zone.cards);
  return (
    <>
      <p class="piece-name" aria-hidden="true">
        <small>{t("lowToHigh")}:</small>
        <span>
          {held
            .filter((piece) => !/\d/.test(String(piece)))
            .map(cardName)
            .join(", ")}
        </span>
      </p>
      <ol class="ladder" aria-label={t("lowToHigh")}>
        {order.map((piece) => (
          <li class={held.includes(piece) ? "held" : ""} title={cardName(piece)} aria-label={cardName(piece)}>
            <CardArt card={piece} />
          </li>
        ))}
      </ol>
    </>
  );
}

/** The order of the ranks, if it is not the one that everybody knows, and is the same in every suit. */
function RankOrder() {
  const { ranks, trumpRanks, look } = useControls().game;
  if (look?.pieces || trumpRanks || USUAL_ORDER.includes(ranks)) return null;
  return (
    <p class="rank-order">
      {t("rankOrder")} <b>{[...ranks].map(rankIndex).join(" ")}</b>
    </p>
  );
}

function Middle() {
  const { game, view } = useControls();
  const shared = zonesOf(view, undefined);
  const drawn = shared.filter((zone) => isDrawn(game, zone));
  const undrawn = shared.filter((zone) => !drawn.includes(zone));
  return (
    <div class="middle">
      <span class="anchor" data-zone={undrawn.map(({ id }) => id).join(" ")} />
      {drawn.map((zone) =>
        zone.trick ? <Trick key={zone.id} zone={zone} /> : <Pile key={zone.id} zone={zone} named />,
      )}
    </div>
  );
}

export function RoundTable({ children }: { children: ComponentChildren }) {
  const { view, offers } = useControls();
  const me = view.seat ?? 0;
  const others = otherSeats(view);
  const side = AT_EACH_SIDE[others.length];
  const hand = zonesOf(view, me).find(({ name }) => name === "hand");
  /** A hidden hand to pick from is held out in the middle, where its cards are large enough to tap. */
  const heldOut = view.zones.find((zone) => zone !== hand && isPickable(offers, zone));
  const fanned = view.result || (heldOut && !hand?.count) ? undefined : hand;
  const tight = useMedia(LOW_SCREEN) || side === 2;
  const lyingBy = (seat: number) => zonesOf(view, seat).filter((zone) => zone !== fanned && zone !== heldOut);
  const seats = (numbers: number[]) =>
    numbers.map((seat) => <SeatPlace key={seat} number={seat} zones={lyingBy(seat)} />);
  const board = (
    <>
      <div
        class={classes({
          ring: true,
          crowd: side === undefined,
          "no-sides": !side,
          tight: tight && side !== undefined,
        })}
      >
        <div class="left">{seats(others.slice(0, side ?? 0))}</div>
        <div class="opposite">{seats(others.slice(side ?? 0, others.length - (side ?? 0)))}</div>
        <div class="right">{seats(others.slice(others.length - (side ?? 0)))}</div>
        <Middle />
      </div>
      {heldOut && (
        <div class="held-out">
          <Hand key={heldOut.id} zone={heldOut} />
        </div>
      )}
    </>
  );
  const held = fanned && (
    <>
      <Hand zone={fanned} />
      <Ladder />
      <RankOrder />
    </>
  );
  return (
    <Halves board={board} zones={lyingBy(me)} hand={held}>
      {children}
    </Halves>
  );
}
