import { whereLabel } from '../../formula/subset';
import { methodFor, needsVariances } from '../../model/back-transform';
import type { Fit } from '../../model/fit';
import type { BackTransform } from '../../model/method';
import { attempt, InputError } from '../../notice/notice';
import { indices } from '../../numeric/sums';
import { chosenModels } from '../../project/chosen-models';
import type { Model } from '../../project/model';
import { modelName } from '../../project/model-name';
import type { Project } from '../../project/project';
import { fitOf } from '../../project/results';
import { noteOf } from '../../results/wording';
import { checkpoint } from '../../runtime/host';
import { predictedHeading } from '../sections/prediction/figures';
import { held } from './arithmetic';
import { entryAt, type Input, inputCells, inputsOf, scopeOf, typicalEntry } from './inputs';
import { linearOf } from './linear';
import { resultOf } from './recalculate';
import { responseOf } from './response';
import { addressOf, type Calculator, type CellStyle, type SheetCell, type Value } from './sheet';
import { openWorkings, quoted } from './workings';

const ANSWER_ROW = 4;
const ANSWER = `B${ANSWER_ROW}`;
const FIRST_INPUT_ROW = 9;
const COLUMNS = 4;
const CHARACTERS_ACROSS = 125;
const MOST_LINES = 6;

const paragraph = (row: number, value: string, style: CellStyle = 'remark'): SheetCell => ({
  row,
  column: 0,
  value,
  style,
  span: { columns: COLUMNS, lines: Math.min(MOST_LINES, Math.ceil(value.length / CHARACTERS_ACROSS)) },
});

const METHODS: Record<BackTransform, string> = {
  naive: 'as a median, by the plain inverse',
  normal: 'as a mean, allowing for the residual variance',
  forecast: 'as a mean, allowing for the residual variance and the coefficients’ uncertainty',
  smearing: 'as a mean, by smearing over the residuals',
};

/** In the order in which they can be worked out. The inputs have no values yet. */
function liveCells({ table, backTransform }: Project, fit: Fit, inputs: readonly Input[]): SheetCell[] {
  const top = FIRST_INPUT_ROW + inputs.length + 2;
  const workings = openWorkings(top + 2);
  const scope = scopeOf(table, fit, inputs, FIRST_INPUT_ROW, workings);
  const rows = inputs.flatMap((input, k) => inputCells(scope, fit, input, FIRST_INPUT_ROW + k));
  const { prediction, median } = responseOf(scope, fit, backTransform, linearOf(scope, fit));
  const { label } = fit.encoding.scale;
  const method = methodFor(fit, backTransform);
  const answer = held(scope, predictedHeading(fit), prediction);
  workings.refuse(`ISERROR(${answer})`, 'The model gives no finite prediction for these values.');
  const { refusal, warning } = workings;
  const beside = (row: number, style: CellStyle, formula: string, lines: number): SheetCell => ({
    ...{ row, column: 1, style, formula },
    span: { columns: COLUMNS - 1, lines },
  });
  const ifPredicted = (formula: string): string => `IF(${refusal}="",${formula},"")`;
  const medianRow = ANSWER_ROW + 1;
  return [
    ...workings.cells,
    ...rows,
    { row: ANSWER_ROW, column: 0, value: predictedHeading(fit), style: 'label' },
    beside(ANSWER_ROW, 'answer', `IF(${refusal}="",${answer},${refusal})`, 2),
    ...(median
      ? [
          { row: medianRow, column: 0, value: `Median ${label}`, style: 'remark' } as const,
          beside(medianRow, 'remark', ifPredicted(`IFERROR(${median},${quoted('None')})`), 1),
        ]
      : []),
    beside(medianRow + Number(Boolean(median)), 'warning', ifPredicted(warning), 2),
    ...(inputs.length ? ['Predictor', 'Your value', '', ''] : []).map((value, column): SheetCell => ({
      row: FIRST_INPUT_ROW - 1,
      column,
      value,
      style: 'heading',
    })),
    { row: top, column: 0, value: 'Workings', style: 'label' },
    paragraph(
      top + 1,
      noteOf(
        'Nothing below needs changing. Each term’s value is multiplied by its coefficient, and the products are added.',
        !fit.link.curve && !fit.link.isLinear && `The sum is brought back to ${label} ${METHODS[method]}.`,
      ) as string,
    ),
  ];
}

