import type { Plan } from '../../design/plan';
import { columnsIn } from '../../formula/expression';
import { randomGroup } from '../../formula/grouping';
import type { Imported } from '../../import/assemble';
import { cellsOf } from '../../import/cells';
import { interpret, type Meaning } from '../../import/meaning';
import type { ImportSettings } from '../../import/settings';
import { tidy } from '../../import/spelling/words';
import type { Fit } from '../../model/fit';
import { InputError, type Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { remember } from '../../runtime/remember';
import { ownRowInputs, readsOtherRows } from '../../table/computed';
import { blankColumn } from '../../table/edit';
import { withLevels } from '../../table/levels';
import {
  type Column,
  columnNamed,
  columnNames,
  createTable,
  findColumn,
  type Table,
} from '../../table/table';
import { clockColumns, clockOf } from '../../table/timeline';
import type { Project } from '../project';
import { readLikeData } from '../validation/second-file';
import { withProjectColumns } from '../working-data';

/** The data's column that a heading means: the one of that name, or else the only one that differs just by case. */
export function matchingColumn(data: Table, heading: string): Column | undefined {
  const name = tidy(heading);
  const alike = data.columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  return findColumn(data, name) ?? (alike.length === 1 ? alike[0] : undefined);
}

function readLike(column: Column, like: Column): Meaning {
  const { name, kind } = like;
  if (column.kind === kind)
    return { column: column.name === name ? column : { ...column, name }, notices: [] };
  const meaning = interpret(cellsOf(column), { name, kind });
  if (like.kind !== 'categorical' || meaning.column.kind !== 'categorical') return meaning;
  // A file that holds only levels such as 01 was read as numbers.
  const spelt = new Map([
    ...like.levels.map((level) => [String(Number(level)), level] as const),
    ...like.levels.map((level) => [level, level] as const),
  ]);
  const respelt = (level: string): string => spelt.get(level) ?? level;
  return { ...meaning, column: withLevels(meaning.column, meaning.column.levels.map(respelt), respelt) };
}

const NO_ROWS = createTable([]);

/** The rows to predict, with the data's names and kinds for the columns that both have. */
export function enteredRows({ prediction: { rows = NO_ROWS }, table: data }: Project): {
  table: Table;
  notices: Notice[];
} {
  return remember(enteredRows, [rows, data], () => {
    const taken = new Set(rows.columns.map(({ name }) => name));
    const meanings = rows.columns.map((column) => {
      const like = matchingColumn(data, column.name);
      const isFree = like && (like.name === column.name || taken.size < taken.add(like.name).size);
      return isFree ? readLike(column, like) : { column, notices: [] };
    });
    return {
      table: { ...rows, columns: meanings.map(({ column }) => column) },
      notices: meanings.flatMap(({ notices }) =>
        notices.map(({ code, message, tone }) => ({ code, message, tone })),
      ),
    };
  });
}

/** The model's predictors, with the inputs of a computed one in its place unless `supplied` has it. */
export function sourceColumns(data: Table, plan: Plan, supplied = NO_ROWS): Column[] {
  const sources = (name: string): Column[] => {
    const column = findColumn(data, name) ?? columnNamed(plan.lineage, name);
    return column.formula === undefined || readsOtherRows(column) || findColumn(supplied, name)
      ? [column]
      : ownRowInputs(data, column).flatMap(sources);
  };
  return [...new Set(columnsIn(...plan.needed).flatMap(sources))];
}

const neededColumns = (project: Project, plan: Plan): Column[] =>
  sourceColumns(project.table, plan, enteredRows(project).table);

/** With the time and group, from which lags are filled in, a random intercept's groups, and the weights where they widen a prediction interval. */
export function entryColumns(project: Project, { plan, errorVariances }: Fit): Column[] {
  const optional = [randomGroup(plan.formula), errorVariances && plan.spec.weights].flatMap((name) =>
    name === undefined ? [] : [columnNamed(project.table, name)],
  );
  const needed = neededColumns(project, plan);
  const clock = needed.some(readsOtherRows) ? clockOf(project.table) : undefined;
  return [...new Set([...clockColumns(clock), ...needed, ...optional])];
}

function unsupplied(project: Project, plan: Plan): Column[] {
  const { table } = enteredRows(project);
  const hasTimes = project.table.timeline && findColumn(table, project.table.timeline.time);
  return neededColumns(project, plan).filter(
    (column) => !findColumn(table, column.name) && !(hasTimes && readsOtherRows(column)),
  );
}

export const absentColumns = (project: Project, plan: Plan): string[] =>
  unsupplied(project, plan).map(({ name }) => name);

/** With every column that the model reads. One that was not supplied is blank. */
export function rowsToPredict(project: Project, plan: Plan): Table {
  const { table } = enteredRows(project);
  return remember(rowsToPredict, [table, plan, project.validation.holdOut], () => {
    const blanks = unsupplied(project, plan).map(
      (column) => readLike(blankColumn(column.name, table.rowCount), column).column,
    );
    return withProjectColumns(project, { ...table, columns: [...table.columns, ...blanks] });
  });
}

export const withRows = (project: Project, rows: Table | undefined, notices: Notice[] = []): Project => ({
  ...project,
  prediction: { ...project.prediction, rows: rows?.rowCount ? rows : undefined, notices },
});

/** A file's rows take the place of those there were. */
export function withRowsFromFile(
  project: Project,
  name: string,
  imported: Imported,
  settings: ImportSettings = {},
): Project {
  const { table, notices } = readLikeData(project, imported, { use: 'prediction', name, settings });
  if (!table.columns.some((column) => matchingColumn(project.table, column.name))) {
    const [theirs, ours] = [table, project.table].map((each) => listText(columnNames(each), 5));
    throw new InputError(
      `${name} shares no column name with the data. It has ${theirs}; the data has ${ours}.`,
    );
  }
  // Kept under the data's own names, so that the columns follow a rename.
  const entered = enteredRows(withRows(project, table));
  return withRows(project, entered.table, [...notices, ...entered.notices]);
}
