// Prints the notices and the first view of a game, heard through a fetch that can't stream: notices.js URL KIND
import { Cardtable } from "@cardtable/client";

const [url, kind] = process.argv.slice(2);
const fetches = {
  async buffering(...request) {
    const response = await fetch(...request);
    return new Response(await response.text(), response);
  },
  async bodiless(...request) {
    const response = await fetch(...request);
    return { ok: response.ok, status: response.status, text: () => response.text() };
  },
};
const client = new Cardtable(url);
const { token } = await client.createPlayer("Ada");
const phone = new Cardtable(url, { token, fetch: fetches[kind], timeoutMs: 500 });
let tableId;
const begin = async () => ({ tableId } = await client.createTable({ game: "patience" }));
let begun;
const heard = [];
for await (const notice of phone.notices({ onConnection: (online) => online && (begun ??= begin()) })) {
  heard.push(notice.kind);
  await begun;
  if (notice.kind === "NOTICE_KIND_YOUR_TURN") await client.endTable(tableId);
  if (notice.kind === "NOTICE_KIND_FINISHED") break;
}
const views = phone.watch(tableId);
heard.push((await views.next()).value.status);
await views.return();
console.log(heard.join(" "));
