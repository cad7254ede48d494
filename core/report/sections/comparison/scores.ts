import type { Subject } from '../../../blocks/address';
import { allAbout } from '../../../blocks/addressed';
import {
  type Block,
  type Cell,
  noticeBlocks,
  type TableBlock,
  type TableColumn,
} from '../../../blocks/block';
import type { Board, Entry } from '../../../compare/leaderboard';
import { measureOf, mixesMeasures } from '../../../compare/measures';
import { printExpression } from '../../../formula/print';
import { subsetOf } from '../../../formula/subset';
import { type Errors, R_SQUARED, totalSquared } from '../../../model/metrics';
import { hasJackknife } from '../../../model/own-predictions';
import { bestFirst } from '../../../model/ranking';
import { comparable, jackknife, ownOutcomes } from '../../../model/scores';
import { indices } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import { modelLabel } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { activeModel, leaderboard } from '../../../project/results';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { checkpoint } from '../../../runtime/host';
import { boardNotices, exposureNotices, measureNotices, unfittedNotices } from './board-notices';
import { outcomeColumns, outcomeFigures } from './yes-no';

export type Figures = Record<string, Cell>;
const { name, n, r2_comparable, sse, aic_y, press, r2_jackknife, p2, m_predicted, r2_predicted } =
  SCORE_COLUMNS;

function boardSubject({ entries: [{ fit }] }: Board<Model>): Subject {
  const parts = [fit.encoding.scale.base, subsetOf(fit.plan.formula.kind)];
  return { formulas: parts.flatMap((part) => (part ? [printExpression(part)] : [])) };
}

/** The blocks of each response in turn. */
export const eachBoard = <Own extends Block>(
  project: Project,
  blocks: (board: Board<Model>) => Own[],
): Own[] => leaderboard(project).boards.flatMap((board) => allAbout(boardSubject(board), blocks(board)));

/** Those, and a notice for each model that cannot be fitted. */
export function perBoard(project: Project, blocks: (board: Board<Model>) => Block[]): Block[] {
  const { unfitted } = leaderboard(project);
  return [...eachBoard(project, blocks), ...noticeBlocks(unfittedNotices(project, unfitted))];
}

/** Every model that can be fitted, on the rows of its board. */
export const everyEntry = (project: Project): Entry<Model>[] =>
  leaderboard(project).boards.flatMap(({ entries }) => entries);

/** The chosen model's entry, if it is on this board. */
export const chosenEntry = (project: Project, { entries }: Board<Model>): Entry<Model> | undefined =>
  entries.find(({ model }) => model === activeModel(project));

/** A board's table with the highest R² first, and the chosen model in bold. */
export function rankedBy(
  project: Project,
  { entries }: Board<Model>,
  table: TableBlock,
  r2: (entry: Entry<Model>, k: number) => number,
): TableBlock {
  const order = bestFirst(indices(entries.length), R_SQUARED, (k) => r2(entries[k], k));
  const rows = order.map((k) => table.rows[k]);
  const place = order.findIndex((k) => entries[k].model.id === project.activeModel);
  if (rows.length < 2 || place < 0) return { ...table, rows };
  return { ...table, rows, highlight: [place], legend: 'The chosen model is in bold.' };
}

/** Where some row has no prediction: the figure over the others. */
export const remainingFigures = (errors: Errors): Figures =>
  errors.failed.length ? { m_predicted: errors.count, r2_predicted: R_SQUARED.of(errors) } : {};

/** A row per model. Where some row has no prediction, the figure over the others is added beside the rest. */
export function scoreTable(
  project: Project,
  { entries, response }: Board<Model>,
  table: { id: string; title: string; columns: TableColumn[]; note?: string },
  figures: (entry: Entry<Model>, k: number) => Figures,
): TableBlock {
  const rows = entries.map((entry, k): Figures => {
    checkpoint({ label: 'Scoring the models', fraction: k / entries.length });
    return { model: entry.model.id, name: modelLabel(project.models, entry.model), ...figures(entry, k) };
  });
  const remaining = rows.some((row) => m_predicted.key in row) ? [m_predicted, r2_predicted] : [];
  return {
    ...table,
    type: 'table',
    title: `${table.title} for ${response}`,
    columns: [name, ...table.columns, ...remaining],
    rows,
  };
}

/** It stands beside AIC wherever not all the figures compare. */
export const measureColumns = (entries: readonly Entry<Model>[]): TableColumn[] =>
  mixesMeasures(entries) ? [SCORE_COLUMNS.measure] : [];

export const comparisonTables = (project: Project): Block[] =>
  perBoard(project, (board) => [
    scoreTable(
      project,
      board,
      {
        id: 'comparison',
        title: 'Comparison',
        columns: [n, r2_comparable, sse, aic_y, ...measureColumns(board.entries), ...outcomeColumns(board)],
      },
      ({ fit }) => {
        const scores = comparable(fit, project.backTransform);
        return {
          n: fit.rows.length,
          r2_comparable: scores.r2,
          sse: totalSquared(scores.errors),
          aic_y: scores.aic,
          bic_y: scores.bic,
          measure: measureOf(fit) ?? '',
          ...outcomeFigures(board, () => ownOutcomes(fit, project.backTransform)),
        };
      },
    ),
    ...noticeBlocks([
      ...boardNotices(project, board, false),
      ...measureNotices(project, board.entries),
      ...exposureNotices(project, board),
    ]),
  ]);

export const jackknifeTable = (project: Project, board: Board<Model>): TableBlock =>
  scoreTable(
    project,
    board,
    { id: 'jackknife', title: 'Jackknife', columns: [press, r2_jackknife, p2] },
    ({ fit }) => {
      const scores = jackknife(fit, project.backTransform);
      return {
        press: scores.press,
        r2_jackknife: scores.r2,
        p2: scores.p2,
        ...(hasJackknife(fit) && remainingFigures(scores.errors)),
      };
    },
  );

export const jackknifeTables = (project: Project): Block[] =>
  perBoard(project, (board) => [
    jackknifeTable(project, board),
    ...noticeBlocks(boardNotices(project, board)),
  ]);
