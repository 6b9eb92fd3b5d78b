import { type Card, slotsOf, type Zone } from "@cardtable/client";
import { useRef } from "preact/hooks";
import { useSize } from "../ui/hooks";
import { useControls } from "./controls";
import { fan } from "./fan";
import { handOrder } from "./looks";
import type { Spot } from "./offers";
import { zoneLabel } from "./pile";
import { TableCard } from "./table-card";

function spotsOf(zone: Zone, order: (a: Card, b: Card) => number): Spot[] {
  if (zone.cards.length < zone.count) return slotsOf(zone).map((card, position) => ({ zone: zone.id, card, position }));
  const spots = zone.cards.map((card, index) => ({ zone: zone.id, card, copy: index - zone.cards.indexOf(card) }));
  return spots.sort((a, b) => order(a.card, b.card));
}

/** Cards held in a fan, large enough to tap: the viewer's own, or a hidden hand to draw from. */
export function Hand({ zone }: { zone: Zone }) {
  const { game, view } = useControls();
  const box = useRef<HTMLDivElement>(null);
  const ruler = useRef<HTMLDivElement>(null);
  const { card, height, places } = fan(zone.count, useSize(box).width, useSize(ruler).width || 1);
  return (
    <div ref={box} class="hand" data-zone={zone.id} role="group" aria-label={zoneLabel(view, zone)}>
      <div ref={ruler} class="ruler" />
      <div class="fan" style={{ "--card": `${card}px`, height: `${height}px` }}>
        {spotsOf(zone, handOrder(game, view)).map((spot, index) => {
          const { x, y, angle } = places[index]!;
          const style = { left: `${x}px`, top: `${y}px`, rotate: `${angle}deg` };
          const own = zone.seat === view.seat && spot.card !== undefined;
          return <TableCard key={`${spot.card}/${spot.copy ?? spot.position}`} spot={spot} own={own} style={style} />;
        })}
      </div>
    </div>
  );
}
