import {
  type Block,
  type ChartBlock,
  noticeBlocks,
  sentence,
  type TableBlock,
  type TableColumn,
} from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import type { Board, Entry } from '../../../compare/leaderboard';
import { gapsText } from '../../../design/usable-rows';
import { overAllRows, R_SQUARED, totalSquared } from '../../../model/metrics';
import { comparable } from '../../../model/scores';
import { whyUnpredictable } from '../../../model/unpredictable';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, noticeRows } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { predictionChart } from '../../../results/fit-charts';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import type { Data } from '../../../table/data';
import { type RowSet, subtractRows } from '../../../table/rows';
import { observedOn, testErrors, type TestRows, testRows } from '../../../validate/test-rows';
import { grouped } from '../comparison/board-notices';
import { chosenEntry, type Figures, rankedBy, scoreTable } from '../comparison/scores';

/** Rows that no model was fitted to: the hold-out's, or a second file's. */
export interface TestSet {
  id: string;
  title: string;
  /** As it reads within a sentence. */
  name: string;
  offered: Data;
}

const COLUMNS: TableColumn[] = [
  figureColumn('m', 'Rows', 'The rows that have the response and every model’s predictors.', 'count'),
  figureColumn(
    'r2_prediction',
    'Prediction R²',
    'R² on these rows, against the mean of the fitting rows. Below 0, that mean predicts better.',
    'proportion',
  ),
  figureColumn('mse_prediction', 'MSE', 'The sum of squared errors over the number of these rows.'),
  figureColumn('rmse_prediction', 'RMSE', 'The root of the MSE: a typical prediction error.'),
  figureColumn('mae_prediction', 'MAE', 'The mean absolute prediction error.'),
  {
    ...SCORE_COLUMNS.r2_comparable,
    label: 'R² when fitted',
    help: 'Comparable R² on the fitting rows, for reference.',
  },
];

/** "Show rows" and selection work only on the project's own table. */
const ownRows = (project: Project, { table }: Data, rows: RowSet): RowSet | undefined =>
  table === project.table ? rows : undefined;

function figuresOf({ backTransform }: Project, { fit }: Entry<Model>, data: Data | undefined): Figures {
  const errors = data && testErrors(fit, data, backTransform);
  const mse = errors ? totalSquared(errors) / errors.count : NaN;
  return {
    m: data?.rows.length ?? NaN,
    r2_prediction: errors ? overAllRows(R_SQUARED, errors) : NaN,
    mse_prediction: mse,
    rmse_prediction: Math.sqrt(mse),
    mae_prediction: errors && mse === mse ? errors.absolute / errors.count : NaN,
    r2_comparable: comparable(fit, backTransform).r2,
    ...(errors?.failed.length && {
      m_predicted: errors.count,
      r2_predicted: 1 - errors.squared / errors.baseline,
    }),
  };
}

function noticesOf(
  project: Project,
  board: Board<Model>,
  { name, offered }: TestSet,
  tested: TestRows,
): Notice[] {
  const { data, gaps, problems } = tested;
  const about = (code: string, message: string, rows: RowSet): Notice => {
    const own = ownRows(project, data, rows);
    return { code, message, rows: own && noticeRows(own) };
  };
  const lost = subtractRows(offered.rows, data.rows);
  const leftOut = `${capitalized(counted(lost.length, 'row'))} of ${name} cannot be scored: ${gapsText(gaps)}.`;
  return [
    ...(lost.length ? [about('test-rows-left-out', leftOut, lost)] : []),
    ...grouped(project, board, (entry) => {
      const problem = problems[board.entries.indexOf(entry)];
      if (problem)
        return (names) => ({
          code: 'test-columns',
          message: `${names} cannot be scored on ${name}. ${problem.message}`,
        });
      const { failed } = testErrors(entry.fit, data, project.backTransform);
      if (!failed.length) return undefined;
      const why = gapsText(whyUnpredictable(entry.fit, { table: data.table, rows: failed }));
      return (names) =>
        about(
          'test-unpredictable',
          `${names} cannot predict ${counted(failed.length, 'row')} of ${name}, so there is no figure for all the rows: ${why}.`,
          failed,
        );
    }),
  ];
}

function chart(project: Project, { model, fit }: Entry<Model>, { id }: TestSet, data: Data): ChartBlock[] {
  const predicted = fit.predict(data, project.backTransform);
  const drawn = predictionChart(fit, predicted, observedOn(fit, data), ownRows(project, data, data.rows));
  if (drawn.marks.some((mark) => mark.type === 'points' && !mark.x.length)) return [];
  const title = `Observed against predicted by ${quotedName(project, model)}`;
  return [{ ...drawn, id: `${id}-predicted`, title }];
}

function answer(
  { rows }: TableBlock,
  { response }: Board<Model>,
  { name }: TestSet,
  chosen: Model | undefined,
  digits: number,
): Block[] {
  const scored = rows.filter((row) => Number.isFinite(row.r2_prediction));
  const [best] = scored.sort((a, b) => Number(b.r2_prediction) - Number(a.r2_prediction));
  if (!best) return [];
  const own = scored.find(({ model }) => model === chosen?.id) ?? best;
  const r2 = (row: Figures): string => formatCell(row.r2_prediction, 'proportion', digits);
  const isBeaten = Number(best.r2_prediction) - Number(own.r2_prediction) > 1e-9;
  const rest = scored.length < rows.length ? 'other model with a figure' : 'other model';
  return [
    sentence(
      `On ${counted(Number(own.m), 'row')} of ${name}, `,
      { strong: String(own.name) },
      ` predicts ${response} with an R² of `,
      { strong: r2(own) },
      Number.isNaN(own.r2_comparable)
        ? '.'
        : `, against ${formatCell(own.r2_comparable, 'proportion', digits)} on the rows it was fitted to.`,
      Number(own.r2_prediction) > 0 ? '' : ' That is no better than the mean.',
      isBeaten
        ? ` “${best.name}” does best here (${r2(best)}).`
        : scored.length > 1
          ? ` No ${rest} does better here.`
          : '',
    ),
  ];
}

/** The sentence, the table and its notices. For reading, the models are ranked and the chosen one is charted. */
export function testSetBlocks(
  project: Project,
  board: Board<Model>,
  set: TestSet,
  isForReading: boolean,
  digits: number,
): Block[] {
  const tested = testRows(
    board.entries.map(({ fit }) => fit),
    set.offered,
  );
  const dataFor = (k: number): Data | undefined => (tested.problems[k] ? undefined : tested.data);
  const table = scoreTable(project, board, { id: set.id, title: set.title, columns: COLUMNS }, (entry, k) =>
    figuresOf(project, entry, dataFor(k)),
  );
  const chosen = chosenEntry(project, board);
  const data = isForReading && chosen && dataFor(board.entries.indexOf(chosen));
  return [
    ...answer(table, board, set, chosen?.model, digits),
    isForReading ? rankedBy(project, table, 'r2_prediction') : table,
    ...noticeBlocks(noticesOf(project, board, set, tested)),
    ...(data ? chart(project, chosen, set, data) : []),
  ];
}
