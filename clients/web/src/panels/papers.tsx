import type { Game, TableEvent, View } from "@cardtable/client";
import { t } from "../i18n/interface";
import { Sentence } from "../table/news";
import { Segments } from "../ui/fields";
import { Developer, type SentMove } from "./developer";
import { ScoreSheet } from "./score-sheet";

const PAPERS = ["score", "log", "developer"] as const;
const LOG_LINES = 300;

export type PaperName = (typeof PAPERS)[number];

interface Props {
  game: Game;
  view: View;
  history: TableEvent[];
  sent?: SentMove;
  /** False in a replay. */
  live: boolean;
  paper: PaperName;
  onChoose(paper: PaperName): void;
}

/** Newest first, so that it needs no scrolling to follow. */
function Log({ history }: Pick<Props, "history">) {
  return (
    <ul class="log">
      {history
        .filter(({ sentence }) => sentence)
        .slice(-LOG_LINES)
        .reverse()
        .map((event) => (
          <li class={event.moveMade ? "" : "notable"}>
            <Sentence event={event} />
          </li>
        ))}
    </ul>
  );
}

/** What lies beside the table: the score sheet, the log and the developer's panel. */
export function Papers(props: Props) {
  const { paper, onChoose } = props;
  const Paper = { score: ScoreSheet, log: Log, developer: Developer }[paper];
  return (
    <>
      <Segments
        label={t("scoreAndLog")}
        value={paper}
        choices={PAPERS.map((name) => [name, t(name)])}
        onChange={onChoose}
      />
      <div class="page" role="region" aria-label={t(paper)} tabIndex={0}>
        <Paper {...props} />
      </div>
    </>
  );
}
