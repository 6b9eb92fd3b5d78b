// A refusal or a hint. It takes the place of the news, so that it covers no card.
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { IconButton } from "../ui/icons";
import { readingMs } from "./beats";

export interface Notice {
  text: string;
  /** The player may not be looking, so others' moves don't take it away. */
  stays?: boolean;
}

/** A notice goes with the table's next move, but not before there was time to read it. */
export function useNotice(version: number | undefined): [Notice | undefined, (notice?: Notice) => void] {
  const [shown, setShown] = useState<Notice & { until: number }>();
  useEffect(() => {
    if (!shown || shown.stays) return;
    const timer = setTimeout(() => setShown((now) => (now === shown ? undefined : now)), shown.until - Date.now());
    return () => clearTimeout(timer);
  }, [version]);
  return [shown, (notice) => setShown(notice && { ...notice, until: Date.now() + readingMs(notice.text) })];
}

export function NoticeLine({ notice, onDismiss }: { notice?: Notice; onDismiss(): void }) {
  return (
    <div class="notices" role="alert">
      {notice && (
        <p class={notice.stays ? "notice stays" : "notice"}>
          <span>{notice.text}</span>
          <IconButton icon="close" label={t("close")} onClick={onDismiss} />
        </p>
      )}
    </div>
  );
}
