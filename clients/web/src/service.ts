// The page's client, and the guests who play on this device: one at a time, and any others who share it.
import { Cardtable, CardtableError, type Player } from "@cardtable/client";
import { SERVICE_URL } from "./connection";
import { t } from "./i18n/interface";
import { language } from "./i18n/language";
import { recall, remember } from "./storage";

export const PLAYER_CHANGED = "cardtable-player";

const UNAUTHENTICATED = 401;
const ENTROPY_WORDS = 4;
const RETRY_RENEWAL_MS = 5000;
const LONGEST_RENEWAL_MS = 3_600_000;
/** So a renewal that fails has time for more tries. */
const RENEWALS_PER_LIFE = 3;

/** The token that the service has refused, if any. It stays stored until the player has been told. */
let refusedToken: string | undefined;
let chosen = false;
addEventListener("hashchange", () => (chosen = false));
let renewal: ReturnType<typeof setTimeout> | undefined;

export const client = new Cardtable(SERVICE_URL, { token: myToken, language: language(), texts: true });

/** A client for one call, as another player or as nobody. */
export function clientFor(token?: string): Cardtable {
  return new Cardtable(SERVICE_URL, { ...client.options, token });
}

export function me(): Player | undefined {
  return recall<Player>("player");
}

export function myId(): string | undefined {
  return me()?.playerId;
}

export function myToken(): string {
  return me()?.token ?? "";
}

export function otherPlayers(): Player[] {
  return recall<Player[]>("others") ?? [];
}

/** The service no longer accepts this player: their token expired, they were signed out, or the secret changed. */
export function isLost(): boolean {
  return refusedToken === myToken();
}

/** Somebody has said who they are on this very page. */
export function justChosen(): boolean {
  return chosen;
}

export function myName(): string {
  return recall<string>("name") ?? "";
}

export function setMyName(name: string): void {
  remember("name", name);
}

function nameToShow(): string {
  return myName().trim() || t("guest");
}

function refusesToken(error: unknown): boolean {
  return error instanceof CardtableError && error.code === UNAUTHENTICATED;
}

/** Call this with any failure. A refused token may have been an older one or another player's, so it is tried again. */
export function checkPlayerAfter(error: unknown): void {
  if (refusesToken(error) && myToken() && !isLost()) signIn().catch(() => {});
}

/** Stores a fresh token. The device may have passed to another player while it was on its way. */
function keep(fresh: Player): void {
  const renewed = (player: Player) => (player.playerId === fresh.playerId ? fresh : player);
  remember("player", renewed(me() ?? fresh));
  remember("others", otherPlayers().map(renewed));
}

/** Hands the device to this player. The one before stays on it, unless they are to be forgotten. */
export function playAs(player: Player, { forgetting = false } = {}): void {
  const before = me();
  const everyone = [...otherPlayers(), ...(forgetting || !before ? [] : [before])];
  const others = everyone.filter(({ playerId }) => playerId !== player.playerId);
  remember("others", others);
  setMyName(player.displayName);
  remember("player", player);
  chosen = true;
  dispatchEvent(new Event(PLAYER_CHANGED));
}

export async function addPlayer(name: string, how?: { forgetting: boolean }): Promise<void> {
  playAs(await clientFor().createPlayer(name.trim() || t("guest")), how);
}

function renewAfter(ms: number): void {
  clearTimeout(renewal);
  renewal = setTimeout(() => signIn().catch(() => isLost() || renewAfter(RETRY_RENEWAL_MS)), ms);
}

/** Makes the first guest, or renews the player's token under their present name. It is then renewed for good. */
export async function signIn(): Promise<void> {
  const token = myToken();
  try {
    const name = nameToShow();
    const fresh = await (token ? clientFor(token).renewToken(name) : clientFor().createPlayer(name));
    keep(fresh);
    const life = Date.parse(fresh.expireTime!) - Date.now(); // negative on a device whose clock is far ahead
    renewAfter(life > 0 ? Math.min(life / RENEWALS_PER_LIFE, LONGEST_RENEWAL_MS) : LONGEST_RENEWAL_MS);
  } catch (error) {
    if (token && refusesToken(error)) {
      refusedToken = token;
      dispatchEvent(new Event(PLAYER_CHANGED));
    }
    throw error;
  }
  // Whoever of the others is refused will be told when they next play.
  for (const other of otherPlayers())
    void clientFor(other.token)
      .renewToken()
      .then(keep, () => {});
}

/** A seat shows the name in the token, so a new name needs a new token first. */
export async function signInIfRenamed(): Promise<void> {
  if (me()?.displayName !== nameToShow()) await signIn();
}

/** This browser's share in the shuffle, so that the server alone can't pick the deal. */
export function entropy(): string {
  return [...crypto.getRandomValues(new Uint32Array(ENTROPY_WORDS))].map((word) => word.toString(16)).join("");
}
