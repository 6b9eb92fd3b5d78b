import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../i18n/interface";
import { CopyButton } from "../ui/copy";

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
  return (
    <div class="share">
      <QrCode text={url} />
      <input readOnly aria-label={label} value={url} onFocus={(event) => event.currentTarget.select()} />
      <div class="buttons">
        <CopyButton label={t("copyLink")} text={() => url} />
        {"share" in navigator && <button onClick={() => navigator.share({ url }).catch(() => {})}>{t("share")}</button>}
      </div>
      {/^(localhost|127\.|\[::1\])/.test(location.hostname) && <p class="note">{t("localOnly")}</p>}
    </div>
  );
}
