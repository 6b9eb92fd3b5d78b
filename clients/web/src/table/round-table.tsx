// Seats round a middle, with the viewer's hand below. It needs nothing but zones, so it serves any game.
import type { Card } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { CardArt } from "../art/card";
import { cardName } from "../i18n/cards";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { useControls } from "./controls";
import { Hand } from "./hand";
import { isDrawn, isPlain } from "./looks";
import { isPickable } from "./offers";
import { Pile } from "./pile";
import { otherSeats, SeatPlace, zonesOf } from "./seat";
import { Trick } from "./trick";

/** For each number of other seats, how many sit at each side; the rest sit opposite. More than these are a crowd. */
const AT_EACH_SIDE = [0, 0, 0, 1, 1, 1, 2, 2];

/** A game's pieces from low to high, which a newcomer can't guess. */
function Ladder() {
  const { game, view } = useControls();
  const { order }: { order?: Card[] } = Object.values(view.details ?? {})[0] ?? {};
  if (!game.look?.pieces || !order) return null;
  const held = zonesOf(view, view.seat ?? -1).flatMap((zone) => zone.cards);
  return (
    <>
      <p class="piece-name" aria-hidden="true">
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

function Middle() {
  const { game, view } = useControls();
  const shared = zonesOf(view, undefined);
  const drawn = shared.filter((zone) => isDrawn(game, zone));
  const undrawn = shared.filter((zone) => !drawn.includes(zone));
  return (
    <div class="middle">
      <span class="anchor" data-zone={undrawn.map(({ id }) => id).join(" ")} />
      {drawn.map((zone) =>
        zone.trick ? <Trick key={zone.id} zone={zone} /> : <Pile key={zone.id} zone={zone} named={isPlain(game)} />,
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
  const emptyHanded = !hand?.count && (view.result || heldOut);
  const seats = (numbers: number[]) =>
    numbers.map((number) => (
      <SeatPlace
        key={number}
        number={number}
        zones={zonesOf(view, number).filter((z) => z !== hand && z !== heldOut)}
      />
    ));
  return (
    <>
      <div class={classes({ ring: true, crowd: side === undefined, "no-sides": !side, full: side === 2 })}>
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
      <div class="own">{seats([me])}</div>
      {children}
      {hand && !emptyHanded && <Hand zone={hand} />}
      <Ladder />
    </>
  );
}
