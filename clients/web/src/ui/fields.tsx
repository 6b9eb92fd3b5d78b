import { useId } from "preact/hooks";
import { t } from "../i18n/interface";
import { myName, setMyName } from "../service";

const LONGEST_NAME = 64;

interface Field<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

type Choices<T> = { choices: (readonly [value: NoInfer<T>, label: string])[] };

export function NameInput({ label, value, onChange, onDone }: Field<string> & { onDone?(): void }) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="nickname"
        enterKeyHint="done"
        maxLength={LONGEST_NAME}
        placeholder={t("guest")}
        defaultValue={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        onChange={onDone}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      />
    </label>
  );
}

export function NameField({ onDone }: { onDone?(): void }) {
  return <NameInput label={t("yourName")} value={myName()} onChange={setMyName} onDone={onDone} />;
}

export function Toggle({ label, value, onChange }: Field<boolean>) {
  return (
    <label class="field toggle">
      <span>{label}</span>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}

/** A closed `select` cuts a long choice off, so it lies unseen over a copy of that choice, which can wrap. */
export function Select<T extends string>({ label, value, choices, onChange }: Field<T> & Choices<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="select">
        <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
          {choices.map(([choice, text]) => (
            <option value={choice}>{text}</option>
          ))}
        </select>
        <span aria-hidden="true">{choices.find(([choice]) => choice === value)?.[1]}</span>
      </div>
    </div>
  );
}

/** A few choices side by side. */
export function Segments<T extends string>({ label, value, choices, onChange }: Field<T> & Choices<T>) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {choices.map(([choice, text]) => (
        <label>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

/** A whole number, which is `min` plus some steps. Without a value it is left to the service. */
export function Stepper(props: Field<number | undefined> & { min?: number; max?: number; step?: number }) {
  const { label, value, min, max, step = 1, onChange } = props;
  const id = useId();
  const first = min ?? 0;
  const set = (number: number) => {
    const nearest = first + Math.round((number - first) / step) * step;
    onChange(Math.min(max ?? Infinity, Math.max(min ?? -Infinity, nearest)));
  };
  const stepper = (label: string, sign: string, by: number, limit?: number) => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={label}
      disabled={value !== undefined && value === limit}
      onClick={() => set(value === undefined ? first : value + by)}
    >
      {sign}
    </button>
  );
  const commit = (input: HTMLInputElement) => {
    if (input.value) set(input.valueAsNumber);
    else onChange(undefined);
    input.value = String(value ?? ""); // what was typed may come to the old value, which causes no new render
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper">
        {stepper(t("fewer"), "−", -step, min)}
        <input
          {...{ id, min, max, step }}
          type="number"
          placeholder={t("automatic")}
          value={value ?? ""}
          onChange={(event) => commit(event.currentTarget)}
        />
        {stepper(t("more"), "+", step, max)}
      </div>
    </div>
  );
}
