// Hands text to the player: on the clipboard, or as a file.
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/interface";

const CONFIRMATION_MS = 2500;

/** A home network is plain HTTP, where only this old way exists. It needs a selection, though not of the text itself. */
function copyByCommand(text: string, selected: Element): boolean {
  const supply = (event: ClipboardEvent) => (event.clipboardData?.setData("text/plain", text), event.preventDefault());
  getSelection()?.selectAllChildren(selected);
  document.addEventListener("copy", supply);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  getSelection()?.removeAllRanges();
  return done;
}

/** The text is asked for at the tap, and never enters the page. */
export function CopyButton({ label, text }: { label: string; text(): string }) {
  const [outcome, setOutcome] = useState<"copied" | "notCopied">();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (button: Element) => {
    const written = await navigator.clipboard?.writeText(text()).then(
      () => true,
      () => false,
    );
    setOutcome(written || copyByCommand(text(), button) ? "copied" : "notCopied");
  };
  return (
    <button class="copy" aria-live="polite" onClick={(event) => copy(event.currentTarget)}>
      {outcome ? t(outcome) : label}
    </button>
  );
}

export function saveJson(fileName: string, data: unknown): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
}
