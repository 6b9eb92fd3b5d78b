import type { View } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { client, SERVICE_URL } from "../service";
import { Toggle } from "../ui/fields";

export interface SentMove {
  text: string;
  prompt: number;
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The last move as a shell command, or before any move the request for the view. */
function curl(view: View, sent: SentMove | undefined, token: string): string {
  const url = `${SERVICE_URL}/v1/tables/${view.tableId}${sent ? "/moves" : ""}`;
  const parts = [
    `curl ${quoted(url)}`,
    `-H "Authorization: Bearer ${token}"`,
    sent && `-d ${quoted(JSON.stringify(sent))}`,
  ];
  return parts.filter(Boolean).join(" \\\n  ");
}

/** Lists of plain values stay on one line, or a hand of cards would fill the panel. */
function readable(view: View): string {
  return JSON.stringify(view, null, 2).replace(/\[\n[^[\]{}]*\]/g, (list) =>
    list.replace(/,\n\s*/g, ", ").replace(/\n\s*/g, ""),
  );
}

/** What the page is made of. The token stays out of sight unless asked for, since screens get shared. */
export function Developer({ view, sent }: { view: View; sent?: SentMove }) {
  const [showToken, setShowToken] = useState(false);
  return (
    <div class="developer">
      <h3>{t(sent ? "lastMoveAsCurl" : "viewAsCurl")}</h3>
      <pre class="curl">{curl(view, sent, showToken ? String(client.options.token) : "$TOKEN")}</pre>
      <Toggle label={t("showToken")} value={showToken} onChange={setShowToken} />
      <h3>{t("liveView")}</h3>
      <pre class="json">{readable(view)}</pre>
    </div>
  );
}
