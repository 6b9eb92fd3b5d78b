import type { View } from "@cardtable/client";
import { SERVICE_URL } from "../connection";
import { t } from "../i18n/interface";
import { language } from "../i18n/language";
import { myToken } from "../service";
import { CopyButton } from "../ui/copy";

/** A move that was made, as it was sent. With its request id, sending it again is a retry, which the service accepts. */
export interface SentMove {
  text: string;
  prompt: number;
  requestId: string;
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

function curl(path: string, token: string, body?: object): string {
  const parts = [
    `curl ${quoted(`${SERVICE_URL}/v1/tables/${path}`)}`,
    `-H "Authorization: Bearer ${token}"`,
    `-H "Accept-Language: ${language()}"`,
    body && `-d ${quoted(JSON.stringify(body))}`,
  ];
  return parts.filter(Boolean).join(" \\\n  ");
}

/** The token is copied and never shown, since screens get shared. */
function Command({ title, path, body }: { title: string; path: string; body?: object }) {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <pre class="curl">{curl(path, "$TOKEN", body)}</pre>
      <CopyButton label={t("copyWithToken")} text={() => curl(path, myToken(), body)} />
    </section>
  );
}

/** Lists of plain values stay on one line, or a hand of cards would fill the panel. */
function readable(view: View): string {
  return JSON.stringify(view, null, 2).replace(/\[\n[^[\]{}]*\]/g, (list) =>
    list.replace(/,\n\s*/g, ", ").replace(/\n\s*/g, ""),
  );
}

/** What the page is made of. */
export function Developer({ view, sent, live }: { view: View; sent?: SentMove; live: boolean }) {
  const { tableId, version } = view;
  return (
    <div class="developer">
      {sent && <Command title={t("lastMoveAsCurl")} path={`${tableId}/moves`} body={{ ...sent, texts: true }} />}
      <Command title={t("viewAsCurl")} path={`${tableId}?texts=true${live ? "" : `&at=${version}`}`} />
      <h3>{t("liveView")}</h3>
      <pre class="json">{readable(view)}</pre>
    </div>
  );
}
