import { useContext } from "preact/hooks";
import { CardArt } from "../art/card";
import { cardCode, cardName } from "../i18n/cards";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { useControls } from "./controls";
import { startDrag } from "./drag";
import { offersAt, offersWith, sameSpot, type Spot, standsFor } from "./offers";
import { TableTraces } from "./seat";

/** A card from the hand that is pulled up this far is played. */
const THROW_PX = 50;

type Style = { [property: string]: string | number };

interface Props {
  spot: Spot;
  /** The viewer's own, so it answers a tap even when it can't be played. */
  own?: boolean;
  /** Says more than the card's name to a screen reader. */
  label?: string;
  style?: Style;
}

/** A card on the table: a button if there is something to do with it, and else a picture. */
export function TableCard({ spot, own, label, style }: Props) {
  const { view, active, offers, selection, hint, sending, tap, drop } = useControls();
  const { arrived } = useContext(TableTraces);
  const { card } = spot;
  const here = offersAt(offers, spot);
  const name = label ?? (card === undefined ? t("faceDownCard", { number: (spot.position ?? 0) + 1 }) : cardName(card));
  if (!here.length && !(own && active)) {
    const role = card === undefined ? {} : ({ role: "img", "aria-label": name } as const);
    return (
      <span class="card" data-card={card} style={style} {...role}>
        <CardArt card={card} />
      </span>
    );
  }
  const inHand = view.zones.find(({ id }) => id === spot.zone)?.name === "hand";
  const selected = selection.some((picked) => sameSpot(picked, spot));
  const playable = (selected ? here : offersWith(here, [...selection, spot])).some(({ foul }) => !foul);
  const isPartOf = (text?: string) =>
    here.some((offer) => standsFor(offer, text) && (!offer.cardChoice || text?.split(" ").includes(cardCode(card!))));
  const isNew = inHand && arrived.filter((other) => other === card).length > (spot.copy ?? 0);
  const marks = { hinted: isPartOf(hint), sending: sending.some(({ text }) => isPartOf(text)), arrived: isNew };
  const dropped = (zone: string | undefined, dy: number) =>
    inHand ? dy < -THROW_PX && tap(spot) : zone ? drop(spot, zone) : undefined;
  return (
    <button
      class={classes({ card: true, playable, selected, ...marks, movable: card !== undefined })}
      data-card={card}
      style={style}
      aria-label={[name, isNew && t("newCard"), playable && t("playable")].filter(Boolean).join(", ")}
      aria-pressed={selected || undefined}
      onClick={(event) => tap(spot, event.detail > 0)}
      onPointerDown={card === undefined ? undefined : (event) => startDrag(event, dropped)}
    >
      <CardArt card={card} />
    </button>
  );
}
