// Events as sentences.
import type { FactDeclared, TableEvent, View } from "@cardtable/client";
import { cardsOf } from "../table/offers";
import { cardSign, suitName } from "./cards";
import { FACTS } from "./facts";
import { capitalize, humanize, type Phrases, say } from "./language";
import { moveLabel, moveTold } from "./moves";

const LINES = {
  trick: ["{name} takes the trick: {cards}.", "{name} haalt de slag: {cards}.", "{name} берёт взятку: {cards}."],
  round: ["Round {number} is over.", "Ronde {number} is voorbij.", "Раунд {number} окончен."],
  handShown: ["{name} shows {cards}.", "{name} laat {cards} zien.", "{name} показывает {cards}."],
  shown: ["You see {cards}.", "Je ziet {cards}.", "Вы видите {cards}."],
  SEAT_STATE_TAKEN: ["{name} sits down.", "{name} schuift aan.", "{name} садится за стол."],
  SEAT_STATE_LEFT: [
    "{name} has left; a bot plays on.",
    "{name} is weg; een bot speelt verder.",
    "{name} уходит, дальше играет бот.",
  ],
  SEAT_STATE_OUT: ["{name} is out of the game.", "{name} ligt uit het spel.", "{name} выбывает."],
  STATUS_PLAYING: ["The game begins.", "Het spel begint.", "Игра начинается."],
  STATUS_FINISHED: ["The game is over.", "Het spel is uit.", "Игра окончена."],
  rematch: ["A rematch is ready.", "Er staat een revanche klaar.", "Новая партия готова."],
} as const satisfies Phrases;

function nameOf(view: View, seat: number | undefined): string | undefined {
  return view.seats[seat ?? -1]?.displayName;
}

function factValues(view: View, fact: FactDeclared) {
  return {
    name: nameOf(view, fact.seat),
    other: nameOf(view, fact.otherSeat),
    suit: fact.suit && suitName(fact.suit),
    number: fact.number,
    cards: fact.cards.map(cardSign).join(" "),
    word: fact.word,
  };
}

function factTold(view: View, fact: FactDeclared): string {
  const words = FACTS[view.game]?.[fact.name];
  const values = factValues(view, fact);
  if (words) return words.told ? say(words.told, values) : "";
  const given = Object.values(values).filter((value) => value !== undefined && value !== "");
  return `${[humanize(fact.name), given.join(", ")].filter(Boolean).join(": ")}.`;
}

/** An event's line in the log, or "" if it has none. */
export function describe(view: View, event: TableEvent): string {
  const { moveMade, factDeclared, trickWon, roundScored, cardsShown, seatChanged, tableChanged } = event;
  if (moveMade) return moveTold(view, nameOf(view, moveMade.seat) ?? "", moveMade);
  if (factDeclared) return factTold(view, factDeclared);
  if (trickWon)
    return say(LINES.trick, { name: nameOf(view, trickWon.seat), cards: trickWon.cards.map(cardSign).join(" ") });
  if (roundScored) return say(LINES.round, { number: roundScored.round });
  if (cardsShown?.brief) {
    const name = nameOf(view, view.zones.find(({ id }) => id === cardsShown.zone)?.seat);
    return say(name ? LINES.handShown : LINES.shown, { name, cards: cardsShown.cards.map(cardSign).join(" ") });
  }
  if (seatChanged?.bot && seatChanged.state === "SEAT_STATE_TAKEN") return "";
  const change = tableChanged?.nextTableId ? "rematch" : (seatChanged?.state ?? tableChanged?.status ?? "");
  const line = (LINES as Phrases)[change];
  return line ? say(line, { name: seatChanged?.displayName || nameOf(view, seatChanged?.seat) }) : "";
}

/** What a seat would say aloud at a real table. Cards speak for themselves. */
export function exclamation(view: View, { moveMade, factDeclared }: TableEvent): string | undefined {
  const cry = factDeclared && FACTS[view.game]?.[factDeclared.name]?.cry;
  if (cry) return say(cry, factValues(view, factDeclared));
  const action = moveMade?.action;
  if (action?.play?.suit) return capitalize(suitName(action.play.suit));
  const silent = !action || action.play || action.draw || action.give || action.slap || cardsOf(action).length;
  return silent ? undefined : moveLabel(view, moveMade);
}
