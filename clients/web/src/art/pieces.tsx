// The pieces in the schema's `Card`: wooden discs with a painted picture, 100 by 100 units.
import type { JSX } from "preact";

const INK = "#3a2413";
const RED = "#b5302c";
const BLUE = "#27508f";

const PICTURES: { [piece: string]: () => JSX.Element } = {
  CARD_JAN_RIT: () => (
    <>
      <path d="M45 58l-8 8 3 9h-6M55 58l9 5-1 11h6M43 43l-11 4-4-8M57 43l10-3 4-8" fill="none" stroke-width="4" />
      <path d="M43 40h14l3 20H40z" fill={RED} />
      <circle cx="50" cy="33" r="7.5" fill="#f8dcbf" />
      <path d="M42 30c1-11 10-16 21-11-5 2-6 6-5 11z" fill={BLUE} />
      <path d="M47.5 33v.1M52.5 33v.1M50 46v.1M50 52v.1" stroke-width="2.2" />
    </>
  ),
  CARD_SMOEL: () => (
    <>
      <path d="M28 38c-7-4-7 12 1 11M72 38c7-4 7 12-1 11M28 42c0-28 44-28 44 0 0 40-44 40-44 0z" fill="#e9b48a" />
      <path d="M35 32l11 5M65 32l-11 5M41 41v1M59 41v1" stroke-width="3.5" />
      <path d="M50 42c-7 10 7 10 0 0M37 55q13-4 26 0-13 17-26 0z" fill={INK} />
      <path d="M45 59h10v7c0 8-10 8-10 0z" fill={RED} />
    </>
  ),
  CARD_PISPOT: () => (
    <>
      <path d="M66 42c15-4 15 18-1 17" fill="none" stroke-width="4" />
      <path d="M29 36c-9 14-4 28 8 32v3h21v-3c12-4 17-18 8-32z" fill="#fff" />
      <path d="M28 50q5-6 10 0t10 0 10 0 10 0M33 59q15 5 29 0" fill="none" stroke={BLUE} stroke-width="2.5" />
      <ellipse cx="47.5" cy="34" rx="23" ry="6" fill="#cfdcf0" />
    </>
  ),
  CARD_WITTEBROOD: () => <></>,
  CARD_HERBERG: () => (
    <>
      <path d="M29 72V42h5v-8h5v-7h5v-7h8v7h5v7h5v8h5v30z" fill={RED} />
      <path d="M43 72V60c0-6 10-6 10 0v12z" fill="#2f6b38" />
      <path d="M33 49h7v9h-7zM56 49h7v9h-7zM44 35h8v9h-8z" fill="#ffe08a" />
      <path d="M67 45h13M71 45v3h8v9h-8v-9M79 45v3" fill="#ffe08a" />
    </>
  ),
  CARD_POESJE: () => (
    <>
      <path d="M60 70c16 1 17-12 11-19" fill="none" stroke-width="5" />
      <path d="M35 73c-5-12 1-22 5-28-6-4-6-10-5-15V19l8 6h8l8-6v11c1 5 1 11-5 15 8 6 13 17 8 28z" fill={INK} />
      <path d="M42 34v1.5M52 34v1.5" stroke="#ffe08a" stroke-width="3.5" />
      <path d="M40 46q7 4 14 0" fill="none" stroke={RED} stroke-width="3" />
      <path d="M36 38l-10-1M36 40l-9 4M58 38l10-1M58 40l9 4" stroke-width="1" />
    </>
  ),
  CARD_VOGEL: () => (
    <>
      <path d="M48 61v10M55 60v11M32 71h36" fill="none" stroke-width="2.5" />
      <path d="M69 31l11 4-11 4z" fill="#e9b23c" />
      <path d="M19 41l15 3c9-2 15-5 17-12 3-11 19-9 19 4 1 18-9 27-22 27-9 0-15-5-18-11z" fill={BLUE} />
      <path d="M37 48c8-5 15-6 21-4-1 11-13 14-21 4z" fill="#8fabdc" />
      <path d="M62 33v.1" stroke="#fff" stroke-width="3.5" />
    </>
  ),
  CARD_KAP_AF: () => (
    <>
      <path d="M57 48c-2-17 6-26 20-23-1 12-8 20-20 23z" fill={RED} />
      <path d="M19 55c9 3 52 3 62 0-5 17-57 17-62 0zM34 57l3-26q12-5 24 0l3 26z" fill={INK} />
      <path d="M35 48q14 4 28 0l1 7q-15 4-30 0z" fill="#e9b23c" />
    </>
  ),
};

export function isPiece(card: string): boolean {
  return card in PICTURES || card.startsWith("CARD_PIECE_");
}

export function PieceFace({ card }: { card: string }) {
  const Picture = PICTURES[card];
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <use href="#wood" />
      <circle cx="50" cy="47" r="37" fill="#fbf1d9" stroke="#7a4a1e" />
      {Picture ? (
        <g stroke={INK} stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round">
          <Picture />
        </g>
      ) : (
        <use href={`#piece-${card.replace("CARD_PIECE_", "")}`} fill={INK} />
      )}
    </svg>
  );
}

export function PieceBack() {
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <use href="#wood" />
      <circle cx="50" cy="47" r="28" fill="none" stroke="#7a4a1e" stroke-width="1.5" opacity=".6" />
      <circle cx="50" cy="51" r="16" fill="#6b3f19" opacity=".55" />
      <circle cx="50" cy="45" r="16" fill="url(#grain)" stroke="#7a4a1e" />
    </svg>
  );
}

export function Bag() {
  return (
    <svg class="bag" viewBox="0 0 100 100" aria-hidden="true" stroke="#3d0f14" stroke-width="2" stroke-linejoin="round">
      <path d="M39 30L28 8q8 5 14-2 8 6 16 0 6 7 14 2L61 30z" fill="#a5333b" />
      <path d="M39 29C22 40 10 58 12 76c2 16 20 19 38 19s36-3 38-19c2-18-10-36-27-47z" fill="#8e2730" />
      <path d="M42 35Q29 50 27 70M52 36q3 12 1 24M60 36q11 12 14 26" fill="none" opacity=".4" />
      <path
        d="M37 29q13 6 26 0M58 31q10 6 8 20M58 31q14 0 19 11"
        fill="none"
        stroke="#e9b23c"
        stroke-width="3.5"
        stroke-linecap="round"
      />
    </svg>
  );
}
