// Spans of time in words, by the browser's own tables.
import { language } from "./language";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

function inUnits(seconds: number) {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS[3];
  return { unit, count: Math.round(seconds / size) };
}

/** Such as "5 minutes". */
export function duration(seconds: number): string {
  const { unit, count } = inUnits(seconds);
  return new Intl.NumberFormat(language(), { style: "unit", unit, unitDisplay: "long" }).format(count);
}

/** Such as "5 minutes ago" or "in 2 hours". */
export function relativeTime(time: string): string {
  const { unit, count } = inUnits((Date.parse(time) - Date.now()) / 1000);
  return new Intl.RelativeTimeFormat(language(), { numeric: "auto" }).format(count, unit);
}
