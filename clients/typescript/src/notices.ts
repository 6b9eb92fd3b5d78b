import type { Http } from "./http.js";
import type { Notice } from "./schema.js";
import { sleep } from "./timing.js";
import { bestTransport, POLL_SECONDS, reconnecting, type StreamOptions } from "./watch.js";

/** What fits in a URL. With more tables than this waiting, a poll may end with no news, and the next one waits. */
const MOST_SEEN = 100;
const PAUSE_MS = 2000;

const isNews = ({ kind }: Notice) => kind !== "NOTICE_KIND_HEARTBEAT";
const mark = ({ tableId, version }: Notice) => `${tableId}-${version}`;

/** News of all the player's tables, resuming after any outage. */
export async function* watchPlayer(http: Http, options: StreamOptions & { cursor?: string }): AsyncGenerator<Notice> {
  const call = { method: "GET", path: "/v1/players/me/updates", signal: options.signal } as const;
  let { cursor } = options;

  const websocket = (onOpen: () => void) =>
    http.socket.stream<Notice>({ watchPlayer: { cursor } }, onOpen, call.signal);
  const sse = (onOpen: () => void) => http.stream<Notice>({ ...call, fields: { cursor } }, onOpen);

  /** Each poll tells again of the tables that wait for the player, which is left out here. */
  async function* poll(onOpen: () => void): AsyncGenerator<Notice> {
    let known: Notice[] = [];
    for (let wait = 0; ; wait = POLL_SECONDS) {
      const seen = known.slice(0, MOST_SEEN).map(mark).join() || undefined;
      const notices = await http.finiteStream<Notice>({ ...call, fields: { cursor, wait, seen } });
      onOpen();
      const told = new Set(known.map((each) => each.kind + mark(each)));
      const fresh = notices.filter((each) => isNews(each) && !told.has(each.kind + mark(each)));
      yield* fresh;
      cursor = notices[notices.length - 1]?.cursor;
      known = notices.filter(isNews);
      if (!fresh.length && known.length > MOST_SEEN) await sleep(PAUSE_MS, options.signal);
    }
  }

  for await (const notice of reconnecting(bestTransport(http, { websocket, sse, poll }), options)) {
    cursor = notice.cursor || cursor;
    if (isNews(notice)) yield notice;
  }
}
