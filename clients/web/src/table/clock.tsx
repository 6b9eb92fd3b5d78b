import type { View } from "@cardtable/client";
import { t } from "../i18n/interface";
import { classes } from "../ui/classes";
import { useTick } from "../ui/hooks";
import { Icon } from "../ui/icons";

const URGENT_SECONDS = 10;

let serverAheadMs = 0;

/** A phone's clock may be wrong. Call this when a view arrives, since by the time that it is shown its time is old. */
export function noteServerTime({ serverTime }: View): void {
  if (serverTime) serverAheadMs = Date.parse(serverTime) - Date.now();
}

export function Clock({ deadline }: { deadline: string }) {
  useTick(500);
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - serverAheadMs) / 1000));
  const minutes = Math.floor(seconds / 60);
  const text =
    minutes >= 60
      ? t("hours", { count: Math.floor(minutes / 60) })
      : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return (
    <span
      class={classes({ tag: true, clock: true, urgent: seconds <= URGENT_SECONDS })}
      role="timer"
      aria-label={t("timeLeft")}
    >
      <Icon name="clock" />
      {text}
    </span>
  );
}
