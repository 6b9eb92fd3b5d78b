// The strip above the hand: what is asked of the player, and a button for each move that has no card.
import { isMyTurn, type NumberRange, withNumber } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { SuitIcon } from "../art/card";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { Confirm } from "../ui/dialog";
import { useControls } from "./controls";
import { announcement, buttonOffers, type Offer, partsOf, standsFor } from "./offers";

/** The number alone, if this is one of a row of buttons that differ only in their number. */
function numberAmong(shown: Offer[], offer: Offer): string | undefined {
  const form = ({ label = "" }: Offer) => label.replace(/\d+/, "#");
  const alike = shown.filter((other) => /^\S+ \d+$/.test(other.text) && form(other) === form(offer));
  const number = offer.text.split(" ")[1];
  return alike.length > 1 && offer.label?.match(/\d+/)?.[0] === number ? number : undefined;
}

interface ButtonProps {
  offer: Offer;
  /** Shows in place of the label. */
  number?: string;
  /** It completes a move whose cards are picked. */
  chosen: boolean;
  onClick(): void;
}

function MoveButton({ offer, number, chosen, onClick }: ButtonProps) {
  const { hint } = useControls();
  const { action, foul, optional, text, label } = offer;
  const { suit } = partsOf(action);
  const loud = !foul && !chosen && label?.endsWith("!");
  const looks = { suit, number, loud, foul, chosen: chosen && !suit, quiet: optional && !chosen };
  return (
    <button
      class={classes({ move: true, ...looks, hinted: text === hint })}
      data-move={text}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      {suit ? <SuitIcon suit={suit} /> : (number ?? label)}
    </button>
  );
}

/** A move with a number from a range: a slider and a field to set it, and a button to make the move. */
function NumberMove({ offer, range, onChoose }: { offer: Offer; range: NumberRange; onChoose(offer: Offer): void }) {
  const { hint } = useControls();
  const [typed, setTyped] = useState(String(range.min));
  const hinted = standsFor(offer, hint) && / (-?\d+)(?!\S)/.exec(hint!)?.[1];
  useEffect(() => void (hinted && setTyped(hinted)), [hinted]);
  const chosen = withNumber(offer, Number(typed));
  const input = { ...range, value: typed, "aria-label": t("amount") };
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => setTyped(currentTarget.value);
  const submit = (event: Event) => {
    event.preventDefault();
    onChoose(chosen);
  };
  return (
    <form class="number-move" onSubmit={submit}>
      <input type="range" {...input} onInput={onInput} />
      <input type="number" required {...input} onInput={onInput} />
      <button class={classes({ move: true, hinted: chosen.text === hint })} data-move={chosen.text}>
        {chosen.label}
      </button>
    </form>
  );
}

export function Actions() {
  const { view, offers, selection, choices, announcing, setAnnouncing, choose, cancel } = useControls();
  const [doubt, setDoubt] = useState<Offer>();
  const attempt = (offer: Offer) => (offer.foul || offer.action?.resign ? setDoubt(offer) : choose(offer));
  const call = announcement(offers);
  const plain = buttonOffers(offers, view.zones).filter((offer) => !(offer === call && offer.foul));
  const shown = selection.length ? choices : plain.sort((a, b) => Number(a.foul) - Number(b.foul));
  return (
    <div class="actions" role="group" aria-label={t("yourMoves")}>
      {shown.map((offer) =>
        offer.numberRange ? (
          <NumberMove key={offer.text} offer={offer} range={offer.numberRange} onChoose={attempt} />
        ) : (
          <MoveButton
            key={offer.text}
            offer={offer}
            number={numberAmong(shown, offer)}
            chosen={selection.length > 0}
            onClick={() => attempt(offer)}
          />
        ),
      )}
      {call && !selection.length && (
        <button class="loud" aria-pressed={announcing} onClick={() => setAnnouncing(!announcing)}>
          {announcing && "✓ "}
          {call.label}
        </button>
      )}
      {selection.length > 0 && (
        <button class="quiet" onClick={cancel}>
          {t("cancel")}
        </button>
      )}
      {doubt && (
        <Confirm
          question={t(doubt.foul ? "foulWarning" : "resignWarning")}
          action={doubt.label ?? doubt.text}
          onConfirm={() => choose(doubt)}
          onClose={() => setDoubt(undefined)}
        />
      )}
    </div>
  );
}

/** What is left to say about the cards that are picked. */
function nextStep(choices: Offer[]): string | undefined {
  if (!choices.length) return t("moreCards");
  if (choices.some(({ action }) => partsOf(action).suit)) return t("whichSuit");
  return new Set(choices.map(({ to }) => to)).size > 1 ? t("whereTo") : undefined;
}

export function Prompt() {
  const { view, active, selection, choices } = useControls();
  return (
    <p class={classes({ prompt: true, mine: active && isMyTurn(view) })} role="status">
      <span>{(selection.length > 0 && nextStep(choices)) || view.headline}</span>
    </p>
  );
}
