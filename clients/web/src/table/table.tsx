import { type Game, isMyTurn, type TableEvent } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardArt, UsesPieces } from "../art/card";
import { setPack } from "../i18n/cards";
import { t } from "../i18n/interface";
import type { SentMove } from "../panels/developer";
import { Menu } from "../panels/menu";
import { Papers, type PaperName } from "../panels/papers";
import { classes } from "../ui/classes";
import { Dialog } from "../ui/dialog";
import { useListener, useMedia } from "../ui/hooks";
import { IconButton } from "../ui/icons";
import { Bar } from "../ui/page";
import { Actions, Prompt } from "./actions";
import { type Send, TableControls, useTableControls } from "./controls";
import { Facing } from "./facing";
import { isQuick } from "./looks";
import { Banner, Ticker, useChatter } from "./news";
import { RoundTable } from "./round-table";
import { Badges, RawDetails, TableChatter } from "./seat";
import type { Scene } from "./stage";
import { Tableau } from "./tableau";

const LAYOUTS = {
  TABLE_SHAPE_UNSPECIFIED: RoundTable,
  TABLE_SHAPE_ROUND: RoundTable,
  TABLE_SHAPE_TABLEAU: Tableau,
  TABLE_SHAPE_FACING: Facing,
};
/** Wide enough for the score sheet to lie beside the table. */
const WIDE = "(min-width: 1000px)";

interface Props {
  game: Game;
  scene: Scene;
  history: TableEvent[];
  /** Absent in a replay. */
  send?: Send;
  sent?: SentMove;
  hint?: string;
  warning?: string;
  back?: string;
  tools?: ComponentChildren;
  /** Takes the place of the player's buttons. */
  children?: ComponentChildren;
  onSkip(): void;
}

/** A played card takes the focus with it. Someone at the keyboard gets it back on the next thing to play. */
function useKeyboardFocus(): void {
  const byKeyboard = useRef(false);
  useListener(window, "keydown", () => (byKeyboard.current = true));
  useListener(window, "pointerdown", () => (byKeyboard.current = false));
  useLayoutEffect(() => {
    if (!byKeyboard.current || document.activeElement !== document.body) return;
    const next = [".card.playable", ".move:not(.quiet, .foul)", ".outcome button"];
    next
      .map((selector) => document.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
  });
}

export function Table({ game, scene, history, send, sent, hint, warning, back, tools, children, onSkip }: Props) {
  const { view } = scene;
  setPack(game);
  const controls = useTableControls(game, view, send, hint);
  const chatter = useChatter(scene);
  const wide = useMedia(WIDE);
  const [sheet, setSheet] = useState<"menu" | "papers">();
  const [chosenPaper, setPaper] = useState<PaperName>();
  const paper = chosenPaper ?? (view.lastRound ? "score" : "log");
  useKeyboardFocus();
  useListener(
    window,
    "keydown",
    ({ key }: KeyboardEvent) => key === "Escape" && (controls.cancel(), scene.behind && onSkip()),
  );

  const { shape = "TABLE_SHAPE_ROUND", pieces = false, sortByRank } = game.look ?? {};
  const Layout = LAYOUTS[shape];
  const told = history.filter(({ version }) => version <= view.version);
  const papers = <Papers {...{ game, view, sent, paper }} history={told} onChoose={setPaper} />;
  const myTurn = controls.active && isMyTurn(view);
  const close = () => setSheet(undefined);
  return (
    <UsesPieces.Provider value={pieces}>
      <TableControls.Provider value={controls}>
        <div
          class={classes({ table: true, [shape]: true, pieces, "by-rank": sortByRank, wide, "my-turn": myTurn })}
          data-table={view.tableId}
          data-version={view.version}
        >
          <Bar
            title={game.name}
            subtitle={view.round > 1 ? t("round", { number: view.round }) : undefined}
            alert={myTurn && !isQuick(game) ? t("yourTurn") : undefined}
            back={back}
          >
            {tools}
            {!wide && <IconButton icon="sheet" label={t("scoreAndLog")} onClick={() => setSheet("papers")} />}
            <IconButton icon="menu" label={t("menu")} onClick={() => setSheet("menu")} />
          </Bar>
          <main class="felt" onClick={scene.behind ? onSkip : undefined}>
            {warning && (
              <p class="warning" role="alert">
                {warning}
              </p>
            )}
            <p class="table-notes">
              {view.practice && <span class="tag">{t("practice")}</span>}
              <Badges />
              <RawDetails />
            </p>
            <TableChatter.Provider value={chatter}>
              <Layout>
                <div class="console">
                  <Banner scene={scene} />
                  <Ticker history={told} />
                  {!view.result && (!game.race || view.paused) && <Prompt />}
                  {children || <Actions />}
                </div>
              </Layout>
            </TableChatter.Provider>
            <span id="spare-back" hidden>
              <CardArt />
            </span>
          </main>
          {wide && <aside class="sheet">{papers}</aside>}
        </div>
        {sheet === "papers" && !wide && (
          <Dialog title={t("scoreAndLog")} onClose={close}>
            {papers}
          </Dialog>
        )}
        {sheet === "menu" && <Menu game={game} view={view} live={!!send} onClose={close} />}
      </TableControls.Provider>
    </UsesPieces.Provider>
  );
}
