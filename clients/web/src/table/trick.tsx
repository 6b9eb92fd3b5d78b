import type { Zone } from "@cardtable/client";
import { useContext } from "preact/hooks";
import { cardName } from "../i18n/cards";
import { classes } from "../ui/classes";
import { useControls } from "./controls";
import { latestPlays } from "./looks";
import { zoneLabel } from "./pile";
import { TableTraces } from "./seat";
import { TableCard } from "./table-card";

/** Cards lie a little askew, as thrown cards do. */
const TILTS = [-2, 5, 2, -5];

/** A trick in the middle of the table, with each card lying toward the seat that played it. */
export function Trick({ zone }: { zone: Zone }) {
  const { view } = useControls();
  const { winners } = useContext(TableTraces);
  const count = view.seats.length;
  return (
    <div class={`trick of-${count}`} data-zone={zone.id} role="group" aria-label={zoneLabel(view, zone)}>
      {latestPlays(zone).map(([seat, cards]) => {
        const turn = (2 * Math.PI * (seat - (view.seat ?? 0))) / count;
        const style = { "--x": -Math.sin(turn).toFixed(3), "--y": Math.cos(turn).toFixed(3) };
        return (
          <div key={seat} class={classes({ play: true, won: winners.includes(seat) })} style={style}>
            {cards.map((card) => (
              <TableCard
                spot={{ zone: zone.id, card }}
                label={`${view.seats[seat]?.displayName}: ${cardName(card)}`}
                style={{ rotate: `${TILTS[seat % TILTS.length]}deg` }}
              />
            ))}
          </div>
        );
      })}
    </div>
  );
}
