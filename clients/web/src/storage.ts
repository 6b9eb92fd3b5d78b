// What outlives a reload. Where the browser forbids storage, the page works on and forgets when it is closed.
const PREFIX = "cardtable.";
const unsaved = new Map<string, string>();

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  const text = JSON.stringify(value ?? null);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text); // private browsing, or a full disk
  }
}

export function isSaved(key: string): boolean {
  return !unsaved.has(key);
}
