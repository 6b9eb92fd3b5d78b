import type { ErrorBody } from "./schema.js";

const PASSING_CODES = [429, 502, 503, 504];

/** A refusal by the service, or the failure to reach it. Branch on `reason`, and show `message`. */
export class CardtableError extends Error {
  override readonly name = "CardtableError";
  /** The HTTP status, or 0 if no reply came. */
  readonly code: number;
  /** The name of the gRPC code, such as `FAILED_PRECONDITION`. */
  readonly status: string;
  /** Stable, such as `MUST_FOLLOW_SUIT`. `UNREACHABLE` and `TOKEN_UNAVAILABLE` are the client's own. */
  readonly reason: string;
  /** The values in the message. */
  readonly metadata: { [key: string]: string };
  /** An earlier attempt got no answer, and so may have been carried out. */
  afterLostReply = false;

  constructor(body: ErrorBody) {
    super(body.message);
    this.code = body.code;
    this.status = body.status;
    this.reason = body.reason;
    this.metadata = body.metadata ?? {};
  }

  /** The same request may succeed a little later. */
  get retryable(): boolean {
    return this.code === 0 || PASSING_CODES.includes(this.code);
  }
}

/** No reply came, or one that is not the service's, such as a proxy's error page. */
export function unreachable(url: string, cause: unknown, code = 0): CardtableError {
  const message = `No Cardtable service answers at ${url || "this address"}: ${cause}`;
  return new CardtableError({ code, status: "UNAVAILABLE", reason: "UNREACHABLE", message, metadata: {} });
}

/** The app's `token` function failed or took too long, so nothing was sent. */
export function tokenUnavailable(cause: unknown): CardtableError {
  const message = `The token function gave no token: ${cause}`;
  const body = { code: 0, status: "UNAVAILABLE", reason: "TOKEN_UNAVAILABLE", message, metadata: {} };
  return Object.assign(new CardtableError(body), { cause });
}

/** A stream or a socket did not begin, perhaps since `fetch` or a proxy does not let it through. */
export class CannotStream {
  constructor(readonly cause: unknown) {}
}
