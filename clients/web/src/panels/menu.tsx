import type { Game, View } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { HowToPlay, RulesInForce } from "../lobby/house-rules";
import { ShareLink } from "../lobby/invite";
import { PlayerChoice } from "../player/players";
import { go, links } from "../route";
import { client, myId } from "../service";
import { remember } from "../storage";
import { type Setting, SETTINGS, wants } from "../table/settings";
import { mayPause } from "../table/standing-by";
import { saveJson } from "../ui/copy";
import { Confirm, Dialog } from "../ui/dialog";
import { Toggle } from "../ui/fields";
import { LanguagePicker } from "../ui/page";
import { reportError } from "../ui/toast";

export async function saveRecord(view: View): Promise<void> {
  saveJson(`${view.game}-${view.tableId}.json`, await client.getRecord(view.tableId));
}

/** The ways out of a game, each of which asks first. */
const EXITS = {
  leave: ({ tableId, seat }: View) => client.leaveTable(tableId, seat!).then(() => go(links.home)),
  resign: ({ tableId }: View) => client.resign(tableId),
  endTable: ({ tableId }: View) => client.endTable(tableId),
};

function SettingToggle({ setting }: { setting: Setting }) {
  const [on, setOn] = useState(wants(setting));
  return <Toggle label={t(setting)} value={on} onChange={(value) => (remember(setting, value), setOn(value))} />;
}

export function Menu({ game, view, live, onClose }: { game: Game; view: View; live: boolean; onClose(): void }) {
  const [doubt, setDoubt] = useState<keyof typeof EXITS>();
  const { tableId, seat } = view;
  const hosting = view.hostId === myId();
  const inPlay = live && !view.result;
  const playing = inPlay && seat !== undefined && view.seats[seat]?.state !== "SEAT_STATE_OUT";
  const pause = () => (onClose(), client.pauseTable(tableId).catch(reportError));
  if (doubt) {
    const depart = () => EXITS[doubt](view).catch(reportError);
    return <Confirm question={t(`${doubt}Warning`)} action={t(doubt)} onConfirm={depart} onClose={onClose} />;
  }
  return (
    <Dialog title={t("menu")} onClose={onClose}>
      <HowToPlay game={game} />
      <div class="field">
        <span>{t("language")}</span>
        <LanguagePicker />
      </div>
      {(Object.keys(SETTINGS) as Setting[]).map((setting) => (
        <SettingToggle key={setting} setting={setting} />
      ))}
      <details>
        <summary>{t("houseRules")}</summary>
        <RulesInForce game={game} options={view.options} />
      </details>
      <details>
        <summary>{t("watchLink")}</summary>
        <ShareLink label={t("watchLink")} link={links.table(tableId)} />
      </details>
      <details>
        <summary>{t("someoneElse")}</summary>
        <PlayerChoice />
      </details>
      <div class="buttons">
        {inPlay && mayPause(view) && !view.paused && <button onClick={pause}>{t("pause")}</button>}
        {playing && view.seats.length > 1 && <button onClick={() => setDoubt("resign")}>{t("resign")}</button>}
        {inPlay && seat !== undefined && <button onClick={() => setDoubt("leave")}>{t("leave")}</button>}
        {inPlay && hosting && !view.public && !view.rated && (
          <button onClick={() => setDoubt("endTable")}>{t("endTable")}</button>
        )}
        {view.result && (hosting || seat !== undefined) && (
          <button onClick={() => saveRecord(view).catch(reportError)}>{t("saveRecord")}</button>
        )}
      </div>
    </Dialog>
  );
}
