import { type Game, isMyTurn, type TableEvent, type View } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { CardArt, UsesPieces } from "../art/card";
import { setPack } from "../i18n/cards";
import { t } from "../i18n/interface";
import { Chat, hasChat, Overheard } from "../panels/chat";
import type { SentMove } from "../panels/developer";
import { Menu } from "../panels/menu";
import { Papers, type PaperName } from "../panels/papers";
import { classes } from "../ui/classes";
import { Dialog } from "../ui/dialog";
import { useListener, useMedia } from "../ui/hooks";
import { IconButton } from "../ui/icons";
import { Bar } from "../ui/page";
import { Actions, Prompt } from "./actions";
import { useAutoplay } from "./autoplay";
import { TableControls, useTableControls } from "./controls";
import { Facing } from "./facing";
import { useFocusOnChoice } from "./focus";
import { isQuick } from "./looks";
import { News, Spoken, useTraces } from "./news";
import { RoundTable } from "./round-table";
import { Connected, TableTraces } from "./seat";
import type { Send, Wish } from "./sending";
import type { Scene } from "./stage";
import { Tableau } from "./tableau";
import { useTapGuard } from "./tap-guard";

const LAYOUTS = {
  TABLE_SHAPE_UNSPECIFIED: RoundTable,
  TABLE_SHAPE_ROUND: RoundTable,
  TABLE_SHAPE_TABLEAU: Tableau,
  TABLE_SHAPE_FACING: Facing,
};
/** Wide enough for the score sheet to lie beside the table. */
const WIDE = "(min-width: 62.5em) and (min-height: 501px)";

interface Props {
  game: Game;
  scene: Scene;
  history: TableEvent[];
  /** The table as it is now, and the way to move there. Absent in a replay. */
  present?: View;
  send?: Send;
  sending?: Wish[];
  sent?: SentMove;
  hint?: string;
  back?: string;
  tools?: ComponentChildren;
  /** Lies between the news and the prompt. */
  children?: ComponentChildren;
  onSkip(): void;
}

/** The history as far as the scene has shown it. */
function toldIn({ view, soFar }: Scene, history: TableEvent[]): TableEvent[] {
  const whole = history.filter(({ version }) => (soFar ? version < view.version : version <= view.version));
  return [...whole, ...(soFar ?? [])];
}

export function Table(props: Props) {
  const { game, scene, history, present, send, sending, sent, hint, back, tools, children, onSkip } = props;
  const { view } = scene;
  setPack(game);
  const controls = useTableControls(game, view, send, sending, hint);
  const traces = useTraces(scene);
  const wide = useMedia(WIDE);
  const [sheet, setSheet] = useState<"menu" | "papers" | "chat">();
  const [chosenPaper, setPaper] = useState<PaperName>();
  const paper = chosenPaper ?? (view.lastRound ? "score" : "log");
  const quick = isQuick(game);
  useFocusOnChoice(controls, quick);
  useTapGuard(!game.race || !!view.result, quick ? 0 : view.prompt);
  useAutoplay(game, view, sending?.length ? undefined : send);
  useListener(
    window,
    "keydown",
    ({ key }: KeyboardEvent) => key === "Escape" && (controls.cancel(), scene.behind && onSkip()),
  );

  const { shape = "TABLE_SHAPE_ROUND", pieces = false, sortByRank } = game.look ?? {};
  const Layout = LAYOUTS[shape];
  const told = toldIn(scene, history);
  const connected = present && present.cursor !== "none" ? present.seats.map((seat) => seat.connected) : [];
  const papers = <Papers live={!!send} {...{ game, view, sent, paper }} history={told} onChoose={setPaper} />;
  const myTurn = controls.active && isMyTurn(view);
  const close = () => setSheet(undefined);
  return (
    <UsesPieces.Provider value={pieces}>
      <TableControls.Provider value={controls}>
        <div
          class={classes({
            table: true,
            [shape]: true,
            pieces,
            "by-rank": sortByRank,
            wide,
            over: view.result,
            "my-turn": myTurn,
          })}
          data-table={view.tableId}
          data-version={view.version}
        >
          <Bar
            title={game.name}
            subtitle={view.round > 1 ? t("round", { number: view.round }) : undefined}
            alert={myTurn && !quick ? t("yourTurn") : undefined}
            back={back}
          >
            {tools}
            {present && hasChat(present) && (
              <IconButton icon="chat" label={t("chat")} onClick={() => setSheet("chat")} />
            )}
            {!wide && <IconButton icon="sheet" label={t("scoreAndLog")} onClick={() => setSheet("papers")} />}
            <IconButton icon="menu" label={t("menu")} onClick={() => setSheet("menu")} />
          </Bar>
          <main class="felt" data-move={scene.behind ? "skip" : undefined} onClick={scene.behind ? onSkip : undefined}>
            <TableTraces.Provider value={traces}>
              <Connected.Provider value={connected}>
                <Layout>
                  <div class="console">
                    {present && <Overheard messages={present.messages} />}
                    <News scene={scene} told={told} brief={quick} />
                    {children}
                    {!view.result && <Prompt behind={scene.behind} />}
                    {!view.result && <Actions />}
                  </div>
                </Layout>
              </Connected.Provider>
            </TableTraces.Provider>
            <Spoken told={told} view={view} />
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
        {sheet === "chat" && present && <Chat view={present} onClose={close} />}
        {sheet === "menu" && <Menu game={game} view={view} live={!!send} onClose={close} />}
      </TableControls.Provider>
    </UsesPieces.Provider>
  );
}
