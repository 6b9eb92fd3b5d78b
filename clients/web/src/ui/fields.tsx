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

export function NameField() {
  return (
    <label class="field">
      <span>{t("yourName")}</span>
      <input
        type="text"
        autocomplete="nickname"
        maxLength={LONGEST_NAME}
        placeholder={t("guest")}
        defaultValue={myName()}
        onInput={(event) => setMyName(event.currentTarget.value)}
      />
    </label>
  );
}

export function Toggle({ label, value, onChange }: Field<boolean>) {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}

export function Select<T extends string>({ label, value, choices, onChange }: Field<T> & Choices<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {choices.map(([choice, text]) => (
          <option value={choice}>{text}</option>
        ))}
      </select>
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

/** A whole number. Without a value it is left to the service. */
export function Stepper({
  label,
  value,
  min,
  max,
  onChange,
}: Field<number | undefined> & { min?: number; max?: number }) {
  const id = useId();
  const set = (number: number) => onChange(Math.min(max ?? Infinity, Math.max(min ?? -Infinity, Math.round(number))));
  const step = (by: number) => set(value === undefined ? (min ?? 0) : value + by);
  const commit = (input: HTMLInputElement) => {
    if (input.value) set(input.valueAsNumber);
    else onChange(undefined);
    input.value = String(value ?? ""); // what was typed may come to the old value, which causes no new render
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper">
        <button type="button" tabIndex={-1} aria-label={t("fewer")} onClick={() => step(-1)}>
          −
        </button>
        <input
          {...{ id, min, max }}
          type="number"
          placeholder={t("automatic")}
          value={value ?? ""}
          onChange={(event) => commit(event.currentTarget)}
        />
        <button type="button" tabIndex={-1} aria-label={t("more")} onClick={() => step(1)}>
          +
        </button>
      </div>
    </div>
  );
}
