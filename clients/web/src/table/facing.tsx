import type { Zone } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { useListener } from "../ui/hooks";
import { useControls } from "./controls";
import { Halves } from "./halves";
import { offersAt } from "./offers";
import { Pile } from "./pile";
import { otherSeats, SeatPlace, zonesOf } from "./seat";

const isCentre = (zone: Zone) => zone.name === "centre";
const isPile = (zone: Zone) => zone.name.startsWith("pile");

/** Everyone's piles round the centre piles. Nothing shifts while cards move, so that a thumb finds its place. */
export function Facing({ children }: { children: ComponentChildren }) {
  const { view, offers, tap } = useControls();
  const me = view.seat ?? 0;
  const centres = view.zones.filter(isCentre);
  const pilesOf = (seat: number) => zonesOf(view, seat).filter(isPile);
  const stockOf = (seat: number) => zonesOf(view, seat).filter((zone) => !isPile(zone) && !isCentre(zone));
  const row = (zones: Zone[], own: boolean) => (
    <div class="piles" style={{ "--piles": zones.length }}>
      {zones.map((zone) => (
        <Pile key={zone.id} zone={zone} own={own} />
      ))}
    </div>
  );

  useListener(window, "keydown", (event: KeyboardEvent) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    const [centre, pile] = [centres, pilesOf(me)].map((zones) => zones[Number(event.key) - 1]);
    if (centre && offersAt(offers, { zone: centre.id }).length) tap({ zone: centre.id });
    else if (pile?.count) tap({ zone: pile.id, card: pile.cards.at(-1) }, true);
  });

  const board = (
    <>
      <div class={`rivals of-${view.seats.length}`}>
        {otherSeats(view).map((seat) => (
          <div key={seat} class="rival">
            <SeatPlace number={seat} zones={stockOf(seat)} />
            {row(pilesOf(seat), false)}
          </div>
        ))}
      </div>
      <div class="centres">{row(centres, false)}</div>
    </>
  );
  return (
    <Halves
      board={board}
      zones={stockOf(me)}
      hand={!view.result && <div class="my-piles">{row(pilesOf(me), true)}</div>}
    >
      {children}
    </Halves>
  );
}
