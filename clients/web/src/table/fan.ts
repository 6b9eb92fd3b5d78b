/** Where a card of a hand lies: the offset of its corner in pixels, and its tilt in degrees. */
export interface Place {
  x: number;
  y: number;
  angle: number;
}

const CARD_RATIO = 1.4;
/** The strip of each card that must show: enough for its corner, and for a thumb. */
export const NARROWEST_STRIP_PX = 30;
/** As shares of a card's width or height. */
const WIDEST_STRIP = 0.72;
const ROW_OFFSET = 0.42;
const SMALLER_IN_ROWS = 0.8;
const TILT_ROOM = 0.3;
const MOST_TILT = 9;
const TILT_PER_CARD = 2;

/** Lays out a hand in a width: one curved row if the cards fit, and else as many straight rows as they need. */
export function fan(count: number, width: number, fullCard: number): { card: number; height: number; places: Place[] } {
  const fitting = (card: number, room: number) => Math.max(1, Math.floor((room - card) / NARROWEST_STRIP_PX) + 1);
  const single = count <= fitting(fullCard, width - fullCard * TILT_ROOM);
  const card = single ? fullCard : fullCard * SMALLER_IN_ROWS;
  const room = single ? width - card * TILT_ROOM : width;
  const rows = Math.max(1, Math.ceil(count / fitting(card, room)));
  const perRow = Math.ceil(count / rows);
  const strip = Math.min(card * WIDEST_STRIP, (room - card) / Math.max(1, perRow - 1));
  const rowStep = card * CARD_RATIO * ROW_OFFSET;
  const tilt = single ? Math.min(MOST_TILT, (count - 1) * TILT_PER_CARD) : 0;
  const sag = (card * tilt) / 60;

  const places = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const fromMiddle = (index % perRow) - (inRow - 1) / 2;
    const outward = fromMiddle / Math.max(1, (inRow - 1) / 2);
    return { x: (width - card) / 2 + fromMiddle * strip, y: row * rowStep + sag * outward ** 2, angle: tilt * outward };
  });
  return { card, height: card * CARD_RATIO + (rows - 1) * rowStep + sag, places };
}
