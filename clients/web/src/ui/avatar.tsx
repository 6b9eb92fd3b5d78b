import type { Seat } from "@cardtable/client";
import { Icon } from "./icons";

/** Neighbours' hues lie far apart at any number of seats. */
const GOLDEN_ANGLE = 137.5;
const TEAM_HUES = [212, 18];

export function Avatar({ seat, number }: { seat: Seat; number: number }) {
  const hue = TEAM_HUES[seat.team ?? -1] ?? (TEAM_HUES[0]! + number * GOLDEN_ANGLE) % 360;
  const empty = seat.state === "SEAT_STATE_EMPTY";
  return (
    <span class={empty ? "avatar empty" : "avatar"} style={{ "--hue": hue }} aria-hidden="true">
      {seat.bot ? <Icon name="bot" /> : /[\p{L}\p{N}]/u.exec(seat.displayName)?.[0].toUpperCase()}
    </span>
  );
}
