// A control that has just appeared, moved or changed its meaning takes no tap: the finger was aimed at something else.
import { useLayoutEffect, useRef } from "preact/hooks";
import { wants } from "./settings";

/** The usual limit of a double click. */
const SETTLE_MS = 500;
/** A control that shifts less than this is still under the finger that was aimed at it. */
const SHIFT_PX = 22;
const CONTROLS = "button, a.button, dialog, .felt";

interface Sighting {
  meaning: string;
  x: number;
  y: number;
  since: number;
}

/** Where a control comes to rest, whatever the scrolling. A card in a fan may still be gliding there. */
function restingPlace(control: HTMLElement): { x: number; y: number } {
  const parent = control.offsetParent instanceof HTMLElement ? restingPlace(control.offsetParent) : { x: 0, y: 0 };
  const { left, top } = control.style;
  return {
    x: parent.x + (left ? parseFloat(left) : control.offsetLeft),
    y: parent.y + (top ? parseFloat(top) : control.offsetTop),
  };
}

function meaningOf(control: HTMLElement): string {
  const uncovered = control.matches(".column > :last-child");
  return `${control.dataset.move ?? control.getAttribute("aria-label") ?? ""} ${uncovered}`;
}

/** @param question Changes when the player is asked something new, which gives every card and button a new meaning. */
export function useTapGuard(on: boolean, question: number): void {
  const asked = useRef(question);
  asked.current = question;
  useLayoutEffect(() => {
    if (!on) return;
    const seen = new WeakMap<Element, Sighting>();
    const survey = () => {
      for (const control of document.querySelectorAll<HTMLElement>(CONTROLS)) {
        const meaning = `${meaningOf(control)} ${control.closest(".felt") ? asked.current : ""}`;
        const [old, { x, y }] = [seen.get(control), restingPlace(control)];
        const same = old?.meaning === meaning && Math.hypot(x - old.x, y - old.y) < SHIFT_PX;
        if (!same) seen.set(control, { meaning, x, y, since: Date.now() });
      }
    };
    const guard = (tap: MouseEvent) => {
      const control = (tap.target as Element).closest(CONTROLS);
      const age = Date.now() - ((control && seen.get(control)?.since) ?? 0);
      const byKeyboard = tap.detail === 0;
      if (byKeyboard || age < 0 || age >= SETTLE_MS || !wants("tapGuard")) return;
      tap.stopPropagation();
      tap.preventDefault();
    };
    const observer = new MutationObserver(survey);
    const attributeFilter = ["aria-label", "data-move", "data-version"];
    observer.observe(document.getElementById("app")!, { subtree: true, childList: true, attributeFilter });
    survey();
    addEventListener("click", guard, true);
    return () => (observer.disconnect(), removeEventListener("click", guard, true));
  }, [on]);
}
