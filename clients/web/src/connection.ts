// Whether the service answers. The client retries a call for 30 s, and the page must not be silent for that long.
export const CONNECTION_CHANGED = "cardtable-connection";

/** The folder that the page came from, so that the table also works behind a proxy's path prefix. */
export const SERVICE_URL = new URL(".", location.href).href.replace(/\/$/, "");

const UNAVAILABLE = [502, 503, 504];
const PROBE_TIMEOUT_MS = 8000;

let reachable = true;

export function isReachable(): boolean {
  return reachable;
}

function report(now: boolean): void {
  if (now === reachable) return;
  reachable = now;
  dispatchEvent(new Event(CONNECTION_CHANGED));
}

/** A `fetch` that notes how each attempt went. One that the page itself called off proves nothing. */
export async function watchedFetch(url: RequestInfo | URL, request?: RequestInit): Promise<Response> {
  try {
    const response = await fetch(url, request);
    report(!UNAVAILABLE.includes(response.status));
    return response;
  } catch (error) {
    if (!request?.signal?.aborted) report(false);
    throw error;
  }
}

/** For a screen that makes no calls of its own. */
export function probe(): void {
  watchedFetch(`${SERVICE_URL}/readyz`, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).catch(() => report(false));
}
