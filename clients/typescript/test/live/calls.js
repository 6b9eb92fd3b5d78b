// Calls every method of the client, and prints the first two attempts of each, of which none gets an answer.
import { Cardtable } from "@cardtable/client";

function* methodsOf(object) {
  for (let kind = Object.getPrototypeOf(object); kind !== Object.prototype; kind = Object.getPrototypeOf(kind)) {
    yield* Object.getOwnPropertyNames(kind).filter((name) => name !== "constructor");
  }
}

const ARGUMENTS = { leaveTable: ["x", 0], substitute: ["x", 0, {}], makeMove: ["x", "draw"] };
const TAKE_ONLY_A_REQUEST = /^(createTable|findTable|linkGuest|list|search|notices)/;

async function attemptsOf(name) {
  const attempts = [];
  const fetch = async (url, { method, body }) => {
    const { pathname: path, searchParams } = new URL(url);
    attempts.push({ name, method, path, fields: body ? JSON.parse(body) : Object.fromEntries(searchParams) });
    if (attempts.length === 1) throw new Error("The reply is lost.");
    return Response.json({ error: { code: 400, reason: "ENOUGH" } }, { status: 400 });
  };
  const client = new Cardtable("http://localhost", { fetch, texts: true });
  try {
    const outcome = client[name](...(ARGUMENTS[name] ?? (TAKE_ONLY_A_REQUEST.test(name) ? [{}] : ["x", {}])));
    await (outcome.next?.() ?? outcome);
  } catch {} // every call ends in the refusal above, and a private method may fail sooner
  return attempts;
}

const all = await Promise.all([...methodsOf(new Cardtable(""))].map(attemptsOf));
console.log(JSON.stringify(all.filter(([first]) => first?.path.startsWith("/v1/"))));
