import type { Game, View } from "@cardtable/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { saveRecord } from "../panels/menu";
import { Outcome } from "../panels/outcome";
import { client, myId } from "../service";
import { Confirm } from "../ui/dialog";
import { Bar } from "../ui/page";
import { reportError } from "../ui/toast";

/** A table whose rules the server no longer has. It has no cards to draw, but it can be ended and keeps its result. */
export function RulesChanged({ view, game }: { view: View; game: Game }) {
  const [confirming, setConfirming] = useState(false);
  const hosting = view.hostId === myId();
  return (
    <>
      <Bar title={game.name} />
      <main class="narrow">
        <section class="sheet">
          <p role="status">{t("rulesChanged")}</p>
          <div class="buttons">
            {!view.result && hosting && <button onClick={() => setConfirming(true)}>{t("endTable")}</button>}
            {view.result && view.round > 0 && (hosting || view.seat !== undefined) && (
              <button onClick={() => saveRecord(view).catch(reportError)}>{t("saveRecord")}</button>
            )}
          </div>
        </section>
        {view.result && <Outcome view={view} result={view.result} />}
      </main>
      {confirming && (
        <Confirm
          question={t("endTableWarning")}
          action={t("endTable")}
          onConfirm={() => client.endTable(view.tableId).catch(reportError)}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
