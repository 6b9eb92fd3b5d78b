// Plays any game to its end: node bot.js [URL] [GAME]
import { Cardtable } from "@cardtable/client";

const [url = "http://localhost:8080", game = "pesten"] = process.argv.slice(2);
const client = new Cardtable(url);
await client.createPlayer("Dice");
const { defaultSeats: seats } = await client.getGame(game);
const table = await client.createTable({ game, seats, bots: seats - 1, botDelay: "0s" });
const end = await client.play(table.tableId, ({ legalMoves }) => {
  const moves = legalMoves.filter((move) => !move.optional);
  return moves[Math.floor(Math.random() * moves.length)];
});
console.log(`Winners: ${end.result.winners.map((seat) => end.seats[seat].displayName).join(", ") || "nobody"}`);
