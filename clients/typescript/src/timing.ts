// Waiting and giving up. React Native lacks AbortSignal.any and AbortSignal.timeout, so this does without them.
import type { CardtableError } from "./errors.js";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3000;
/** The gateway sends a heartbeat every 15 s, so this is two missed ones and some slack. */
export const SILENCE_MS = 35_000;

/** Resolves after a time, or as soon as the signal is aborted. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });
}

/** The pause after so many failures in a row: doubling, with jitter so that a restarted server isn't stormed. */
export function backOff(failures: number, error?: CardtableError): number {
  const pause = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures) * (0.5 + Math.random() / 2);
  return pause + 1000 * (Number(error?.metadata.retry_after) || 0);
}

/** Aborts one request when it has been silent for too long, or when the caller's signal says so. */
export class Watchdog {
  private readonly controller = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;
  readonly signal = this.controller.signal;

  constructor(
    private readonly silenceMs: number,
    private readonly caller?: AbortSignal,
  ) {
    caller?.addEventListener("abort", this.stop);
    if (caller?.aborted) this.stop();
    else this.restart();
  }

  restart(silenceMs = this.silenceMs): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.stop, silenceMs);
  }

  /** Gives up on a step when the request ends, even if the step itself heeds no signal. */
  limit<T>(step: () => T | Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(new Error("no answer in time"));
      if (this.signal.aborted) return giveUp();
      this.signal.addEventListener("abort", giveUp);
      (async () => step())()
        .then(resolve, reject)
        .finally(() => this.signal.removeEventListener("abort", giveUp));
    });
  }

  /** Any silence is fine from now until the next `restart`. */
  pause(): void {
    clearTimeout(this.timer);
  }

  /** Ends the request if it is still open, and leaves no timer behind. */
  readonly stop = (): void => {
    clearTimeout(this.timer);
    this.caller?.removeEventListener("abort", this.stop);
    this.controller.abort();
  };
}
