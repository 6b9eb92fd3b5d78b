import type { Game, RoundScored, TableEvent, View } from "@cardtable/client";
import { useState } from "preact/hooks";
import { cardName } from "../i18n/cards";
import { t } from "../i18n/interface";
import { Sentence } from "../table/news";
import { classes } from "../ui/classes";

/** With more columns than this, the names are written upward. */
const MOST_WIDE_COLUMNS = 4;

interface Round extends RoundScored {
  /** What the rules told during the round, the cards that were shown, and those that the viewer was left with. */
  story: TableEvent[];
}

function roundsIn(history: TableEvent[], view: View): Round[] {
  const rounds: Round[] = [];
  /** Absent from a round's score until the next round's first move. */
  let story: TableEvent[] | undefined;
  for (const event of history) {
    const { moveMade, factDeclared, cardsShown, roundScored, cardsMoved, version } = event;
    if (moveMade || roundScored) story ??= [];
    if (factDeclared || cardsShown || roundScored) story?.push(event);
    if (roundScored) {
      rounds.push({ ...roundScored, story: story! });
      story = undefined;
    } else if (!story && cardsMoved?.from === `hand-${view.seat}` && cardsMoved.cards.length) {
      const left = { zone: cardsMoved.from, cards: cardsMoved.cards, positions: [], brief: false };
      const sentence = t("youHad", { cards: left.cards.map(cardName).join(", ") });
      const wasSwept = view.zones.some(({ id, seat }) => id === cardsMoved.to && seat === undefined);
      if (wasSwept) rounds.at(-1)?.story.unshift({ version, sentence, cardsShown: left });
    }
  }
  return rounds;
}

/** The seats of each column. A team shares one, if its players always score alike. */
function columnsOf({ seats }: View, rounds: Round[]): number[][] {
  const numbers = [...seats.keys()];
  const together = (a: number, b: number) =>
    a === b ||
    (seats[a]!.team !== undefined &&
      seats[a]!.team === seats[b]!.team &&
      rounds.every(({ totals }) => totals[a] === totals[b]));
  return numbers
    .map((seat) => numbers.filter((other) => together(seat, other)))
    .filter(([first], seat) => first === seat);
}

/** The tricks that a column took, and after a slash its bid, where the rules told them. */
function tricksOf({ story }: Round, column: number[]): string | undefined {
  const facts = story.flatMap(({ factDeclared }) => factDeclared ?? []);
  const told = facts.findLast(({ seat = -1, numbers }) => column.includes(seat) && "tricks" in numbers)?.numbers;
  return told && [told.tricks, told.bid].filter((number) => number !== undefined).join("/");
}

function figure(number: number, plus = ""): string {
  return number > 0 ? `${plus}${number}` : String(number).replace("-", "−");
}

/** A column for each player or team and a line for each round, as on paper. Under it, how one round went. */
export function ScoreSheet({ game, view, history }: { game: Game; view: View; history: TableEvent[] }) {
  const [chosen, choose] = useState<number>();
  const rounds = roundsIn(history, view);
  const columns = columnsOf(view, rounds);
  const retold = rounds[chosen ?? rounds.length - 1];
  const start = rounds[0]?.totals.map((total, seat) => total - rounds[0]!.points[seat]!);
  const tricks = rounds.map((round) => tricksOf(round, columns[0]!)).find(Boolean);
  const line = (heading: string, figures: number[]) => (
    <tr>
      <th scope="row">{heading}</th>
      {columns.map(([seat]) => (
        <td>{figure(figures[seat!]!)}</td>
      ))}
    </tr>
  );
  return (
    <>
      <table class={classes({ "score-sheet": true, crowded: columns.length > MOST_WIDE_COLUMNS })}>
        <thead>
          <tr>
            <th scope="col">{t("roundColumn")}</th>
            {columns.map((column) => (
              <th scope="col">
                {column.map((seat) => (
                  <bdi>{view.seats[seat]!.displayName}</bdi>
                ))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {start?.some(Boolean) && line(t("atTheStart"), start)}
          {rounds.map((round, index) => (
            <tr>
              <th scope="row">
                <button
                  aria-label={t("round", { number: round.round })}
                  aria-pressed={round === retold}
                  onClick={() => choose(index)}
                >
                  {round.round}
                </button>
              </th>
              {columns.map((column) => (
                <td class={round.winners.includes(column[0]!) ? "won" : ""}>
                  {figure(round.points[column[0]!]!, "+")} <small>{tricksOf(round, column)}</small>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          {line(
            t("total"),
            view.seats.map(({ score }) => score),
          )}
        </tfoot>
      </table>
      {tricks && <p class="note">{t(tricks.includes("/") ? "tricksAndBid" : "tricksTaken")}</p>}
      {game.lowerScoreWins && <p class="note">{t("lowerWins")}</p>}
      {retold && (
        <ul class="log" aria-label={t("round", { number: retold.round })}>
          {retold.story.map(
            (event) =>
              event.sentence && (
                <li>
                  <Sentence event={event} />
                </li>
              ),
          )}
        </ul>
      )}
    </>
  );
}
