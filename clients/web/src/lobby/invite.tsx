import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../i18n/interface";
import { toast } from "../ui/toast";

const QUIET_ZONE = 3;

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: QUIET_ZONE }), [text]);
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("qrCode")} shape-rendering="crispEdges">
      <path d={squares.join("")} />
    </svg>
  );
}

/** A link to pass on: as a QR code for those in the room, and by message for those who aren't. */
export function ShareLink({ label, link }: { label: string; link: string }) {
  const url = new URL(link, location.href).href;
  const field = useRef<HTMLInputElement>(null);
  const copy = async () => {
    field.current?.select();
    // A home network is plain HTTP, where only the old way to copy exists.
    await (navigator.clipboard?.writeText(url) ?? Promise.reject()).catch(() => document.execCommand("copy"));
    toast(t("copied"));
  };
  return (
    <div class="share">
      <QrCode text={url} />
      <input ref={field} readOnly aria-label={label} value={url} onFocus={(event) => event.currentTarget.select()} />
      <div class="buttons">
        <button onClick={copy}>{t("copyLink")}</button>
        {"share" in navigator && <button onClick={() => navigator.share({ url }).catch(() => {})}>{t("share")}</button>}
      </div>
      {/^(localhost|127\.|\[::1\])/.test(location.hostname) && <p class="note">{t("localOnly")}</p>}
    </div>
  );
}
