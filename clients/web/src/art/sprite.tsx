// Drawings that many cards share, defined once in the page. A card is 100 by 140 units.
import { rankIndex } from "../i18n/cards";
import { Jack, Joker, King, Queen } from "./courts";

/** Each suit fills a square from -10 to 10. */
const SUIT_PATHS = {
  SUIT_HEARTS: "M0 10C-2 6-9.5 1-9.5-4.3-9.5-10.5-1.6-11.4 0-4.8 1.6-11.4 9.5-10.5 9.5-4.3 9.5 1 2 6 0 10Z",
  SUIT_DIAMONDS: "M0-10.5Q3.4-4.6 8.2 0 3.4 4.6 0 10.5-3.4 4.6-8.2 0-3.4-4.6 0-10.5Z",
  SUIT_SPADES: "M0-10.5C2-6.5 9-2.5 9 2.3 9 7 3 8 .8 4Q1 8 3.4 10H-3.4Q-1 8-.8 4C-3 8-9 7-9 2.3-9-2.5-2-6.5 0-10.5Z",
  SUIT_CLUBS: "M-2.3-1.6A4.6 4.6 0 1 1 2.3-1.6 4.6 4.6 0 1 1 .9 3.4Q1 8 3.4 10H-3.4Q-1 8-.9 3.4A4.6 4.6 0 1 1-2.3-1.6Z",
};

const SQUEEZED = { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
const NUMBERED_PIECES = 13;

function CardBack() {
  return (
    <g id="card-back">
      <rect x="5" y="5" width="90" height="130" rx="5" fill="#1f3f78" />
      <rect x="9" y="9" width="82" height="122" rx="3" fill="url(#lattice)" stroke="#dfe8f7" stroke-width="1.2" />
      <circle cx="50" cy="70" r="23" fill="#1f3f78" stroke="#dfe8f7" stroke-width="1.5" />
      <circle cx="50" cy="70" r="19.5" fill="#f4f1e8" />
      <g fill="#1f3f78">
        <path d="M50 72c-8 0-10-7-9-15l5 4 4-7 4 7 5-4c1 8-1 15-9 15Z" />
        <path d="M49 71h2v15h-2zM50 85c-7-1-10-5-11-11 6 1 10 5 11 11 1-6 5-10 11-11-1 6-4 10-11 11Z" />
      </g>
    </g>
  );
}

function Wood() {
  return (
    <g id="wood">
      <circle cx="50" cy="53" r="46" fill="#5b3516" />
      <circle cx="50" cy="47" r="46" fill="url(#grain)" />
      <g fill="none" stroke="#7a4a1e" stroke-linecap="round">
        <path d="M14 27q30-9 66-7M7 42q40-10 85-6M7 58q45-9 86-5M16 73q35-7 70-5M31 85q20-3 42-2" opacity=".25" />
        <circle cx="50" cy="47" r="41" stroke-width="1.5" opacity=".7" />
      </g>
    </g>
  );
}

/** The letters and numbers on cards and pieces. Drawn from here, they are pictures and not a button's text. */
function Indices() {
  return (
    <>
      {[..."23456789TJQKA"].map((rank) => (
        <text id={`index-${rank}`} x="14.5" y="26" font-size="26" {...(rank === "T" && SQUEEZED)}>
          {rankIndex(rank)}
        </text>
      ))}
      <g id="index-joker" font-size="14" fill="#b3202c">
        {[..."JOKER"].map((letter, row) => (
          <text x="11" y={19 + row * 13}>
            {letter}
          </text>
        ))}
      </g>
      {Array.from({ length: NUMBERED_PIECES }, (_, number) => (
        <text id={`piece-${number}`} x="50" y="64" font-size="48">
          {number}
        </text>
      ))}
    </>
  );
}

export function Sprite() {
  return (
    <svg class="sprite" aria-hidden="true">
      <defs>
        <pattern id="lattice" width="10" height="10" patternUnits="userSpaceOnUse">
          <path d="M5 0l5 5-5 5-5-5z" fill="none" stroke="#8fabdc" stroke-width=".8" />
          <circle cx="5" cy="5" r="1.1" fill="#dfe8f7" />
        </pattern>
        <radialGradient id="grain" cx=".35" cy=".3" r=".85">
          <stop offset="0" stop-color="#e9bf80" />
          <stop offset="1" stop-color="#b0722f" />
        </radialGradient>
        {Object.entries(SUIT_PATHS).map(([suit, path]) => (
          <path id={suit} d={path} />
        ))}
        <Indices />
        <CardBack />
        <Wood />
        <King />
        <Queen />
        <Jack />
        <Joker />
      </defs>
    </svg>
  );
}
