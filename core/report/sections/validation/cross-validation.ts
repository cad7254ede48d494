import {
  type Block,
  type ChartBlock,
  noticeBlocks,
  sentence,
  type TableBlock,
  type TableColumn,
} from '../../../blocks/block';
import type { Mark } from '../../../blocks/chart';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { DEFAULT_DIGITS, formatCell } from '../../../blocks/format';
import { jittered } from '../../../blocks/marks/boxes';
import { pointsMark } from '../../../blocks/marks/points';
import type { Board, Entry } from '../../../compare/leaderboard';
import { R_SQUARED } from '../../../model/metrics';
import { bestFirst } from '../../../model/ranking';
import { attempt, InputError } from '../../../notice/notice';
import { capitalized } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import { modelName, quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { foldsOf } from '../../../project/validation/folds';
import { type Folds, testedRows } from '../../../resample/folds';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { crossValidate, type CrossValidation, foldOutcomes } from '../../../validate/cross-validate';
import {
  foldErrors,
  pooled,
  pooledRSquared,
  spreadOverFolds,
  spreadOverRepeats,
} from '../../../validate/pooled';
import { lostRowNotices } from '../comparison/board-notices';
import { chosenEntry, type Figures, perBoard, rankedBy, scoreTable } from '../comparison/scores';
import { outcomeColumns, outcomeFigures } from '../comparison/yes-no';
import { foldNotices, foldsText } from './folds';

const MOST_LISTED_FOLDS = 100;
const MOST_POINTS_PER_MODEL = 200;

const R2 = { ...SCORE_COLUMNS.r2_kfold, key: 'r2' };
const MSE = figureColumn(
  'mse',
  'MSE',
  'The mean squared error of the predictions, on the response’s own scale.',
);
const RMSE = figureColumn('rmse', 'RMSE', 'The root of the MSE: a typical prediction error.');
const SPREAD = [
  {
    ...figureColumn('fold_rmse_min', 'RMSE over folds', 'From the best fold to the worst.'),
    to: 'fold_rmse_max',
  },
  figureColumn('fold_rmse_sd', 'SD over folds', 'The standard deviation of the folds’ RMSEs.'),
];
const REPEATS: TableColumn = {
  key: 'repeat_r2_min',
  to: 'repeat_r2_max',
  label: 'R² over repeats',
  format: 'proportion',
  help: 'How far k-fold R² moves when the folds are drawn again.',
};

function figuresOf(result: CrossValidation, folds: Folds): Figures {
  const { count, assignments } = folds;
  const [all, overFolds, overRepeats] = [
    pooled(result),
    spreadOverFolds(result),
    spreadOverRepeats(result, count),
  ];
  const figures = {
    r2: all.r2,
    mse: all.mse,
    rmse: all.rmse,
    fold_rmse_min: overFolds.min,
    fold_rmse_max: overFolds.max,
    fold_rmse_sd: overFolds.sd,
    ...(assignments.length > 1 && { repeat_r2_min: overRepeats.min, repeat_r2_max: overRepeats.max }),
  };
  if (!result.failed.length) return figures;
  const absent = Object.fromEntries(Object.keys(figures).map((key) => [key, NaN]));
  return {
    ...absent,
    m_predicted:
      assignments.length > 1
        ? all.count / assignments.length
        : testedRows(folds).length - result.failed.length,
    r2_predicted: all.r2,
  };
}

function summaryTable(project: Project, board: Board<Model>, folds: Folds): TableBlock {
  const columns = [
    R2,
    ...outcomeColumns(board),
    MSE,
    RMSE,
    ...SPREAD,
    ...(folds.assignments.length > 1 ? [REPEATS] : []),
  ];
  const note = `${capitalized(foldsText(project, folds))}, the same for every model.`;
  return scoreTable(
    project,
    board,
    { id: 'crossvalidation', title: 'Cross-validation', columns, note },
    ({ fit }) => ({
      ...figuresOf(crossValidate(fit, folds, project.backTransform), folds),
      ...outcomeFigures(board, () => foldOutcomes(fit, folds, project.backTransform)),
    }),
  );
}

function spreadChart(project: Project, { entries, response }: Board<Model>, folds: Folds): ChartBlock {
  const results = entries.map(({ fit }) => crossValidate(fit, folds, project.backTransform));
  const dots = results.map((result, k): Mark => {
    const errors = foldErrors(result);
    const places = jittered(new Int32Array(errors.length).fill(k));
    return pointsMark(errors, places, { series: 'One fold', most: MOST_POINTS_PER_MODEL });
  });
  const x = results.map((result) => pooled(result).rmse);
  const scored = indices(entries.length).filter((k) => Number.isFinite(x[k]));
  const [at, y1, y2] = [scored.map((k) => x[k]), scored.map((k) => k - 0.35), scored.map((k) => k + 0.35)];
  return {
    type: 'chart',
    id: 'fold-errors',
    title: `Prediction error of ${response}, fold by fold`,
    x: { label: 'RMSE' },
    y: { label: 'Model', categories: entries.map(({ model }) => modelName(project.models, model)) },
    marks: [...dots, { type: 'segments', series: 'All folds', x1: at, x2: at, y1, y2 }],
    note: `Further left is better.${results.some(({ failed }) => failed.length) ? ' Rows that a model cannot predict are left out.' : ''}`,
  };
}

function foldTable(project: Project, { model, fit }: Entry<Model>, folds: Folds): TableBlock[] {
  const result = crossValidate(fit, folds, project.backTransform);
  const { count, assignments } = folds;
  if (result.counts.length > MOST_LISTED_FOLDS || count === folds.rows.length) return [];
  const rows = indices(result.counts.length).map((at) => {
    const { count: m, mse, rmse, r2 } = pooled(result, at, at + 1);
    const repeat = assignments.length > 1 ? ` of repeat ${Math.floor(at / count) + 1}` : '';
    return {
      model: model.id,
      fold: folds.label(at % count) + repeat,
      m_predicted: m,
      r2,
      mse,
      rmse,
    };
  });
  const own = {
    ...R2,
    label: 'R²',
    help: 'Against the mean of the other folds. It swings widely in small folds.',
  };
  const columns = [textColumn('fold', 'Fold'), SCORE_COLUMNS.m_predicted, own, MSE, RMSE];
  return [
    {
      type: 'table',
      id: 'folds',
      about: { model: model.id },
      title: `Each fold of ${quotedName(project, model)}`,
      columns,
      rows,
    },
  ];
}

function answer(
  project: Project,
  { entries, response }: Board<Model>,
  folds: Folds,
  digits: number,
): Block[] {
  const scored = entries
    .map(({ model, fit }) => ({ model, result: crossValidate(fit, folds, project.backTransform) }))
    .filter(({ result }) => Number.isFinite(pooledRSquared(result)));
  if (!scored.length || scored.length < entries.length)
    return [
      sentence(
        `${scored.length ? 'Not every' : 'No'} model of ${response} can predict every row from the other folds, so k-fold R² does not rank them.`,
      ),
    ];
  const [{ model, result }] = bestFirst(scored, R_SQUARED, (each) => pooledRSquared(each.result));
  const { r2, rmse } = pooled(result);
  const { min, max } = spreadOverFolds(result);
  const [typical, least, most] = [rmse, min, max].map((error) => formatCell(error, 'number', 3));
  return [
    sentence(
      { strong: modelName(project.models, model) },
      ` has ${entries.length > 1 ? 'the highest' : 'a'} k-fold R²${entries.length > 1 ? ',' : ' of'} `,
      { strong: formatCell(r2, 'proportion', digits) },
      `${r2 > 0 ? '' : ', which is no better than the mean'}. Its typical error in ${response} (RMSE) is ${typical}, from ${least} in the best fold to ${most} in the worst.`,
    ),
  ];
}

function withFolds(project: Project, board: Board<Model>, blocks: (folds: Folds) => Block[]): Block[] {
  const folds = attempt(() => foldsOf(project, board));
  return folds instanceof InputError ? noticeBlocks(foldNotices(project, board)) : blocks(folds);
}

/** `inDetail` adds a chart of the folds, and the chosen model's one by one. */
export const crossValidationBlocks = (
  project: Project,
  board: Board<Model>,
  inDetail: boolean,
  digits = DEFAULT_DIGITS,
): Block[] =>
  withFolds(project, board, (folds) => {
    const chosen = inDetail && chosenEntry(project, board);
    return [
      ...answer(project, board, folds, digits),
      rankedBy(project, board, summaryTable(project, board, folds), ({ fit }) =>
        pooledRSquared(crossValidate(fit, folds, project.backTransform)),
      ),
      ...noticeBlocks(foldNotices(project, board)),
      ...(inDetail ? [spreadChart(project, board, folds)] : []),
      ...(chosen ? foldTable(project, chosen, folds) : []),
    ];
  });

export const crossValidationTables = (project: Project): Block[] =>
  perBoard(project, (board) => [
    summaryTable(project, board, foldsOf(project, board)),
    ...noticeBlocks([...lostRowNotices(project, board), ...foldNotices(project, board)]),
  ]);
