import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n/interface";
import { IconButton } from "./icons";

/** A modal sheet, open for as long as it is rendered. The browser traps the focus and handles Escape. */
export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose} onClick={(e) => e.target === dialog.current && onClose()}>
      <div class="sheet">
        <div class="sheet-title">
          <h2>{title}</h2>
          <IconButton icon="close" label={t("close")} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

export function Confirm(props: { question: string; action: string; onConfirm(): void; onClose(): void }) {
  return (
    <Dialog title={props.action} onClose={props.onClose}>
      <p>{props.question}</p>
      <div class="buttons">
        <button onClick={props.onClose}>{t("cancel")}</button>
        <button class="danger" onClick={() => (props.onClose(), props.onConfirm())}>
          {props.action}
        </button>
      </div>
    </Dialog>
  );
}
