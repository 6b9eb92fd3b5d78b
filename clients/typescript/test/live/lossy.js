// A guest's story, with every call's first reply lost: lossy.js URL BACKEND_KEY SUBJECT
import { Cardtable } from "@cardtable/client";

const [url, key, subject] = process.argv.slice(2);
let loses = false;
async function lossy(...request) {
  const response = await fetch(...request);
  if (!(loses = !loses)) return response;
  await response.text();
  throw new Error("The reply was lost.");
}
const client = (options) => new Cardtable(url, { fetch: lossy, ...options });
const [guest, other, backend] = [client(), client(), client({ token: key })];
const user = client({ token: key, headers: { "cardtable-player": subject } });
const tablesOfUser = async () => (await backend.searchTables({ playerId: subject })).tables.length;

const { token: guestToken } = await guest.createPlayer("Ada");
const { tableId } = await guest.createTable({ game: "patience" });
await guest.makeMove(tableId, "draw");
const story = { moves: 0 };
for await (const event of guest.events(tableId)) if (event.moveMade) story.moves++;
await user.linkGuest({ guestToken });
story.found = await tablesOfUser();
story.exported = (await user.exportPlayer()).tables.length;
const accesses = [await backend.banPlayer(subject, { duration: "60s" }), await backend.unbanPlayer(subject)];
story.banned = accesses.map((access) => "ban" in access);
await backend.signOutPlayer(subject);
story.audit = (await backend.listAuditEntries({ playerId: subject })).entries.map(({ action }) => action);
await other.createPlayer("Bob");
await other.erasePlayer("me");
await backend.erasePlayer(subject);
story.erased = await tablesOfUser();
console.log(JSON.stringify(story));
