import { type Call, type ClientOptions, Http } from "./http.js";

/** A message as a request takes it: any field may be left out. */
export type Input<T> = T extends (infer Item)[]
  ? Input<Item>[]
  : T extends object
    ? { [Field in keyof T]?: Input<T[Field]> }
    : T;

export function tablePath(tableId: string, rest = ""): string {
  return `/v1/tables/${encodeURIComponent(tableId)}${rest}`;
}

/** Unique rather than secret, since ids belong to one player. `crypto.randomUUID` is missing on plain HTTP. */
function newRequestId(): string {
  return [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36).replace("0.", "")).join("");
}

/** Every attempt at a call then carries the same request id, so the service acts once. */
export function withRequestId<Fields extends { requestId?: string }>(fields: Fields): Fields {
  return { ...fields, requestId: fields.requestId || newRequestId() };
}

/** What the client's methods are built on: its options, and calls that are retried. */
export abstract class Calls {
  /** May be changed at any time, for example to switch `language`. `createPlayer` sets `token`. */
  readonly options: ClientOptions;
  protected readonly http: Http;

  /** @param url The gateway, such as `http://localhost:8080`. In a page that the gateway serves, "" will do. */
  constructor(url: string, options: ClientOptions = {}) {
    const address = /^(https?:\/\/|\/|$)/i.test(url) ? url : `http://${url}`;
    this.options = { ...options };
    this.http = new Http(address.replace(/\/+$/, ""), this.options);
  }

  protected get<T>(path: string, fields?: object): Promise<T> {
    return this.http.retrying({ method: "GET", path, fields });
  }

  protected post<T>(path: string, fields?: object): Promise<T> {
    return this.http.retrying({ method: "POST", path, fields });
  }

  /** A call whose reply can have texts. */
  protected worded<T>(method: Call["method"], path: string, fields?: object): Promise<T> {
    return this.http.retrying({ method, path, fields, takesTexts: true });
  }
}
