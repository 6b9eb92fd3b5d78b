import { type Card, rankAndSuit, type Suit } from "@cardtable/client";
import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { cardName, suitName } from "../i18n/cards";
import { isPiece, PieceBack, PieceFace } from "./pieces";

/** What lies face down at this table: wooden pieces or cards. */
export const UsesPieces = createContext(false);

const [LEFT, MIDDLE, RIGHT] = [37, 50, 63];
const pairs = (...rows: number[]) => rows.flatMap((y) => [[LEFT, y] as const, [RIGHT, y] as const]);
const singles = (...rows: number[]) => rows.map((y) => [MIDDLE, y] as const);
const PIPS: { [rank: string]: (readonly [number, number])[] } = {
  2: singles(30, 110),
  3: singles(30, 70, 110),
  4: pairs(30, 110),
  5: [...pairs(30, 110), ...singles(70)],
  6: pairs(30, 70, 110),
  7: [...pairs(30, 70, 110), ...singles(50)],
  8: [...pairs(30, 70, 110), ...singles(50, 90)],
  9: [...pairs(25, 55, 85, 115), ...singles(70)],
  T: [...pairs(25, 55, 85, 115), ...singles(40, 100)],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

function Pip({ suit, x, y, size }: { suit: Suit; x: number; y: number; size: number }) {
  return <use href={`#${suit}`} transform={`translate(${x} ${y}) scale(${size} ${y > 70 ? -size : size})`} />;
}

function Picture({ rank, suit }: { rank: string; suit: Suit }) {
  const pips = PIPS[rank];
  if (rank === "A") return <Pip suit={suit} x={50} y={70} size={2.4} />;
  if (pips) return <>{pips.map(([x, y]) => Pip({ suit, x, y, size: pips.length > 8 ? 0.95 : 1.08 }))}</>;
  return (
    <>
      <use href={`#court-${rank}`} />
      <use href={`#court-${rank}`} transform={UPSIDE_DOWN} />
    </>
  );
}

function Corner({ rank, suit, transform }: { rank: string; suit: Suit; transform?: string }) {
  return (
    <g transform={transform}>
      <use href={`#index-${rank}`} />
      <Pip suit={suit} x={14} y={39.5} size={0.85} />
    </g>
  );
}

function JokerPicture() {
  return (
    <>
      <use href="#index-joker" />
      <use href="#index-joker" transform={UPSIDE_DOWN} />
      <use href="#court-joker" transform="translate(-25 16) scale(1.5)" />
    </>
  );
}

function Drawing({ card }: { card: Card | undefined }) {
  if (card === undefined) return <use href="#card-back" />;
  if (card === "CARD_JOKER") return <JokerPicture />;
  const face = rankAndSuit(card);
  if (!face) return <Named name={cardName(card)} />;
  return (
    <g class={face.suit}>
      <g class="far">
        <Corner {...face} transform="translate(-2 -2) scale(2.1)" />
        <use href={`#${face.suit}`} transform="translate(72 112) scale(2)" />
      </g>
      <g class="near">
        <Picture {...face} />
        <Corner {...face} />
        <g class="top-pip">
          <Pip suit={face.suit} x={87} y={15} size={0.9} />
        </g>
        <Corner {...face} transform={UPSIDE_DOWN} />
      </g>
    </g>
  );
}

/** A plug-in's own card, which has only a name. It runs up the edge too, which is all that shows in a fan. */
function Named({ name }: { name: string }) {
  const size = (room: number) => Math.min(24, (1.4 * room) / name.length);
  return (
    <>
      <text transform="translate(22 70) rotate(-90)" font-size={size(120)}>
        {name}
      </text>
      <text x="62" y="76" font-size={size(60)}>
        {name}
      </text>
    </>
  );
}

/** A card or a piece, as wide as the CSS variable `--card`. Without `card`, its back. */
export function CardArt({ card }: { card?: Card }): JSX.Element {
  const pieces = useContext(UsesPieces);
  if (card === undefined ? pieces : isPiece(String(card))) {
    return <span class="art piece">{card ? <PieceFace card={String(card)} /> : <PieceBack />}</span>;
  }
  return (
    <span class="art paper">
      <svg viewBox="0 0 100 140" aria-hidden="true">
        <Drawing card={card} />
      </svg>
    </span>
  );
}

export function SuitIcon({ suit }: { suit: Suit }) {
  return (
    <svg class={`suit-icon ${suit}`} viewBox="-11 -11 22 22" role="img" aria-label={suitName(suit)}>
      <use href={`#${suit}`} />
    </svg>
  );
}
