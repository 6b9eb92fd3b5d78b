// Cards fly as the events say. A copy flies above the page while the real card, already in its new place, is hidden.
// This needs only that zones carry `data-zone`, and that their cards are `.card` with `data-card` when face up.
import type { CardsMoved, TableEvent } from "@cardtable/client";

const FLIGHT_MS = 320;
const QUICK_FLIGHT_MS = 150;
/** All the cards of a deal set off within this time. */
const SPREAD_MS = 420;
const STAGGER_MS = 50;
const MOST_FLIGHTS = 36;
const EASING = "cubic-bezier(0.25, 0.7, 0.3, 1)";

interface Pose {
  x: number;
  y: number;
  width: number;
  angle: string;
}

function zoneElement(id: string): HTMLElement | null {
  return document.querySelector(`[data-zone~="${CSS.escape(id)}"]`);
}

function poseOf(element: HTMLElement): Pose {
  const box = element.getBoundingClientRect();
  const width = element.matches(".card") ? element.offsetWidth : Math.min(box.width, box.height / 1.4);
  const angle = getComputedStyle(element).rotate.replace("none", "0deg");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width, angle };
}

/** The element of one moved card in a zone: its face if that shows, else a back that no other flight has taken. */
function claim(zone: HTMLElement, move: CardsMoved, index: number, taken: Set<Element>): HTMLElement | undefined {
  const cards = [...zone.querySelectorAll<HTMLElement>(".card")].filter((card) => !taken.has(card));
  const face = cards.findLast((card) => card.dataset.card === String(move.cards[index]));
  const found = face ?? cards.findLast((card) => !card.dataset.card);
  if (found) taken.add(found);
  return found;
}

function placed({ x, y, width, angle }: Pose, size: number): Keyframe {
  return { transform: `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${angle}) scale(${width / size})` };
}

function ghost(art: Node, frames: Pose[], timing: KeyframeAnimationOptions): void {
  const size = Math.max(...frames.map((pose) => pose.width), 1);
  const element = Object.assign(document.createElement("div"), { className: "ghost", ariaHidden: "true" });
  element.style.setProperty("--card", `${size}px`);
  element.append(art.cloneNode(true));
  document.body.append(element);
  const keyframes = frames.map((pose) => placed(pose, size));
  element.animate(keyframes, { fill: "both", ...timing }).onfinish = () => element.remove();
}

/** A pile shows only its top card, so the old top must stay in sight until the new one has landed on it. */
function coveredTop(move: CardsMoved): { art: Node; pose: Pose } | undefined {
  const top = zoneElement(move.to)?.querySelector<HTMLElement>(".stack > .card:last-of-type");
  return top ? { art: top.firstChild!.cloneNode(true), pose: poseOf(top) } : undefined;
}

/** Call before the page shows the events, to note where the cards lie. Call what it returns right after. */
export function takeOff(events: TableEvent[], quick: boolean): () => void {
  const moves = events.flatMap((event) => event.cardsMoved ?? []);
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const taken = new Set<Element>();
  const share = Math.max(1, Math.floor(MOST_FLIGHTS / moves.length));
  const flights = moves.slice(-MOST_FLIGHTS).flatMap((move) => {
    const zone = zoneElement(move.from);
    if (!zone) return [];
    const covered = coveredTop(move);
    return Array.from({ length: Math.min(move.count, share) }, (_, index) => {
      const card = claim(zone, move, index, taken);
      const art = card?.firstChild?.cloneNode(true);
      return { move, index, art, from: poseOf(card ?? zone), covered: index ? undefined : covered };
    });
  });

  return () => {
    const duration = quick ? QUICK_FLIGHT_MS : FLIGHT_MS;
    const stagger = quick ? 0 : Math.min(STAGGER_MS, SPREAD_MS / flights.length);
    const back = document.querySelector("#spare-back > *");
    taken.clear();
    const landings = flights.flatMap((flight, order) => {
      const zone = zoneElement(flight.move.to);
      const card = zone ? claim(zone, flight.move, flight.index, taken) : undefined;
      return zone ? { ...flight, card, to: poseOf(card ?? zone), delay: order * stagger } : [];
    });
    for (const { covered, card, delay } of landings) {
      if (covered && card) ghost(covered.art, [covered.pose, covered.pose], { duration: duration + delay });
    }
    for (const { art, card, from, to, delay } of landings) {
      const picture = card?.firstChild ?? art ?? back;
      if (picture) ghost(picture, [from, to], { duration, delay, easing: EASING });
      card?.animate({ opacity: [0, 0] }, duration + delay);
    }
  };
}
