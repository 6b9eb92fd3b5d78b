import { slotsOf, type View, type Zone } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { CardArt } from "../art/card";
import { Bag } from "../art/pieces";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { useControls } from "./controls";
import { offersAt, partsOf } from "./offers";
import { TableCard } from "./table-card";

/** How many backs stand for a hidden hand, and how many cards lie under a pile that looks thick. */
const MOST_BACKS = 7;
const THICK = 4;

export function zoneLabel(view: View, zone: Zone): string {
  const owner = zone.seat === undefined || view.seats.length === 1 ? undefined : view.seats[zone.seat]?.displayName;
  return [owner, zone.label, t("cardCount", { count: zone.count })].filter(Boolean).join(", ");
}

interface Props {
  zone: Zone;
  /** Its cards answer a tap or a drag even when they can't move. */
  own?: boolean;
  /** Writes the zone's name under it. */
  named?: boolean;
  /** Shows in the empty place. */
  children?: ComponentChildren;
}

/** Only the top of a squared-up pile shows, and perhaps a card that lies face up under it. */
function Stack({ zone, own }: Props) {
  const slots = slotsOf(zone);
  const top = zone.count - 1;
  const spread = Math.min(zone.count, Math.max(1, zone.showsTop));
  const under = zone.count > 1 && slots[top] === undefined ? slots[0] : undefined;
  return (
    <>
      {under !== undefined && (
        <div class="under">
          <TableCard spot={{ zone: zone.id, card: under }} />
        </div>
      )}
      <div class={classes({ stack: true, thick: zone.count >= THICK && spread === 1 })}>
        {slots
          .slice(zone.count - spread)
          .map((card, index) =>
            card === undefined ? (
              <Back />
            ) : (
              <TableCard
                key={card}
                spot={{ zone: zone.id, card }}
                own={own && index === spread - 1}
                style={{ "--n": index }}
              />
            ),
          )}
      </div>
    </>
  );
}

function Back() {
  return (
    <span class="card">
      <CardArt />
    </span>
  );
}

/** A row, a column or somebody else's hand: each card shows a strip. */
function Spread({ zone, own }: Props) {
  const summary = zone.layout === "LAYOUT_FAN" && !zone.cards.length;
  const slots = slotsOf(zone).slice(0, summary ? MOST_BACKS : undefined);
  const backs = slots.filter((card) => card === undefined).length;
  return (
    <div
      class={classes({ column: zone.layout === "LAYOUT_COLUMN", row: zone.layout !== "LAYOUT_COLUMN", summary })}
      style={{ "--count": slots.length, "--backs": backs }}
    >
      {slots.map((card, position) => (
        <TableCard
          key={`${card}/${position}`}
          spot={
            card === undefined
              ? { zone: zone.id, position }
              : { zone: zone.id, card, copy: position - slots.indexOf(card) }
          }
          own={own && card !== undefined}
        />
      ))}
    </div>
  );
}

/** Covers a pile that can be tapped as a whole: to draw from it, to slap it, or to put the chosen card on it. */
function PileButton({ zone }: { zone: Zone }) {
  const { view, offers, choices, hint, sending, tap } = useControls();
  const spot = { zone: zone.id };
  const target = choices.length > 1 && choices.filter(({ to }) => to === zone.id).length === 1;
  const whole = offersAt(offers, spot).find(({ foul }) => !foul);
  if (!target && !whole) return null;
  const label = target ? t("putOn", { zone: zoneLabel(view, zone) }) : `${whole!.label}: ${zoneLabel(view, zone)}`;
  const hinted = whole && whole.text === hint;
  return (
    <button
      class={classes({
        "pile-button": true,
        target,
        hinted,
        sending: sending.some(({ text }) => text === whole?.text),
      })}
      data-move={target ? undefined : whole!.text}
      aria-label={label}
      onClick={() => tap(spot)}
    >
      {partsOf(whole?.action).zone && <span>{whole?.label}</span>}
    </button>
  );
}

/** Any zone, drawn as its layout says. */
export function Pile(props: Props) {
  const { zone, named, children } = props;
  const { game, view } = useControls();
  const stacked = zone.layout === "LAYOUT_STACK";
  const bagged = game.look?.pieces && zone.seat === undefined && !zone.open;
  const counted = stacked
    ? zone.count > 1
    : zone.layout === "LAYOUT_FAN" && zone.count > 0 && !zone.cards.length && !game.look?.pieces;
  return (
    <div
      class={classes({ pile: true, [`zone-${zone.name}`]: true, empty: !zone.count, open: zone.open, bagged, named })}
      data-zone={zone.id}
      role="group"
      aria-label={zoneLabel(view, zone)}
    >
      {zone.count ? stacked ? <Stack {...props} /> : <Spread {...props} /> : <div class="outline">{children}</div>}
      {bagged && <Bag />}
      {counted && (
        <span class="count" aria-hidden="true">
          {zone.count}
        </span>
      )}
      {named && (
        <span class="caption" aria-hidden="true">
          {zone.label}
        </span>
      )}
      <PileButton zone={zone} />
    </div>
  );
}
