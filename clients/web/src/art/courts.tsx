// The upper halves of the court cards; a card shows each twice. Robes take their colours from the suit.
const GOLD = "#e9b23c";
const SKIN = "#f8dcbf";
const WHITE = "#fffdf7";
const INK = "#33262b";
const ROBE = "fill:var(--robe)";
const TRIM = "fill:var(--trim)";
const OUTLINE = { stroke: INK, "stroke-width": 0.7, "stroke-linejoin": "round", "stroke-linecap": "round" } as const;

function Face() {
  return (
    <>
      <path d="M41.5 27h17v9c0 7-4.5 10.5-8.5 10.5s-8.5-3.5-8.5-10.5z" fill={SKIN} />
      <path d="M43.8 31.6q2-1.3 4-.1M52.2 31.5q2-1.2 4 .1M50.2 34l-1.2 4.2h1.9" fill="none" />
      <path d="M46 34.1v.6M54 34.1v.6" stroke-width="1.8" />
      <path d="M44.6 38.6h.1M55.4 38.6h.1" stroke="#ec8f80" stroke-width="3.4" opacity=".55" />
    </>
  );
}

export function King() {
  return (
    <g id="court-K" {...OUTLINE}>
      <path d="M77 50V17l2.5-6 2.5 6v33z" fill="#dbe3ea" />
      <path d="M18 70c0-14 9-21 23-24h18c14 3 23 10 23 24z" style={ROBE} />
      <path d="M42 50h16l3 20H39z" style={TRIM} />
      <path d="M41 45l-10 4c0 9 3 15 5 21h7c-2-8-2-16 1-22zM59 45l10 4c0 9-3 15-5 21h-7c2-8 2-16-1-22z" fill={WHITE} />
      <path d="M36 51v2M39 57v2M38.5 64v2M64 51v2M61 57v2M61.5 64v2" stroke-width="1.4" />
      <path d="M50 60l3.5 4.5-3.5 4.5-3.5-4.5zM73 49h13v3H73zM78 52h3v12h-3z" fill={GOLD} />
      <rect x="75.5" y="54" width="8" height="7" rx="3" fill={SKIN} />
      <path d="M40 26c-4 7-2 11-5 16 1 5 7 5 9 2h12c2 3 8 3 9-2-3-5-1-9-5-16z" fill="#dcd8d0" />
      <Face />
      <path d="M41.5 37c-1 10 3 16 8.5 20 5.5-4 9.5-10 8.5-20-1 4-4 6-8.5 6s-7.5-2-8.5-6z" fill="#ece9e2" />
      <path d="M50 40c-3-1.5-4 2-7 1.5 2 3.5 6 2 7 .3 1 1.7 5 3.2 7-.3-3 .5-4-3-7-1.5z" fill="#dcd8d0" />
      <path d="M39 22c0-12 22-12 22 0z" style={ROBE} />
      <path d="M39 25l-3-13 8.5 7L50 9l5.5 10 8.5-7-3 13z" fill={GOLD} />
      <path d="M38.5 24h23v4h-23z" fill={GOLD} />
      <path d="M44 26h.1M50 26h.1M56 26h.1M36 11h.1M50 8h.1M64 11h.1" stroke="#b3202c" stroke-width="2.6" />
    </g>
  );
}

