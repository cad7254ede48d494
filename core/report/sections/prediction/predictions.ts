import {
  type Block,
  type Cell,
  noticeBlocks,
  sentence,
  type SentenceBlock,
  type TableBlock,
} from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { columnFormatter, DEFAULT_DIGITS, formatCell, percentText } from '../../../blocks/format';
import { labelIn } from '../../../design/plan';
import { rowsWhere } from '../../../design/subset';
import type { Expression } from '../../../formula/expression';
import { columnRef } from '../../../formula/expression';
import { conditionLabel, subsetOf } from '../../../formula/subset';
import type { Fit } from '../../../model/fit';
import { responseUnit, unitOf } from '../../../model/units';
import { InputError, type Notice, unlessRefused } from '../../../notice/notice';
import { counted, countText, rowsText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import { modelName } from '../../../project/model-name';
import { predictionsOf } from '../../../project/prediction/predictions';
import { absentColumns, enteredRows, entryColumns, rowsToPredict } from '../../../project/prediction/rows';
import type { Project } from '../../../project/project';
import { fitOf } from '../../../project/results';
import { centreName } from '../../../results/response-wording';
import { noteOf } from '../../../results/wording';
import { remember } from '../../../runtime/remember';
import { cellText } from '../../../table/cell-text';
import { amountText, freeName, inUnit } from '../../../table/names';
import { allRows } from '../../../table/rows';
import {
  type Column,
  extentOf,
  type FactorColumn,
  findColumn,
  numberColumn,
  type Table,
} from '../../../table/table';
import {
  absentText,
  briefNotesColumn,
  figureColumns,
  figuresOf,
  methodText,
  notesColumn,
  predictedLabel,
  rowNotices,
} from './figures';
import { profilerSection } from './profiler';

export function notesOf(project: Project, model: Model, fit: Fit): FactorColumn {
  const predictions = predictionsOf(project, model, fit);
  return remember(notesOf, [predictions], () => notesColumn(fit, predictions));
}

/** The rows to predict need not have the condition's columns. Those that do, and fail it, are named. */
function outsideSubset(project: Project, { plan }: Fit): Notice[] {
  const condition = subsetOf(plan.formula.kind);
  if (!condition) return [];
  const table = rowsToPredict(project, plan);
  const fails: Expression = { type: 'unary', operator: '!', inner: condition };
  const rows = unlessRefused(() => rowsWhere(fails, { table, rows: allRows(table.rowCount) }));
  if (!rows?.length) return [];
  const message = `The model was fitted to rows where ${conditionLabel(condition)}, and may not hold for ${rowsText(rows, 5)}.`;
  return [{ code: 'outside-subset', message }];
}

export function predictionNotices(project: Project, model: Model, fit: Fit): Notice[] {
  const absent = absentColumns(project, fit.plan);
  if (!project.prediction.rows) return [];
  return [
    ...enteredRows(project).notices,
    ...outsideSubset(project, fit),
    ...(absent.length ? [{ code: 'absent-columns', message: absentText(absent) }] : []),
    ...rowNotices(fit, model, predictionsOf(project, model, fit)).filter(
      ({ code }) => !absent.length || code !== 'not-predicted',
    ),
  ];
}

export function predictionHeadline(
  project: Project,
  model: Model,
  fit: Fit,
  digits = DEFAULT_DIGITS,
): SentenceBlock | undefined {
  const { predicted, observation, mean, failed } = predictionsOf(project, model, fit);
  const count = predicted.length - failed.length;
  if (!count) return undefined;
  const label = predictedLabel(fit);
  const { min, max } = extentOf(predicted);
  if (predicted.length > 1) {
    const text = columnFormatter([min, max], 'number', digits);
    const rows = failed.length
      ? `${countText(count)} of the ${counted(predicted.length, 'row')}`
      : `the ${counted(count, 'row')}`;
    return min === max
      ? sentence(`For ${rows}, the predicted ${label} is `, { strong: text(min) }, '.')
      : sentence(
          `For ${rows}, the predicted ${label} runs from `,
          { strong: text(min) },
          ' to ',
          { strong: text(max) },
          '.',
        );
  }
  const interval = fit.errorVariances ? observation : mean;
  const lower = interval.lower[0];
  const upper = interval.upper[0];
  const kind = fit.errorVariances
    ? 'prediction interval'
    : `confidence interval${fit.encoding.outcome ? '' : ` for the ${centreName(fit)}`}`;
  const text = columnFormatter([lower, upper], 'number', digits);
  const range = `, with a ${percentText(project.confidence)} ${kind} from ${text(lower)} to ${text(upper)}`;
  return sentence(
    `The predicted ${label} is `,
    { strong: amountText(formatCell(min, 'number', digits), responseUnit(fit)) },
    `${Number.isNaN(lower) ? '' : range}.`,
  );
}

/** The first `count` rows, with the values of `inputs` beside their predictions. */
function predictionsTable(
  project: Project,
  model: Model,
  fit: Fit,
  count: number,
  note: FactorColumn,
  inputs: readonly Column[] = [],
): TableBlock {
  const predictions = predictionsOf(project, model, fit);
  const rows = indices(count).map((row) => {
    const cells: Record<string, Cell> = {
      model: model.id,
      row: row + 1,
      ...figuresOf(predictions, row),
      note: cellText(note, row),
    };
    inputs.forEach(
      (column, k) =>
        (cells[`input_${k}`] = column.kind === 'numeric' ? column.values[row] : cellText(column, row)),
    );
    return cells;
  });
  return {
    type: 'table',
    id: 'predictions',
    title: `Predictions of ${modelName(project.models, model)}`,
    columns: [
      textColumn('row', 'Row'),
      ...inputs.map(({ name, kind }, k) => ({
        key: `input_${k}`,
        label: inUnit(labelIn(fit.plan, name), unitOf(fit, columnRef(name))),
        format: kind === 'numeric' ? ('number' as const) : ('text' as const),
      })),
      ...figureColumns(fit, project),
      ...(note.levels.length ? [textColumn('note', 'Note')] : []),
    ],
    rows,
    note: methodText(project, model, fit),
  };
}

/** For the command line: every row, by every model. */
export function predictionTables(project: Project): Block[] {
  const { rows } = project.prediction;
  if (!rows) throw new InputError('The table predictions needs rows to predict: give --new-data FILE.');
  const fits = project.models.map((model) => fitOf(project, model));
  const absent = fits.map(({ plan }) => absentColumns(project, plan));
  if (absent.every((names) => names.length)) throw new InputError(absentText(absent[0]));
  return project.models.flatMap((model, k) => [
    predictionsTable(project, model, fits[k], rows.rowCount, notesOf(project, model, fits[k])),
    ...noticeBlocks(predictionNotices(project, model, fits[k])),
  ]);
}

const MOST_REPORTED_ROWS = 500;
const MOST_REPORTED_INPUTS = 20;

function rowsSection(project: Project, model: Model, total: number, digits: number): Block[] {
  const fit = fitOf(project, model);
  const supplied = rowsToPredict(project, fit.plan);
  const inputs = entryColumns(project, fit).flatMap(({ name }) => findColumn(supplied, name) ?? []);
  const isWide = inputs.length > MOST_REPORTED_INPUTS;
  const table = predictionsTable(
    project,
    model,
    fit,
    Math.min(total, MOST_REPORTED_ROWS),
    // The notices give the reasons, which would make the table too wide for a page.
    briefNotesColumn(predictionsOf(project, model, fit)),
    isWide ? [] : inputs,
  );
  const unlisted =
    isWide && `The Predict tab saves the rows with their ${counted(inputs.length, 'predictor')}.`;
  const cut =
    total > MOST_REPORTED_ROWS &&
    `These are the first ${MOST_REPORTED_ROWS} of ${counted(total, 'row')}; the Predict tab saves them all.`;
  return [
    predictionHeadline(project, model, fit, digits) ?? [],
    noticeBlocks([...project.prediction.notices, ...predictionNotices(project, model, fit)]),
    { ...table, note: noteOf(cut, unlisted, table.note) },
  ].flat();
}

/** Empty until the user has entered rows or moved the profiler. */
export function predictionsSection(project: Project, model: Model, digits: number): Block[] {
  const { rows } = project.prediction;
  return [
    ...(rows ? rowsSection(project, model, rows.rowCount, digits) : []),
    ...profilerSection(project, model),
  ];
}

/** Every row with all of its own columns, then the results, for saving or copying. An unbounded end is blank. */
export function predictedTable(project: Project, model: Model): Table {
  const fit = fitOf(project, model);
  const { table } = enteredRows(project);
  const { predicted, observation, mean } = predictionsOf(project, model, fit);
  const finite = (values: Float64Array): Float64Array =>
    values.map((value, row) => (Number.isFinite(value + predicted[row]) ? value : NaN));
  const figures: Record<string, Float64Array> = {
    prediction: predicted,
    lower: observation.lower,
    upper: observation.upper,
    median: mean.centre,
    mean_lower: mean.lower,
    mean_upper: mean.upper,
  };
  const results = [
    ...figureColumns(fit, project).flatMap(({ key, to, label }) =>
      to
        ? [
            numberColumn(`${label}, lower`, finite(figures[key])),
            numberColumn(`${label}, upper`, finite(figures[to])),
          ]
        : [numberColumn(label, finite(figures[key]))],
    ),
    notesOf(project, model, fit),
  ].map((column) => ({
    ...column,
    name: freeName(column.name, (name) => findColumn(table, name) !== undefined),
  }));
  return { ...table, columns: [...table.columns, ...results] };
}
