import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isReachable } from "../connection";
import { t } from "../i18n/interface";
import { type Language, language, LANGUAGES, setLanguage } from "../i18n/language";
import { links } from "../route";
import { useTick } from "./hooks";
import { Icon } from "./icons";
import { explain } from "./toast";

export const LANGUAGE_CHANGED = "cardtable-language";
const PRODUCT = "Cardtable";
const PROBE_MS = 5000;

export function LanguagePicker() {
  const choose = (choice: Language) => {
    setLanguage(choice);
    dispatchEvent(new Event(LANGUAGE_CHANGED));
  };
  return (
    <select aria-label={t("language")} value={language()} onChange={(e) => choose(e.currentTarget.value as Language)}>
      {Object.entries(LANGUAGES).map(([code, name]) => (
        <option value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** Says so while the service does not answer. */
export function Unreachable() {
  const [reachable, setReachable] = useState(true);
  const tick = useTick(PROBE_MS);
  useEffect(() => void isReachable().then(setReachable), [tick]);
  return reachable ? null : (
    <p class="unreachable" role="alert">
      {t("reconnecting")}
    </p>
  );
}

interface BarProps {
  title?: string;
  subtitle?: string;
  /** Goes first in the tab's title, to be seen from another tab. */
  alert?: string;
  back?: string;
  /** A table's own buttons. A table also has its own place to tell of a lost connection. */
  children?: ComponentChildren;
}

/** The top of every page. */
export function Bar({ title, subtitle, alert, back = links.home, children }: BarProps) {
  useEffect(() => {
    document.title = [alert, title, PRODUCT].filter(Boolean).join(" · ");
  }, [title, alert]);
  return (
    <>
      <header class={children ? "bar" : "bar roomy"}>
        {title && (
          <a class="icon-button" href={back} aria-label={t("back")}>
            <Icon name="back" />
          </a>
        )}
        <h1>
          {title ?? PRODUCT} {subtitle && <small>{subtitle}</small>}
        </h1>
        {children ?? <LanguagePicker />}
      </header>
      {!children && <Unreachable />}
    </>
  );
}

/** Stands in for a page that is loading, or that failed to. */
export function Pending({ error }: { error?: unknown }) {
  return (
    <>
      <Bar />
      <main class="pending">
        <p role="status">{error ? explain(error) : t("loading")}</p>
        {!!error && (
          <div class="buttons">
            <button onClick={() => location.reload()}>{t("tryAgain")}</button>
            <a class="button primary" href={links.home}>
              {t("allGames")}
            </a>
          </div>
        )}
      </main>
    </>
  );
}
