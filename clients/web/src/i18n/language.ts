// Every text is a triple of English, Dutch and Russian, so that the compiler notices a missing one.
import { recall, remember } from "../storage";

export const LANGUAGES = { en: "English", nl: "Nederlands", ru: "Русский" };
export type Language = keyof typeof LANGUAGES;
export type Phrase = readonly [en: string, nl: string, ru: string];
export type Phrases = { readonly [key: string]: Phrase };
export type Values = { [name: string]: string | number | undefined };

const CODES = Object.keys(LANGUAGES) as Language[];

function preferred(): Language {
  const wishes = [recall<string>("language"), ...(globalThis.navigator?.languages ?? [])];
  return wishes.map((wish) => CODES.find((code) => wish?.startsWith(code))).find(Boolean) ?? "en";
}

let current = preferred();

export function language(): Language {
  return current;
}

export function setLanguage(choice: Language): void {
  current = choice;
  remember("language", choice);
}

/** English and Dutch list two forms, Russian three: for 1, for 2 to 4, and for 5. */
function plural(count: number, forms: string[]): string {
  const category = new Intl.PluralRules(current).select(count);
  return forms[category === "one" ? 0 : category === "few" ? 1 : forms.length - 1] ?? "";
}

/** Fills in `{name}`, and `{count:card|cards}` with the form that fits the count. */
export function say(phrase: Phrase, values: Values = {}): string {
  return phrase[CODES.indexOf(current)]!.replace(/\{(\w+)(?::([^}]+))?\}/g, (_, name: string, forms?: string) =>
    forms ? plural(Number(values[name]), forms.split("|")) : String(values[name] ?? ""),
  );
}
