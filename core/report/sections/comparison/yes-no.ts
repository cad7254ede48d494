import type { TableColumn } from '../../../blocks/block';
import type { Board, Entry } from '../../../compare/leaderboard';
import { type Outcomes, outcomeScores } from '../../../model/outcomes';
import type { Notice } from '../../../notice/notice';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { namesOf } from './board-notices';

/** A yes/no board's two further columns. */
export const outcomeColumns = ({ outcome }: Board<Model>): TableColumn[] =>
  outcome ? [SCORE_COLUMNS.auc, SCORE_COLUMNS.log_loss] : [];

/** Their figures. `outcomes` is called only on a yes/no board. */
export function outcomeFigures(
  { outcome }: Board<Model>,
  outcomes: () => Outcomes | undefined,
): Record<string, number> {
  if (!outcome) return {};
  const found = outcomes();
  const { auc = NaN, logLoss = NaN } = found ? outcomeScores(found) : {};
  return { auc, log_loss: logLoss };
}

export function infiniteLossNotices(
  project: Project,
  board: Board<Model>,
  row: string,
  outcomes: (entry: Entry<Model>, k: number) => Outcomes | undefined,
): Notice[] {
  const certain = board.entries.filter(
    (entry, k) => outcomeFigures(board, () => outcomes(entry, k)).log_loss === Infinity,
  );
  const message = `The log loss of ${namesOf(project, certain)} is infinite: what happened in ${row} was given a probability of 0. That comes of a fit whose terms separate the two outcomes.`;
  return certain.length ? [{ code: 'infinite-log-loss', message }] : [];
}