function workedOut(cells: readonly SheetCell[], entries: readonly Value[]): Map<string, Value> {
  checkpoint();
  const values = new Map(entries.map((entry, k) => [`B${FIRST_INPUT_ROW + k}`, entry]));
  for (const cell of cells) {
    const value = cell.formula === undefined ? cell.value : resultOf(cell.formula, values);
    if (value !== undefined) values.set(addressOf(cell), value);
  }
  return values;
}

const CHECKED_ROWS = 4;
const MOST_RELATIVE_ERROR = 1e-7;

/** A calculator is handed out only if its formulas give the fit's own predictions on some of the data's rows. */
function checkAgainstFit(
  cells: readonly SheetCell[],
  inputs: readonly Input[],
  fit: Fit,
  method: BackTransform,
): void {
  const rows = Uint32Array.from(
    new Set(
      indices(CHECKED_ROWS).map(
        (k) => fit.rows[Math.round((k * (fit.rows.length - 1)) / (CHECKED_ROWS - 1))],
      ),
    ),
  );
  const expected = fit.predict({ table: fit.table, rows }, method);
  const size = Math.max(...expected.filter(Number.isFinite).map(Math.abs), Number.MIN_VALUE);
  rows.forEach((row, i) => {
    const found = workedOut(
      cells,
      inputs.map((input) => entryAt(input, row)),
    ).get(ANSWER);
    // A message is never a wrong number.
    if (typeof found === 'number' && !(Math.abs(found - expected[i]) <= MOST_RELATIVE_ERROR * size))
      throw new InputError(
        'A spreadsheet’s 15 digits do not reproduce its predictions. Centre the numbers that are far from 0.',
      );
  });
}

function cellsFor(project: Project, fit: Fit): SheetCell[] {
  const inputs = inputsOf(project.table, fit, needsVariances(methodFor(fit, project.backTransform)));
  const cells = liveCells(project, fit, inputs);
  checkAgainstFit(cells, inputs, fit, project.backTransform);
  let values = workedOut(
    cells,
    inputs.map((input) => typicalEntry(fit, input)),
  );
  // The commonest levels may never occur together.
  if (typeof values.get(ANSWER) !== 'number')
    values = workedOut(
      cells,
      inputs.map((input) => entryAt(input, fit.rows[0])),
    );
  return cells.map((cell) => ({ ...cell, value: values.get(addressOf(cell)) }));
}

/** Live formulas that give the Predict tab's figure, or a sheet that says why there are none. */
export function calculatorOf(project: Project, model: Model): Calculator {
  const name = modelName(project.models, model);
  const fit = attempt(() => fitOf(project, model));
  const cells = fit instanceof InputError ? fit : attempt(() => cellsFor(project, fit));
  const response =
    fit instanceof InputError ? name : fit.encoding.scale.label + (whereLabel(fit.plan.formula.kind) ?? '');
  const opening: SheetCell[] = [
    {
      row: 1,
      column: 0,
      value: `Calculator for ${response}`,
      style: 'title',
      span: { columns: COLUMNS, lines: 1.5 },
    },
    paragraph(
      2,
      `${cells instanceof InputError ? '' : 'Change the yellow cells. '}Model ${name}: ${model.spec.formula}`,
    ),
  ];
  const rest =
    cells instanceof InputError
      ? [paragraph(ANSWER_ROW, `This model has no calculator. ${cells.message}`, 'warning')]
      : cells;
  return { response, cells: [...opening, ...rest] };
}

export const calculatorsOf = (project: Project): Calculator[] =>
  chosenModels(project).map((model) => calculatorOf(project, model));
