// The words of the page itself. All that is said of a game comes from the service.
import { type Phrases, say, type Values } from "./language";
import { LOBBY } from "./lobby";
import { PLAYER } from "./player";
import { PANELS, TABLE } from "./table";

const EVERYWHERE = {
  back: ["Back", "Terug", "Назад"],
  cancel: ["Cancel", "Annuleren", "Отмена"],
  close: ["Close", "Sluiten", "Закрыть"],
  copied: ["Copied", "Gekopieerd", "Скопировано"],
  copyWithToken: ["Copy with my token", "Kopieer met mijn token", "Копировать с моим токеном"],
  language: ["Language", "Taal", "Язык"],
  loading: ["Shuffling…", "Even schudden…", "Тасуем…"],
  notCopied: ["The browser won't copy", "De browser kopieert niet", "Браузер не даёт скопировать"],
  reconnecting: [
    "No connection. Trying again…",
    "Geen verbinding. We proberen het opnieuw…",
    "Нет связи. Пробуем снова…",
  ],
  tryAgain: ["Try again", "Opnieuw proberen", "Повторить"],
  unreachable: ["The server can't be reached.", "De server is niet bereikbaar.", "Сервер недоступен."],
} as const satisfies Phrases;

export const INTERFACE = { ...LOBBY, ...PLAYER, ...TABLE, ...PANELS, ...EVERYWHERE };

export function t(key: keyof typeof INTERFACE, values?: Values): string {
  return say(INTERFACE[key], values);
}
