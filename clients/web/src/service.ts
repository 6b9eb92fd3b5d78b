// The page's one client, and the guest that this browser plays as.
import { Cardtable, CardtableError, type Player } from "@cardtable/client";
import { language } from "./i18n/language";
import { t } from "./i18n/interface";
import { recall, remember } from "./storage";

const UNAUTHENTICATED = 401;
const ENTROPY_WORDS = 4;

/** The folder that the page came from, so that the table also works behind a proxy's path prefix. */
export const SERVICE_URL = new URL(".", location.href).href.replace(/\/$/, "");

let player = recall<Player>("player");

export const client = new Cardtable(SERVICE_URL, { token: player?.token, language: language(), texts: true });

export function myId(): string | undefined {
  return player?.playerId;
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

/** Renews the guest's token under their present name. Only a token that the service rejects makes a new guest. */
export async function signIn(): Promise<void> {
  const name = nameToShow();
  const rejected = (error: unknown) => error instanceof CardtableError && error.code === UNAUTHENTICATED;
  player = await (player ? client.renewToken(name) : client.createPlayer(name)).catch((error) =>
    rejected(error) ? client.createPlayer(name) : Promise.reject(error),
  );
  remember("player", player);
}

/** A seat shows the name in the token, so a new name needs a new token first. */
export async function signInIfRenamed(): Promise<void> {
  if (player?.displayName !== nameToShow()) await signIn();
}

/** This browser's share in the shuffle, so that the server alone can't pick the deal. */
export function entropy(): string {
  return [...crypto.getRandomValues(new Uint32Array(ENTROPY_WORDS))].map((word) => word.toString(16)).join("");
}
