import type { BotLevel, Duration, Game, View } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { duration } from "../i18n/time";
import { go, links } from "../route";
import { client, signInIfRenamed } from "../service";
import { recall, remember } from "../storage";
import { NameField, Segments, Select, Stepper, Toggle } from "../ui/fields";
import { useRequest } from "../ui/hooks";
import { Bar } from "../ui/page";
import { GameCover } from "./home";
import { HouseRules, HowToPlay, type Settings, settingsOf, variantName } from "./house-rules";
import { BOTS_AFTER_SECONDS, seek } from "./search";

const BOT_SECONDS = { slow: 2, normal: 1, fast: 0.5 };
/** In a race a person must look at many piles at once, so bots take longer. */
const RACE_HANDICAP = 2;
const TURN_SECONDS = [15, 30, 60, 300, 86_400];
const NO_LIMIT = "0s";
/** The service gives a public table a timer, so that no stranger can hold it up. */
const PUBLIC_TIMEOUT = "60s";
const START_LABELS = { bots: "deal", friends: "makeTable", anyone: "findTable" } as const;

interface Plan {
  company: keyof typeof START_LABELS;
  seats: number;
  /** Among friends. */
  bots: number;
  botLevel: BotLevel;
  pace: keyof typeof BOT_SECONDS;
  turnTimeout: Duration;
  public: boolean;
  rated: boolean;
  preset: string;
  changes: Settings;
}

/** A family plays by the same house rules every time, so the form opens as it was last sent. */
function firstPlan(game: Game): Plan {
  return {
    company: "bots",
    seats: game.defaultSeats,
    bots: 0,
    botLevel: "BOT_LEVEL_NORMAL",
    pace: "normal",
    turnTimeout: NO_LIMIT,
    public: false,
    rated: false,
    preset: "",
    changes: {},
    ...recall<Plan>(planKey(game)),
  };
}

function planKey(game: Game): string {
  return `plan.${game.id}.${game.rulesVersion}`;
}

function timeoutOf(plan: Plan): Duration {
  return plan.public && plan.turnTimeout === NO_LIMIT ? PUBLIC_TIMEOUT : plan.turnTimeout;
}

function openTable(game: Game, plan: Plan): Promise<View> {
  const { seats, preset, botLevel } = plan;
  const basics = { game: game.id, seats, preset };
  if (plan.company === "anyone") return seek({ ...basics, rated: game.rated && plan.rated });
  return client.createTable({
    ...basics,
    botLevel,
    botDelay: `${BOT_SECONDS[plan.pace] * (game.race ? RACE_HANDICAP : 1)}s`,
    options: { [game.optionsKey]: plan.changes },
    ...(plan.company === "bots"
      ? { bots: seats - 1 }
      : {
          bots: Math.min(plan.bots, seats - 2),
          startMode: "START_MODE_HOST",
          public: plan.public,
          turnTimeout: timeoutOf(plan),
          chat: plan.public ? undefined : "CHAT_TEXT",
        }),
  });
}

function Company({ game, plan, change }: { game: Game; plan: Plan; change(part: Partial<Plan>): void }) {
  const field = <Key extends keyof Plan>(key: Key) => ({
    value: plan[key],
    onChange: (value: Plan[Key] | undefined) => change({ [key]: value ?? plan[key] }),
  });
  const limits = TURN_SECONDS.map((count) => [`${count}s` as Duration, duration(count)] as const);
  if (!plan.public) limits.unshift([NO_LIMIT, t("noLimit")]);
  const levels = (["BOT_LEVEL_EASY", "BOT_LEVEL_NORMAL", "BOT_LEVEL_STRONG"] as const).map(
    (id) => [id, t(id)] as const,
  );
  const paces = (["slow", "normal", "fast"] as const).map((id) => [id, t(id)] as const);
  const companies = (["bots", "friends", "anyone"] as const).map((id) => [id, t(id)] as const);
  const mostBots = plan.seats - 2;
  return (
    <>
      <Segments<Plan["company"]> label={t("playWith")} choices={companies} {...field("company")} />
      {plan.company === "friends" && <p class="note">{t("friendsNote")}</p>}
      {plan.company === "anyone" && (
        <>
          {game.rated && <Toggle label={t("rated")} {...field("rated")} />}
          <p class="note">
            {game.rated && plan.rated ? t("ratedNote") : t("anyoneNote", { count: BOTS_AFTER_SECONDS })}
          </p>
        </>
      )}
      {game.minSeats < game.maxSeats && (
        <Stepper label={t("seats")} min={game.minSeats} max={game.maxSeats} {...field("seats")} />
      )}
      {plan.company === "friends" && (
        <>
          {mostBots > 0 && (
            <Stepper
              label={t("botSeats")}
              min={0}
              max={mostBots}
              {...field("bots")}
              value={Math.min(plan.bots, mostBots)}
            />
          )}
          <Select<Duration> label={t("turnTime")} choices={limits} {...field("turnTimeout")} value={timeoutOf(plan)} />
          <Toggle label={t("listPublicly")} {...field("public")} />
        </>
      )}
      {plan.company !== "anyone" && (
        <>
          <Select<BotLevel> label={t("botLevel")} choices={levels} {...field("botLevel")} />
          <Select<Plan["pace"]> label={t("botPace")} choices={paces} {...field("pace")} />
        </>
      )}
    </>
  );
}

export function Setup({ game }: { game: Game }) {
  const [plan, setPlan] = useState(() => firstPlan(game));
  const [busy, run] = useRequest();
  const change = (part: Partial<Plan>) => setPlan((old) => ({ ...old, ...part }));
  const start = () =>
    run(async () => {
      await signInIfRenamed();
      const view = await openTable(game, plan);
      remember(planKey(game), plan);
      go(links.table(view.tableId));
    });
  const changed = Object.values(plan.changes).filter((value) => value !== undefined).length;
  return (
    <div class="setup">
      <Bar title={game.name} />
      <main class="narrow">
        <div class="cover">
          <GameCover game={game} />
        </div>
        <section class="sheet">
          <NameField />
          {game.maxSeats > 1 && <Company game={game} plan={plan} change={change} />}
          {game.presets.length > 0 && (
            <Select
              label={t("preset")}
              value={plan.preset}
              choices={["", ...game.presets.map(({ id }) => id)].map((id) => [id, variantName(game, id)])}
              onChange={(preset) => change({ preset })}
            />
          )}
          {plan.company !== "anyone" && game.options.length > 0 && (
            <details>
              <summary>
                {t("houseRules")} {changed > 0 && <span class="tag gold">{t("changed", { count: changed })}</span>}
              </summary>
              <HouseRules
                options={game.options}
                base={settingsOf(game, game.presets.find(({ id }) => id === plan.preset)?.options)}
                changes={plan.changes}
                onChange={(changes) => change({ changes })}
              />
              <button type="button" disabled={!changed} onClick={() => change({ changes: {} })}>
                {t("resetRules")}
              </button>
            </details>
          )}
          <HowToPlay game={game} />
          {game.rated && <a href={links.leaderboard(game.id)}>{t("leaderboard")}</a>}
        </section>
      </main>
      <footer>
        <button class="primary" disabled={busy} onClick={start}>
          {t(START_LABELS[plan.company])}
        </button>
      </footer>
    </div>
  );
}
