// What the player chose in the menu, for every table in this browser.
import { recall } from "../storage";

export const SETTINGS = { pauses: true, tapGuard: true, onlyMove: false };

export type Setting = keyof typeof SETTINGS;

export function wants(setting: Setting): boolean {
  return recall<boolean>(setting) ?? SETTINGS[setting];
}
