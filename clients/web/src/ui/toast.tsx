import { CardtableError } from "@cardtable/client";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { checkPlayerAfter } from "../service";

const SHORTEST_MS = 3000;
const MS_PER_LETTER = 50;

let show: (message: { text: string }) => void = () => {};

export function toast(text: string): void {
  show({ text });
}

/** The service explains its own refusals, in the page's language. */
export function explain(error: unknown): string {
  if (error instanceof CardtableError && error.reason === "UNREACHABLE") return t("unreachable");
  return error instanceof Error ? error.message : String(error);
}

export function reportError(error: unknown): void {
  checkPlayerAfter(error);
  toast(explain(error));
}

export function Toasts() {
  const [message, setMessage] = useState<{ text: string }>();
  show = setMessage;
  useLayoutEffect(() => {
    if (!message) return;
    const timer = setTimeout(() => setMessage(undefined), SHORTEST_MS + MS_PER_LETTER * message.text.length);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div class="toasts" role="alert">
      {message && <p class="toast">{message.text}</p>}
    </div>
  );
}
