// Emotes and chat: the sheet to read and write them, and the latest of them at the table.
import type { ChatMessage, Emote, View } from "@cardtable/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { client, myId } from "../service";
import { readingMs } from "../table/beats";
import { Dialog } from "../ui/dialog";
import { explain } from "../ui/toast";

const LONGEST_TEXT = 200;
/** A message comes while the eyes are on the cards, so it takes a while to notice. */
const NOTICING_MS = 3000;
const MOST_AT_THE_TABLE = 2;

const PICTURES = {
  EMOTE_HELLO: "👋",
  EMOTE_GOOD_LUCK: "🍀",
  EMOTE_WELL_PLAYED: "👏",
  EMOTE_THANKS: "🙏",
  EMOTE_OOPS: "🙈",
  EMOTE_WOW: "😮",
  EMOTE_LAUGH: "😄",
  EMOTE_THINKING: "🤔",
  EMOTE_GOOD_GAME: "🤝",
  EMOTE_BYE: "🚪",
} satisfies Partial<Record<Emote, string>>;

type KnownEmote = keyof typeof PICTURES;

/** There is somebody to talk to, or there may be: a spectator can't see the other spectators. */
export function hasChat({ chat, seat, seats }: View): boolean {
  return chat !== "CHAT_OFF" && (seat === undefined || seats.filter(({ bot }) => !bot).length > 1);
}

function EmoteWords({ emote }: { emote: KnownEmote }) {
  return (
    <>
      <span aria-hidden="true">{PICTURES[emote]}</span> {t(emote)}
    </>
  );
}

function Message({ message: { displayName, emote = "EMOTE_UNSPECIFIED", text } }: { message: ChatMessage }) {
  return (
    <p>
      <b>
        <bdi>{displayName}</bdi>:
      </b>{" "}
      {emote in PICTURES ? <EmoteWords emote={emote as KnownEmote} /> : <bdi>{text}</bdi>}
    </p>
  );
}

/** Each message that comes while the table is open, for as long as it takes to read. */
export function Overheard({ messages }: { messages: ChatMessage[] }) {
  const known = useRef(new Set(messages.map(({ id }) => id))).current;
  const [shown, setShown] = useState<ChatMessage[]>([]);
  useEffect(() => {
    for (const message of messages.filter(({ id }) => !known.has(id))) {
      known.add(message.id);
      setShown((old) => [...old, message].slice(-MOST_AT_THE_TABLE));
      const forget = () => setShown((old) => old.filter((other) => other !== message));
      setTimeout(forget, NOTICING_MS + readingMs(message.text ?? ""));
    }
  }, [messages]);
  return (
    <div class="overheard" aria-live="polite">
      {shown.map((message) => (
        <Message key={message.id} message={message} />
      ))}
    </div>
  );
}

export function Chat({ view, onClose }: { view: View; onClose(): void }) {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<unknown>();
  const say = (content: { emote: Emote } | { text: string }) => {
    setFailure(undefined);
    return client.sendMessage(view.tableId, content);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    say({ text }).catch((error) => (setFailure(error), setText((typed) => typed || text)));
  };
  return (
    <Dialog title={t("chat")} onClose={onClose}>
      {view.seat === undefined && view.hostId !== myId() && <p class="note">{t("spectatorsChat")}</p>}
      {view.messages.length > 0 && (
        <div class="messages" role="log" aria-label={t("chat")} tabIndex={0}>
          <div>
            {view.messages.map((message) => (
              <Message key={message.id} message={message} />
            ))}
          </div>
        </div>
      )}
      {!!failure && <p role="alert">{explain(failure)}</p>}
      {view.chat === "CHAT_TEXT" && (
        <form class="say" onSubmit={submit}>
          <input
            type="text"
            aria-label={t("message")}
            maxLength={LONGEST_TEXT}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
          <button class="primary">{t("send")}</button>
        </form>
      )}
      <div class="buttons">
        {(Object.keys(PICTURES) as KnownEmote[]).map((emote) => (
          <button onClick={() => say({ emote }).then(onClose, setFailure)}>
            <EmoteWords emote={emote} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}
