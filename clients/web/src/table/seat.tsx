import type { View, Zone } from "@cardtable/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { SuitIcon } from "../art/card";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { Avatar } from "../ui/avatar";
import { Clock } from "./clock";
import { useControls } from "./controls";
import { isDrawn, isPlain } from "./looks";
import type { Traces } from "./news";
import { Pile } from "./pile";

export const TableTraces = createContext<Traces>({ said: new Map(), winners: [], arrived: [] });

/** Whether each seat's player has the table open. Empty where that is not known, as in a replay. */
export const Connected = createContext<boolean[]>([]);

/** The other seats, clockwise from the viewer's left. A spectator looks over the shoulder of seat 0. */
export function otherSeats(view: View): number[] {
  return view.seats.slice(1).map((_, step) => ((view.seat ?? 0) + step + 1) % view.seats.length);
}

export function zonesOf(view: View, seat: number | undefined): Zone[] {
  return view.zones.filter((zone) => zone.seat === seat);
}

/** A seat's badges, or without a seat those of the table. */
export function Badges({ seat }: { seat?: number }) {
  const { view } = useControls();
  return (
    <>
      {view.badges
        .filter((badge) => badge.seat === seat)
        .map(({ text, suit, urgent }) => (
          <span class={classes({ tag: true, badge: true, gold: urgent, "with-suit": suit })}>
            {text} {suit && <SuitIcon suit={suit} />}
          </span>
        ))}
    </>
  );
}

/** A plain game's details, for want of badges. */
export function RawDetails() {
  const { game, view } = useControls();
  const details = Object.entries((isPlain(game) && view.details?.custom) || {}).filter(([, value]) => value !== null);
  return (
    <>
      {details.map(([name, value]) => (
        <span class="tag">
          {name}: {typeof value === "string" ? value : JSON.stringify(value)}
        </span>
      ))}
    </>
  );
}

/** What holds for a seat in any game. The game's own badge on a seat that is out says more than "out". */
function standing({ seats, seat: me, badges }: View, number: number, connected?: boolean): (string | false)[] {
  const { state, away, unconfirmed, team } = seats[number]!;
  return [
    away || state === "SEAT_STATE_LEFT" ? t("away") : unconfirmed ? t("invited") : connected === false && t("offline"),
    state === "SEAT_STATE_OUT" && !badges.some(({ seat }) => seat === number) && t("out"),
    number !== me && team !== undefined && team === seats[me ?? -1]?.team && t("partner"),
  ];
}

/** A player at the table: who, the score, what they bid or said, and these zones of theirs. */
export function SeatPlace({ number, zones }: { number: number; zones: Zone[] }) {
  const { game, view } = useControls();
  const { said, winners } = useContext(TableTraces);
  const seat = view.seats[number]!;
  const everyone = useContext(Connected);
  const connected = seat.bot || number === view.seat ? undefined : everyone[number];
  const { look } = game;
  const speech = said.get(number);
  const turn = view.waitingFor.includes(number) && view.seats.length > 1;
  const out = seat.state === "SEAT_STATE_OUT";
  // A race's score stands still while cards leave the piles, and until a round is scored it would only confuse.
  const scored = !!view.lastRound || look?.coins || (seat.score !== 0 && !game.race);
  const drawn = zones.filter((zone) => zone.count > 0 && isDrawn(game, zone));
  const undrawn = zones.filter((zone) => !drawn.includes(zone));
  return (
    <div
      class={classes({ seat: true, turn, out, winner: winners.includes(number) })}
      role="group"
      aria-label={seat.displayName}
    >
      <div class="face" data-zone={undrawn.map(({ id }) => id).join(" ")}>
        <Avatar seat={seat} number={number} />
        {connected && <span class="here" role="img" aria-label={t("online")} title={t("online")} />}
        {scored && (
          <span
            class={classes({ score: true, coins: look?.coins })}
            role="img"
            aria-label={`${t("score")} ${seat.score}`}
          >
            {seat.score}
          </span>
        )}
      </div>
      <bdi class="name">{seat.displayName}</bdi>
      <div class="notes">
        {view.waitingFor.includes(number) && !seat.bot && view.deadline && <Clock deadline={view.deadline} />}
        {standing(view, number, connected).map((note) => note && <span class="tag">{note}</span>)}
        {view.dealer === number && view.seats.length > 1 && !look?.noDealer && <span class="tag">{t("dealer")}</span>}
        <Badges seat={number} />
      </div>
      <div class="holdings">
        {drawn.map((zone) => (
          <Pile key={zone.id} zone={zone} named={isPlain(game) && zone.name !== "hand"} />
        ))}
      </div>
      {speech && (
        <span key={speech.version} class="bubble" aria-hidden="true">
          {speech.text}
        </span>
      )}
    </div>
  );
}
