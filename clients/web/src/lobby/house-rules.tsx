// A game's rules: how it is played, the form for its options, and those in force. Drawn from what GetGame says.
import type { Game, GameOptions, Json, OptionInfo } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { Dialog } from "../ui/dialog";
import { Select, Stepper, Toggle } from "../ui/fields";

export type Settings = { [option: string]: Json | undefined };

export function settingsOf(game: Game, options: GameOptions | undefined): Settings {
  return (options?.[game.optionsKey as keyof GameOptions] ?? {}) as Settings;
}

export function variantName(game: Game, preset: string): string {
  return preset ? (game.presets.find(({ id }) => id === preset)?.label ?? preset) : t("standardRules");
}

interface Props {
  options: OptionInfo[];
  /** What the preset says. */
  base: Settings;
  /** What the player changed. Only this is sent, so the service still fills in what depends on the seats. */
  changes: Settings;
  onChange(changes: Settings): void;
}

function OptionField({ option, base, changes, onChange }: Props & { option: OptionInfo }) {
  const { name, label = name, min, max, step } = option;
  const value = changes[name] ?? base[name] ?? option.defaultValue ?? undefined;
  const set = (choice: unknown) => onChange({ ...changes, [name]: choice as Json });
  switch (option.type) {
    case "OPTION_TYPE_BOOL":
      return <Toggle label={label} value={value === true} onChange={set} />;
    case "OPTION_TYPE_INT":
      return <Stepper {...{ label, min, max, step }} value={value as number} onChange={set} />;
    case "OPTION_TYPE_CHOICE": {
      const choices = option.choices.map((choice) => [choice.value, choice.label ?? choice.value] as const);
      if ((base[name] ?? option.defaultValue ?? undefined) === undefined) choices.unshift(["", t("automatic")]);
      return <Select {...{ label, choices }} value={String(value ?? "")} onChange={(id) => set(id || undefined)} />;
    }
    default: {
      const part = (settings: Settings) => (settings[name] ?? {}) as Settings;
      return (
        <fieldset>
          <legend>{label}</legend>
          <HouseRules options={option.parts} base={part(base)} changes={part(changes)} onChange={set} />
        </fieldset>
      );
    }
  }
}

export function HouseRules(props: Props) {
  return (
    <>
      {props.options.map((option) => (
        <OptionField key={option.name} {...props} option={option} />
      ))}
    </>
  );
}

function paragraphsOf({ howToPlay }: Game) {
  return howToPlay?.split("\n\n").map((paragraph) => <p>{paragraph}</p>);
}

export function HowToPlay({ game }: { game: Game }) {
  return (
    <details>
      <summary>{t("howToPlay")}</summary>
      {paragraphsOf(game)}
    </details>
  );
}

/** A button on the table, for a newcomer who would not look in the menu. */
export function RulesAtHand({ game, options }: { game: Game; options?: GameOptions }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button class="how-to-play" onClick={() => setOpen(true)}>
        {t("howToPlay")}
      </button>
      {open && (
        <Dialog title={t("howToPlay")} onClose={() => setOpen(false)}>
          {paragraphsOf(game)}
          <h3>{t("houseRules")}</h3>
          <RulesInForce game={game} options={options} />
        </Dialog>
      )}
    </>
  );
}

/** All that somebody who has not made the table may want to read before it starts. */
export function Rules({ game, options }: { game: Game; options?: GameOptions }) {
  return (
    <section class="sheet">
      <h2>{t("houseRules")}</h2>
      <RulesInForce game={game} options={options} />
      <HowToPlay game={game} />
    </section>
  );
}

/** The rules of a table that differ from the game's defaults, for those who didn't make it. */
export function RulesInForce({ game, options }: { game: Game; options?: GameOptions }) {
  const describe = (infos: OptionInfo[], settings: Settings): string[] =>
    infos.flatMap((option) => {
      const value = settings[option.name];
      if (option.parts.length) return describe(option.parts, (value ?? {}) as Settings);
      if (value === undefined || value === option.defaultValue || (value === false && !option.defaultValue)) return [];
      const choice = option.choices.find((candidate) => candidate.value === value);
      const shown = choice ? choice.label : value === false ? t("off") : value;
      return value === true ? `${option.label}` : `${option.label}: ${shown}`;
    });
  const lines = describe(game.options, settingsOf(game, options));
  return lines.length ? (
    <ul class="rules">
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  ) : (
    <p>{t("standardRules")}</p>
  );
}
