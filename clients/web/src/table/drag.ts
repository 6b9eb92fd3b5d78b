/** A press that moves less than this is a tap. */
const SLOP_PX = 9;

/** The zone that a dragged card covers most, which is kinder than the one under the finger. */
function zoneUnder(card: HTMLElement): string | undefined {
  const box = card.getBoundingClientRect();
  const overlaps = [...document.querySelectorAll<HTMLElement>(".pile[data-zone]")]
    .filter((zone) => !zone.contains(card))
    .map((zone) => {
      const other = zone.getBoundingClientRect();
      const width = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const height = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      return { id: zone.dataset.zone, area: Math.max(0, width) * Math.max(0, height) };
    });
  return overlaps.filter(({ area }) => area > 0).sort((a, b) => b.area - a.area)[0]?.id;
}

/** In a column, the cards on top go along. */
function carried(card: HTMLElement): HTMLElement[] {
  const column = [...(card.closest(".column")?.querySelectorAll<HTMLElement>(".card") ?? [card])];
  return column.slice(column.indexOf(card));
}

/** Follows a press on a card. The card stays where it was dropped until `onDrop` has settled. */
export function startDrag(press: PointerEvent, onDrop: (zone: string | undefined, dy: number) => unknown): void {
  if (press.button !== 0) return;
  const card = press.currentTarget as HTMLElement;
  const cards = carried(card);
  const listening = new AbortController();
  const { signal } = listening;
  let dragging = false;

  const putBack = () => {
    listening.abort();
    for (const each of cards) {
      each.classList.remove("dragged");
      each.style.translate = "";
    }
  };
  const follow = (event: PointerEvent) => {
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    dragging ||= Math.hypot(dx, dy) > SLOP_PX;
    for (const each of dragging ? cards : []) {
      each.classList.add("dragged");
      each.style.translate = `${dx}px ${dy}px`;
    }
  };
  const release = async (event: PointerEvent) => {
    listening.abort();
    if (!dragging) return;
    swallowClick();
    await onDrop(zoneUnder(card), event.clientY - press.clientY);
    putBack();
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", putBack, { signal });
}

/** A mouse sends a click after a drag, which must not count as a tap too. */
function swallowClick(): void {
  const swallow = (event: Event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
