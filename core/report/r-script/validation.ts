import type { Board, Entry } from '../../compare/leaderboard';
import { estimatorOf } from '../../estimators/fit-model';
import { variableLabel } from '../../formula/label';
import { whereLabel } from '../../formula/subset';
import type { Fit } from '../../model/fit';
import { attempt, InputError } from '../../notice/notice';
import type { Model } from '../../project/model';
import type { Project } from '../../project/project';
import { foldsOf } from '../../project/validation/folds';
import { newData } from '../../project/validation/new-data';
import { openedHoldOut } from '../../project/working-data';
import type { Folds } from '../../resample/folds';
import type { Data } from '../../table/data';
import { everyColumn, numberColumn } from '../../table/table';
import { testRows } from '../../validate/test-rows';
import { foldsText } from '../sections/validation/folds';
import { rCall, readData, rString } from './r-text';

/** Some of the script, and the files that it reads. */
export interface ScriptPart {
  lines: string[];
  files: { name: string; data: Data }[];
}

export const modelList = (entries: readonly Entry<Model>[]): string =>
  rCall(
    'list',
    entries.map(({ model }) => `model_${model.id}`),
  );

/** The rows, with only the columns that the models read, and the `others`. */
export function usedData(
  { table, rows }: Data,
  entries: readonly { fit: Fit }[],
  others: readonly string[] = [],
): Data {
  const used = new Set(entries.flatMap(({ fit }) => fit.table.columns.map(({ name }) => name)));
  return {
    table: {
      ...table,
      columns: everyColumn(table).filter(({ name }) => used.has(name) || others.includes(name)),
    },
    rows,
  };
}

/** R's generator would draw other folds from the same seed, so they travel in a file. */
function readFolds(project: Project, folds: Folds, variable: string, name: string): ScriptPart {
  const columns = folds.assignments.map((assignment, repeat) => {
    const values = new Float64Array(project.table.rowCount);
    for (let i = 0; i < assignment.length; i++) values[folds.rows[i]] = assignment[i] + 1;
    return numberColumn(`repeat_${repeat + 1}`, values);
  });
  return {
    lines: [`${variable} <- read.csv(beside_script(${rString(name)}), row.names = 1)`],
    files: [{ name, data: { table: { ...project.table, columns }, rows: folds.rows } }],
  };
}

/** Gives a model the folds that this fit of it was tuned on, if any. */
export function tuningPart(
  project: Project,
  { model, fit }: Pick<Entry<Model>, 'model' | 'fit'>,
  stem: string,
): ScriptPart {
  const folds = estimatorOf(fit.plan).tuningFolds?.(fit);
  const variable = `model_${model.id}$folds`;
  if (!folds) return { lines: [], files: [] };
  if (!folds.forward) return readFolds(project, folds, variable, `${stem}-${model.id}.csv`);
  return { lines: [`${variable} <- structure(list(), time = ${rString(folds.forward.time)})`], files: [] };
}

function crossValidation(project: Project, board: Board<Model>, k: number, name: string): ScriptPart {
  const folds = attempt(() => foldsOf(project, board));
  if (folds instanceof InputError) return { lines: [rCall('message', [rString(folds.message)])], files: [] };
  const { lines, files } = readFolds(project, folds, `folds_${k}`, name);
  const title = rString(`Cross-validation for ${responseName(board)}: ${foldsText(project, folds)}`);
  return {
    lines: [
      ...lines,
      `crossvalidation_${k} <- show_table(${title}, cross_validate(models_${k}, data, folds_${k}${folds.forward ? ', forwards = TRUE' : ''}))`,
    ],
    files,
  };
}

function testSet(
  board: Board<Model>,
  k: number,
  set: { id: string; title: string; name: string; offered?: Data },
): ScriptPart {
  const fits = board.entries.map(({ fit }) => fit);
  const tested = set.offered && testRows(fits, set.offered);
  const suited = board.entries.filter((_, j) => tested && !tested.problems[j]);
  if (!tested?.data.rows.length || !suited.length) return { lines: [], files: [] };
  const data = usedData(tested.data, suited);
  const [title, rows] = [rString(`${set.title} for ${responseName(board)}`), `${set.id}_rows_${k}`];
  return {
    lines: [
      `${rows} <- ${readData(set.name, data)}`,
      `${set.id}_${k} <- show_table(${title}, test_on(${modelList(suited)}, shared_rows(models_${k}, data), ${rows}))`,
    ],
    files: [{ name: set.name, data }],
  };
}

/** For the k-th response. A hold-out is there only once it has been opened. */
export function validationParts(
  project: Project,
  board: Board<Model>,
  k: number,
  stem: string,
): ScriptPart[] {
  const file = (kind: string): string => `${stem}-${kind}${k > 1 ? `-${k}` : ''}.csv`;
  return [
    crossValidation(project, board, k, file('folds')),
    testSet(board, k, {
      id: 'holdout',
      title: 'Hold-out',
      name: file('hold-out'),
      offered: openedHoldOut(project),
    }),
    testSet(board, k, {
      id: 'new_data',
      title: 'New data',
      name: file('new-data'),
      offered: newData(project),
    }),
  ];
}

/** A board's response by its name, as the script has no labels. */
export function responseName({ entries: [{ fit }] }: Board<Model>): string {
  return variableLabel(fit.plan.scale.base) + whereLabel(fit.plan.formula.kind);
}
