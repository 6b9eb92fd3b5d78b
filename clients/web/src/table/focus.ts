// Puts the focus where the next choice is, for a player at the keyboard or with a screen reader.
import { useLayoutEffect, useRef } from "preact/hooks";
import { useListener } from "../ui/hooks";
import type { Controls } from "./controls";

const TO_FINISH_A_MOVE = [".pile-button.target", ".actions .move"];
const TO_BEGIN_A_MOVE = [".outcome :is(button, a)", ".card.playable", ".actions .move:not(.foul)"];

function first(selectors: string[]): HTMLElement | null | undefined {
  return selectors.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
}

/** Where a move began: its card, wherever that lies now, or else its pile. */
function startOf(control: HTMLElement): string[] {
  const zone = control.closest<HTMLElement>("[data-zone]")?.dataset.zone;
  const card = `button[data-card="${control.dataset.card}"]`;
  return zone ? [card, `[data-zone="${CSS.escape(zone)}"] button:last-of-type`] : [];
}

/** @param stayNear The player works on one layout throughout, so the focus stays by the last move. */
export function useFocusOnChoice({ view, selection }: Controls, stayNear: boolean): void {
  const byKeyboard = useRef(false);
  const lastMove = useRef<string[]>([]);
  useListener(window, "pointerdown", () => (byKeyboard.current = false));
  useListener(window, "keydown", (event: KeyboardEvent) => {
    byKeyboard.current = true;
    // The focus moves on by itself, so a key that is held down would make move after move.
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  useListener(window, "click", ({ target }: MouseEvent) => {
    const control = (target as Element).closest<HTMLElement>(".felt button:not(.target)");
    if (control && stayNear) lastMove.current = startOf(control);
  });

  const focus = (selectors: string[]) => {
    const options = { preventScroll: !byKeyboard.current, focusVisible: byKeyboard.current };
    first(selectors)?.focus(options);
  };
  const isLost = () => document.activeElement === document.body;
  useLayoutEffect(() => {
    const onDeadCard = !stayNear && document.activeElement?.matches(".card:not(.playable)");
    if (onDeadCard && !selection.length) focus(TO_BEGIN_A_MOVE);
  }, [view.prompt, view.legalMoves]);
  useLayoutEffect(() => {
    if (selection.length && !first([".card.playable:not(.selected)"])) focus(TO_FINISH_A_MOVE);
  }, [JSON.stringify(selection)]);
  useLayoutEffect(() => {
    if (isLost()) focus([...(view.result ? [] : lastMove.current), ...TO_BEGIN_A_MOVE]);
  });
}