export function Queen() {
  return (
    <g id="court-Q" {...OUTLINE}>
      <path d="M50 19c-14 0-14 13-14 19s-5 9-3 15h34c2-6-3-9-3-15s0-19-14-19z" fill="#b9642a" />
      <path d="M20 70c1-12 9-18 21-21h18c12 3 20 9 21 21z" style={ROBE} />
      <path d="M40 56h20l-3 14H43z" style={TRIM} />
      <path d="M46.5 44v4l-8 2c2 11 21 11 23 0l-8-2v-4z" fill={SKIN} />
      <path d="M38.5 49.5l-4.5 1.5c3 16 29 16 32 0l-4.5-1.5c-2 11-21 11-23 0z" fill={GOLD} />
      <path d="M44.5 50q5.5 6.5 11 0" fill="none" stroke={WHITE} stroke-width="2" stroke-dasharray="0 2.3" />
      <path d="M30 57q-3 6-2 13M70 57q3 6 2 13M46 65l8 3M54 65l-8 3" fill="none" stroke={GOLD} stroke-width="1.3" />
      <Face />
      <path d="M47.3 41.3q2.7-1.2 5.4 0-2.7 2.8-5.4 0z" fill="#c62f3b" stroke="none" />
      <path d="M50 25c-2 4-6 5-9.5 8-1-8 3-11 9.5-11s10.5 3 9.5 11c-3.5-3-7.5-4-9.5-8z" fill="#b9642a" />
      <path d="M41 24l-3-10 5.5 4.5 1.5-7 3 5.5 2-8 2 8 3-5.5 1.5 7L62 14l-3 10q-9-3-18 0z" fill={GOLD} />
      <path d="M50 19.5h.1M50 8.5h.1" stroke="#b3202c" stroke-width="2.8" />
      <path d="M77 62l2-24M78 52c5-1 7-5 7-9-4 2-6 5-7 9z" fill="#4c9a52" stroke="#2f6b38" stroke-width="1.2" />
      <path d="M79 39c-6 0-7-6-5.5-12l3.5 3.5 2.7-5.5 2.3 6 4-3c1 6-1 11-7 11z" fill="#d43b45" />
      <rect x="73.5" y="57" width="7" height="6" rx="3" fill={SKIN} />
    </g>
  );
}

export function Jack() {
  return (
    <g id="court-J" {...OUTLINE}>
      <path d="M78.5 24h2v46h-2z" fill="#8a5a2b" />
      <path d="M79.5 9l3 9-3 6-3-6zM80.5 25l7-3c2 4 2 8 0 12l-7-3z" fill="#dbe3ea" />
      <path d="M19 70c0-13 9-19 23-22h16c13 3 21 9 21 22z" style={TRIM} />
      <path d="M35 50l7-2h16l7 2-2 20H37z" style={ROBE} />
      <path d="M29 56l-3 14M33 54l-1 16M70 56l3 14M67 54l1 16" stroke={GOLD} stroke-width="1.5" />
      <path d="M38 52l4-2 21 16v4h-3z" fill={GOLD} />
      <path d="M40 26c-3 6-2 10-4 14 1 4 6 4 8 2h12c2 2 7 2 8-2-2-4-1-8-4-14z" fill="#e2b04f" />
      <path d="M44 44l-4 6 6 4 4-4 4 4 6-4-4-6z" fill={WHITE} />
      <Face />
      <path d="M47.3 41.3q2.7 1.8 5.4 0" fill="none" stroke="#a8323a" stroke-width="1" />
      <path d="M55 20c2-9 9-13 18-12-2 7-8 12-18 12z" fill={WHITE} />
      <path d="M40 26c-8-2-5-11 8-12 13-1 21 7 13 12z" style={ROBE} />
      <path d="M39.5 24.5q11-2.5 21.5 0v4q-10.5-2.5-21.5 0z" fill={GOLD} />
      <rect x="75.5" y="55" width="8" height="7" rx="3" fill={SKIN} />
    </g>
  );
}

export function Joker() {
  return (
    <g id="court-joker" {...OUTLINE}>
      <path d="M43 44l-12 10 11-1-1 11 9-8 9 8-1-11 11 1-12-10z" fill="#c62f3b" />
      <path d="M46 46l-5 18 9-8 9 8-5-18z" fill="#2c5aa0" />
      <Face />
      <path d="M45.5 40.3q4.5 5.5 9 0z" fill={WHITE} stroke="#a8323a" />
      <path d="M44 26c-1-9 2-15 8-19 0 7 5 11 4 19z" fill="#3d8b4f" />
      <path d="M41 28c-1-6-6-7-11-3 2-13 17-12 20 2z" fill="#c62f3b" />
      <path d="M59 28c1-6 6-7 11-3-2-13-17-12-20 2z" fill="#2c5aa0" />
      <path d="M40.5 26q9.5-2 19 0v3.5q-9.5-2-19 0z" fill={GOLD} />
      <path d="M30 26h.1M70 26h.1M52 7h.1M31 54h.1M69 54h.1M41 64h.1M59 64h.1" stroke={GOLD} stroke-width="4.5" />
    </g>
  );
}
