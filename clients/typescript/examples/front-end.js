// Plays any game against bots, in a terminal: node front-end.js [URL] [LANGUAGE] [GAME] [OPTIONS]
// Every word that it prints comes from the service.
import { createInterface } from "node:readline";
import { Cardtable, isMyTurn, slotsOf, withCards, withNumber } from "@cardtable/client";

const [url = "http://localhost:8080", language = "nl", gameId, options = "{}"] = process.argv.slice(2);
const client = new Cardtable(url, { language, texts: true });
const keyboard = createInterface({ input: process.stdin });
const lines = keyboard[Symbol.asyncIterator]();

/** Asks until a number from `min` to `max` is typed. The end of the input ends the program. */
async function askNumber(min, max) {
  for (;;) {
    process.stdout.write(`${min}–${max}> `);
    const { value, done } = await lines.next();
    if (done) process.exit();
    const number = Number.parseInt(value);
    if (number >= min && number <= max) return number;
  }
}

async function pick(items, labelOf) {
  items.forEach((item, index) => console.log(`  ${index + 1}. ${labelOf(item)}`));
  return items[(await askNumber(1, items.length)) - 1];
}

function cardLabel(card) {
  return game.cards.find((each) => each.card === card)?.label ?? "▒";
}

/** The badges and zones of one seat, or without a seat those of the table. */
function belongings(view, seat) {
  const badges = view.badges.filter((badge) => badge.seat === seat).map((badge) => `[${badge.text}]`);
  const zones = view.zones
    .filter((zone) => zone.seat === seat && zone.count > 0 && !game.look.unseenZones.includes(zone.name))
    .map((zone) => `\n    ${zone.label}: ${zone.cards.length ? slotsOf(zone).map(cardLabel).join(" ") : zone.count}`);
  return badges.join(" ") + zones.join("");
}

function draw(view) {
  console.log(`\n${game.name} ${belongings(view, undefined)}`);
  view.seats.forEach((seat, number) => console.log(`${seat.displayName} (${seat.score}) ${belongings(view, number)}`));
  console.log(view.headline);
}

/** A move with very many choices is listed once, and then needs its number or its cards. */
async function chooseMove(view) {
  const move = await pick(view.legalMoves, ({ label }) => label);
  if (move.numberRange) return withNumber(move, await askNumber(move.numberRange.min, move.numberRange.max));
  if (!move.cardChoice) return move;
  const [left, picked] = [[...move.cardChoice.cards], []];
  while (picked.length < move.cardChoice.count) {
    const card = await pick(left, cardLabel);
    picked.push(...left.splice(left.indexOf(card), 1));
  }
  return withCards(move, picked, game.customCards);
}

/** Gives the version that the move led to. The view goes along with the move, so that a late answer is refused. */
async function takeTurn(view) {
  while (isMyTurn(view)) {
    draw(view);
    try {
      return (await client.makeMove(view, await chooseMove(view))).version;
    } catch (refusal) {
      console.log(refusal.message);
      view = await client.getView(view.tableId);
    }
  }
  return view.version;
}

await client.createPlayer(process.env.USER);
const game = gameId ? await client.getGame(gameId) : await pick(await client.listGames(), ({ name }) => name);
console.log(`${game.name}\n\n${game.howToPlay}\n`);
const table = await client.createTable({
  game: game.id,
  bots: game.defaultSeats - 1,
  botDelay: game.race && process.stdin.isTTY ? "5s" : "0s", // a race does not wait for a person who is typing
  options: { [game.optionsKey]: JSON.parse(options) },
});

let reached = 0;
for await (const view of client.watch(table.tableId, { after: table })) {
  for (const { sentence } of view.events) if (sentence) console.log(sentence);
  if (view.result) {
    draw(view);
    break;
  }
  if (view.version >= reached) reached = await takeTurn(view);
}
keyboard.close();
