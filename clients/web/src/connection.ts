// Where the service is, and whether it answers. The client retries a call for 30 s without a word.

/** The folder that the page came from, so that the table also works behind a proxy's path prefix. */
export const SERVICE_URL = new URL(".", location.href).href.replace(/\/$/, "");

const UNAVAILABLE = [502, 503, 504];
const PROBE_TIMEOUT_MS = 4000;

export function isReachable(): Promise<boolean> {
  return fetch(`${SERVICE_URL}/readyz`, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
    ({ status }) => !UNAVAILABLE.includes(status),
    () => false,
  );
}
