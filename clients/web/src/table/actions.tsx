// What is asked of the player, and a button for each move that has no card. Answers lie under the prompt, and what
// may be called at any time lies by the player's seat, so that neither ever takes the other's place.
import { isMyTurn, type NumberRange, withNumber } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { SuitIcon } from "../art/card";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { Confirm } from "../ui/dialog";
import { useControls } from "./controls";
import { buttonOffers, mayAnnounce, type Offer, partsOf, standsFor } from "./offers";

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
  const { hint, sending } = useControls();
  const { action, foul, optional, text, label } = offer;
  const { suit } = partsOf(action);
  const loud = !foul && !chosen && label?.endsWith("!");
  const looks = { suit, number, loud, foul, chosen: chosen && !suit, quiet: optional && !chosen };
  return (
    <button
      class={classes({
        move: true,
        ...looks,
        hinted: text === hint,
        sending: sending.some((wish) => wish.text === text),
      })}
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

function MoveButtons({ shown }: { shown: Offer[] }) {
  const { selection, choose } = useControls();
  const [doubt, setDoubt] = useState<Offer>();
  const attempt = (offer: Offer) => (offer.foul || offer.action?.resign ? setDoubt(offer) : choose(offer));
  return (
    <>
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
      {doubt && (
        <Confirm
          question={t(doubt.foul ? "foulWarning" : "resignWarning")}
          action={doubt.label ?? doubt.text}
          onConfirm={() => choose(doubt)}
          onClose={() => setDoubt(undefined)}
        />
      )}
    </>
  );
}

/** The answers to the prompt, or the ways to finish a move whose cards are picked. */
export function Actions() {
  const { view, offers, selection, choices, cancel } = useControls();
  const answers = buttonOffers(offers, view.zones).filter(({ optional }) => !optional);
  return (
    <div class="actions" role="group" aria-label={t("yourMoves")}>
      <MoveButtons shown={selection.length ? choices : answers} />
      {selection.length > 0 && (
        <button class="quiet" onClick={cancel}>
          {t("cancel")}
        </button>
      )}
    </div>
  );
}

/** The moves that nobody waits for. A foul among them is of no use to anyone, and gets no button. */
export function Asides() {
  const { view, offers, selection, announcing, setAnnouncing } = useControls();
  const asides = buttonOffers(offers, view.zones).filter(({ optional, foul }) => optional && !foul);
  return (
    <div class="asides">
      <MoveButtons shown={selection.length ? [] : asides} />
      {mayAnnounce(offers) && (
        <button class="loud" aria-pressed={announcing} onClick={() => setAnnouncing(!announcing)}>
          {t("announce")}
        </button>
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

/** @param behind The table is pausing on something, and a tap goes on. */
export function Prompt({ behind }: { behind: boolean }) {
  const { view, active, selection, choices, announcing, sending } = useControls();
  const step = selection.length ? nextStep(choices) : announcing && t("nowTheCard");
  const move = sending.find(({ label }) => label)?.label;
  return (
    <p class={classes({ prompt: true, mine: active && isMyTurn(view) })}>
      <span role="status">{step || view.headline}</span>
      {behind && !view.headline && <small>{t("tapToGoOn")}</small>}
      {move && <small class="on-its-way">{t("sending", { move })}</small>}
    </p>
  );
}
