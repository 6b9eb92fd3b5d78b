import type { Game, TableEvent, View } from "@cardtable/client";
import { t } from "../i18n/interface";

function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/** A column for each seat and a line for each round, as on paper. */
export function ScoreSheet({ game, view, history }: { game: Game; view: View; history: TableEvent[] }) {
  const rounds = history.flatMap((event) => event.roundScored ?? []);
  return (
    <>
      <table class="score-sheet">
        <thead>
          <tr>
            <th scope="col" aria-label={t("roundColumn")}>
              #
            </th>
            {view.seats.map((seat) => (
              <th scope="col">
                <bdi>{seat.displayName}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rounds.map(({ round, points, winners }) => (
            <tr>
              <th scope="row">{round}</th>
              {points.map((gain, seat) => (
                <td class={winners.includes(seat) ? "won" : ""}>{signed(gain)}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" aria-label={t("total")}>
              Σ
            </th>
            {view.seats.map((seat) => (
              <td>{seat.score}</td>
            ))}
          </tr>
        </tfoot>
      </table>
      {game.lowerScoreWins && <p class="note">{t("lowerWins")}</p>}
    </>
  );
}
