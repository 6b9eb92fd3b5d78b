import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { checkPlayerAfter } from "../service";
import { reportError } from "./toast";

export function useListener<E extends Event>(target: EventTarget, type: string, handle: (event: E) => void): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listener = (event: Event) => latest.current(event as E);
    target.addEventListener(type, listener);
    return () => target.removeEventListener(type, listener);
  }, [target, type]);
}

export function useRedrawOn(windowEvent: string): void {
  const [, redraw] = useState({});
  useListener(window, windowEvent, () => redraw({}));
}

/** Loads anew when the inputs change, and keeps the old value meanwhile. A reply that was overtaken is dropped. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): { value?: T; error?: unknown } {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (error) => {
        checkPlayerAfter(error);
        if (wanted) setState(({ value }) => ({ value, error }));
      },
    );
    return () => void (wanted = false);
  }, inputs);
  return state;
}

/** Counts up while the page is in sight. */
export function useTick(ms: number): number {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return tick;
}

/** Runs one request at a time, so that a double tap does no harm, and shows its refusal. */
export function useRequest(): [busy: boolean, run: (request: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  const run = (request: () => Promise<unknown>) => {
    if (running.current) return;
    setBusy((running.current = true));
    request()
      .catch(reportError)
      .finally(() => setBusy((running.current = false)));
  };
  return [busy, run];
}

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = element.current!;
    const measure = () => setSize({ width: box.clientWidth, height: box.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

export function useMedia(query: string): boolean {
  const [list] = useState(() => matchMedia(query));
  const [matches, setMatches] = useState(list.matches);
  useListener(list, "change", () => setMatches(list.matches));
  return matches;
}
