import { type Block, type ChartBlock, noticeBlocks, sentence, type TableColumn } from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import type { Board, Entry } from '../../../compare/leaderboard';
import { R_SQUARED } from '../../../model/metrics';
import type { Outcomes } from '../../../model/outcomes';
import { bestFirst } from '../../../model/ranking';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, noticeRows } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { modelName, quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { predictionChart } from '../../../results/fit-charts';
import { gapsText } from '../../../results/gaps';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { checkpoint } from '../../../runtime/host';
import type { Data } from '../../../table/data';
import { type RowSet, subtractRows } from '../../../table/rows';
import { testFailure } from '../../../validate/test-failure';
import { observedOn, testOutcomes, type TestRows, testRows } from '../../../validate/test-rows';
import { testScores, type TestScores } from '../../../validate/test-scores';
import { grouped, standInOffers } from '../comparison/board-notices';
import { overlaidCurves } from '../comparison/left-out-curves';
import { chosenEntry, type Figures, rankedBy, remainingFigures, scoreTable } from '../comparison/scores';
import { infiniteLossNotices, outcomeColumns, outcomeFigures } from '../comparison/yes-no';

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

const figuresOf = ({ count, r2, mse, rmse, mae, fittedR2, errors }: TestScores): Figures => ({
  m: count,
  r2_prediction: r2,
  mse_prediction: mse,
  rmse_prediction: rmse,
  mae_prediction: mae,
  r2_comparable: fittedR2,
  ...(errors && remainingFigures(errors)),
});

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
  // A model that is changed to suit the hold-out would no longer be tested by it.
  const offers: typeof standInOffers = (...args) =>
    data.table === project.table ? {} : standInOffers(...args);
  const lost = subtractRows(offered.rows, data.rows);
  const leftOut = `${capitalized(counted(lost.length, 'row'))} of ${name} ${gaps.some(({ cause }) => cause.kind === 'outside-subset') ? 'left out' : 'cannot be scored'}: ${gapsText(gaps)}.`;
  return [
    ...(lost.length
      ? [{ ...about('test-rows-left-out', leftOut, lost), ...offers(board.entries, gaps) }]
      : []),
    ...grouped(
      project,
      board,
      ({ fit }, k) => testFailure(fit, data, project.backTransform, problems[k]),
      (failure, names, members) =>
        'refusal' in failure
          ? { code: 'test-columns', message: `${names} cannot be scored on ${name}. ${failure.refusal}` }
          : {
              ...about(
                'test-unpredictable',
                `${names} cannot predict ${counted(failure.rows.length, 'row')} of ${name}, so there is no figure for all the rows: ${gapsText(failure.gaps)}.`,
                failure.rows,
              ),
              ...offers(members, failure.gaps),
            },
    ),
  ];
}

function oneOutcomeNotices(
  { outcome, entries }: Board<Model>,
  { name }: TestSet,
  outcomesFor: (entry: Entry<Model>, k: number) => Outcomes | undefined,
): Notice[] {
  const found = outcome && entries.map(outcomesFor).find((each) => each?.isComplete);
  if (!found || !found.events.length === !found.others.length) return [];
  const message = `Every scored row of ${name} has the same outcome, so there is no AUC: it needs both.`;
  return [{ code: 'one-outcome', tone: 'info', message }];
}

function chart(project: Project, { model, fit }: Entry<Model>, { id }: TestSet, data: Data): ChartBlock[] {
  const predicted = fit.predict(data, project.backTransform);
  const drawn = predictionChart(fit, predicted, observedOn(fit, data), ownRows(project, data, data.rows));
  if (drawn.marks.some((mark) => mark.type === 'points' && !mark.x.length)) return [];
  const title = `Observed against predicted by ${quotedName(project, model)}`;
  return [{ ...drawn, id: `${id}-predicted`, about: { model: model.id }, title }];
}

function answer(
  project: Project,
  board: Board<Model>,
  scores: readonly TestScores[],
  { name }: TestSet,
  digits: number,
): Block[] {
  const scored = board.entries
    .map(({ model }, k) => ({ model, ...scores[k] }))
    .filter(({ r2 }) => Number.isFinite(r2));
  const [best] = bestFirst(scored, R_SQUARED, ({ r2 }) => r2);
  if (!best) return [];
  const own = scored.find(({ model }) => model === chosenEntry(project, board)?.model) ?? best;
  const text = (r2: number): string => formatCell(r2, 'proportion', digits);
  const rest = scored.length < scores.length ? 'other model with a figure' : 'other model';
  return [
    sentence(
      `On ${counted(own.count, 'row')} of ${name}, `,
      { strong: modelName(project.models, own.model) },
      ` predicts ${board.response} with an R² of `,
      { strong: text(own.r2) },
      Number.isNaN(own.fittedR2) ? '.' : `, against ${text(own.fittedR2)} on the rows it was fitted to.`,
      own.r2 > 0 ? '' : ' That is no better than the mean.',
      best.r2 - own.r2 > 1e-9
        ? ` ${quotedName(project, best.model)} does best here (${text(best.r2)}).`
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
  const outcomesFor = ({ fit }: Entry<Model>, k: number): Outcomes | undefined =>
    tested.problems[k] ? undefined : testOutcomes(fit, tested.data, project.backTransform);
  const scores = board.entries.map(({ fit }, k) => {
    checkpoint({ label: 'Scoring the models', fraction: k / board.entries.length });
    return testScores(fit, dataFor(k), project.backTransform);
  });
  const table = scoreTable(
    project,
    board,
    { id: set.id, title: set.title, columns: COLUMNS.toSpliced(2, 0, ...outcomeColumns(board)) },
    (entry, k) => ({
      ...figuresOf(scores[k]),
      ...outcomeFigures(board, () => outcomesFor(entry, k)),
    }),
  );
  const drawn = board.entries.flatMap((entry, k) => {
    const outcomes = isForReading && board.outcome && outcomesFor(entry, k);
    return outcomes ? [{ ...entry, outcomes }] : [];
  });
  const chosen = chosenEntry(project, board);
  const data = isForReading && chosen && dataFor(board.entries.indexOf(chosen));
  return [
    ...answer(project, board, scores, set, digits),
    isForReading ? rankedBy(project, board, table, (_, k) => scores[k].r2) : table,
    ...noticeBlocks([
      ...noticesOf(project, board, set, tested),
      ...oneOutcomeNotices(board, set, outcomesFor),
      ...infiniteLossNotices(project, board, `a row of ${set.name}`, outcomesFor),
    ]),
    ...(data && !board.outcome ? chart(project, chosen, set, data) : []),
    ...overlaidCurves(project, board, drawn, { id: set.id, source: set.name }),
  ];
}
