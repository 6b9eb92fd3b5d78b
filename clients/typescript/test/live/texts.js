// Prints the words that each kind of call brings: texts.js URL SETTING
import { Cardtable, isMyTurn } from "@cardtable/client";

const [url, setting] = process.argv.slice(2);
const client = new Cardtable(url, { language: "nl", texts: JSON.parse(setting) });
await client.createPlayer("Ada");
const game = "chinees-poepen";
const created = await client.createTable({ game, seats: 3, bots: 2, startMode: "START_MODE_HOST", botDelay: "0s" });
const { tableId } = created;
const started = await client.startTable(tableId);
let asked;
for await (asked of client.watch(tableId)) if (isMyTurn(asked)) break;
const history = [];
for await (const event of client.events(tableId)) history.push(event);

const words = {
  listGames: (await client.listGames()).find(({ id }) => id === game).howToPlay,
  getGame: (await client.getGame(game)).howToPlay,
  createTable: created.headline,
  startTable: started.headline,
  getView: (await client.getView(tableId)).headline,
  getHint: (await client.getHint(tableId)).label,
  events: history.map(({ sentence }) => sentence ?? "").join(""),
  makeMove: (await client.makeMove(asked, asked.legalMoves[0])).headline,
  sendMessage: (await client.sendMessage(tableId, { emote: "EMOTE_HELLO" })).headline,
};
for (const transport of ["sse", "poll"]) {
  const watcher = new Cardtable(url, { ...client.options, transport });
  const views = watcher.watch(tableId);
  words[transport] = (await views.next()).value.headline;
  await views.return();
}
words.endTable = (await client.endTable(tableId)).headline;
words.rematch = (await client.rematch(tableId)).headline;
await client.getRecord(tableId); // which has no `texts`, and would refuse it
console.log(JSON.stringify(words));
