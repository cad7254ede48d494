import { planModel } from '../../../design/plan';
import { binary, columnRef } from '../../../formula/expression';
import { parseExpression, renameColumn } from '../../../formula/parse';
import { quoteName } from '../../../formula/print';
import { printFormula } from '../../../formula/print-formula';
import { conjuncts, subsetOf, withSubset } from '../../../formula/subset';
import { summariesIn } from '../../../formula/summaries';
import { expandFormula } from '../../../formula/terms';
import { checkShape } from '../../../import/limits';
import { REREAD } from '../../../import/settings';
import { attempt, InputError, type Notice, unlessRefused } from '../../../notice/notice';
import { counted, countText, listText } from '../../../notice/phrases';
import { sharedCodes } from '../../../runtime/shared';
import { asValues, hasSummary, inputsOf, readsOtherRows } from '../../../table/computed';
import { withColumn } from '../../../table/edit';
import { stackedIds, stackedTable } from '../../../table/stack';
import {
  columnNamed,
  columnNames,
  type Column,
  type FactorColumn,
  findColumn,
  type Table,
} from '../../../table/table';
import type { Model } from '../../model';
import type { Project } from '../../project';
import { sealedColumns } from '../../validation/held-out-rows';
import type { HoldOut } from '../../validation/settings';
import { brokenModelNotices } from '../broken-models';
import { asInFile, checkedName, withHeldIds } from '../change';
import { withoutRecordsOf } from '../references';
import type { StackStep } from '../settings';
import { stackedFile, stackedRecords } from './records';

/** With its names as they will be kept. */
export function checkedStacking({ table, data }: Project, step: StackStep): StackStep {
  const columns = [...new Set(step.columns)].map((name) => columnNamed(table, name).name);
  if (columns.length < 2) throw new InputError('Tick at least two columns to stack.');
  const [id, names, values] = [step.id, step.names, step.values].map((name) => checkedName(table, name));
  if (new Set([id, names, values]).size < 3)
    throw new InputError('The three new columns need different names.');
  const filtered = data.filters.find(({ column }) => columns.includes(column));
  if (filtered)
    throw new InputError(
      `${filtered.column} has a filter, which stacking would drop. Remove it, or exclude those rows instead.`,
    );
  const rowCount = table.rowCount * columns.length;
  const tooLarge = attempt(() => checkShape(rowCount, table.columns.length - columns.length + 3));
  if (tooLarge instanceof InputError)
    throw new InputError(
      `Stacking ${columns.length} columns would make ${countText(rowCount)} rows. ${tooLarge.message}`,
    );
  return { ...step, columns, id, names, values };
}

/** A row's number in the file. Rows that were inserted here are counted apart, as a newer file may have rows of their numbers. */
function idColumn({ table, data: { file } }: Project, name: string): FactorColumn {
  const ids = file ? table.rowIds : table.rowIds.map((_, row) => row);
  const sorted = ids.toSorted();
  const fileRows = file?.rowCount ?? Infinity;
  const levels = Array.from(sorted, (id) => (id < fileRows ? String(id + 1) : `added ${id - fileRows + 1}`));
  const places = new Int32Array((sorted.at(-1) ?? 0) + 1);
  sorted.forEach((id, place) => (places[id] = place));
  const codes = sharedCodes(ids.length);
  ids.forEach((id, row) => (codes[row] = places[id]));
  return { kind: 'categorical', name, codes, levels };
}

/** The range of a column, and so its intervals, are the same however often its rows repeat. */
const countsRows = (column: Column): boolean =>
  hasSummary(column) && summariesIn(parseExpression(column.formula ?? '')).some(({ name }) => name !== 'cut');

/** Those that read a stacked column, or other rows, of which there will be more. */
const columnsToFreeze = ({ columns }: Table, stacked: readonly string[]): string[] =>
  columns
    .filter(
      (column) =>
        countsRows(column) ||
        readsOtherRows(column) ||
        inputsOf(column).some((name) => stacked.includes(name)),
    )
    .map(({ name }) => name)
    .filter((name) => !stacked.includes(name));

/** A mean of a stacked column goes on giving the stacked values away. */
function withStackedSources(column: Column, { columns, values }: StackStep): Column {
  if (column.formerFormula === undefined) return column;
  return {
    ...column,
    formerFormula: columns.reduce((text, name) => renameColumn(text, name, values), column.formerFormula),
  };
}

/** The stacked values give away whatever any of their columns was computed from. */
function withValuesSources(long: Table, wide: Table, step: StackStep): Table {
  const formulas = step.columns.flatMap((name) => asValues(columnNamed(wide, name)).formerFormula ?? []);
  if (!formulas.length) return long;
  const formerFormula = formulas.map((formula) => `(${formula})`).join(' + ');
  return withColumn(long, withStackedSources({ ...columnNamed(long, step.values), formerFormula }, step));
}

/** A model of the kept columns would count each row several times, so it keeps to one of them. */
function withOwnRows(model: Model, wide: Table, { columns, names }: StackStep): Model {
  const plan = unlessRefused(() => planModel(model.spec, wide));
  if (plan && columns.some((name) => findColumn(plan.table, name))) return model;
  const formula = unlessRefused(() => expandFormula(model.spec.formula, columnNames(wide)));
  if (!formula) return model;
  const first = binary(columnRef(names), '==', { type: 'text', value: columns[0] });
  const kind = withSubset(formula.kind, [...conjuncts(subsetOf(formula.kind)), first]);
  return { ...model, spec: { ...model.spec, formula: printFormula({ ...formula, kind }) } };
}

/** All of a held-out row's rows are held out, and whatever was sealed in them stays so. */
function stackedHoldOut(project: Project, holdOut: HoldOut, step: StackStep, frozen: string[]): HoldOut {
  const sealed = sealedColumns(project);
  const isKept = (name: string): boolean => !step.columns.includes(name);
  const hidden = step.columns.filter((name) => sealed.includes(name));
  const wereOnView = hidden.length < step.columns.length || !holdOut.laterColumns.every(isKept);
  const values = hidden.length ? [step.values] : [];
  return {
    ...holdOut,
    ids: stackedIds(holdOut.ids, step.columns.length),
    responses: [
      ...new Set([
        ...holdOut.responses.filter(isKept),
        ...frozen.filter((name) => sealed.includes(name)),
        ...values,
      ]),
    ],
    laterColumns: [...holdOut.laterColumns, ...(wereOnView ? values : [])],
  };
}

function noticesOf(
  project: Project,
  step: StackStep,
  long: Table,
  frozen: string[],
  restricted: number,
): Notice[] {
  const { table, data } = project;
  const [id, names, values] = [step.id, step.names, step.values].map(quoteName);
  const formula = `${values} ~ ${names} + (1 | ${id})`;
  const own = step.columns.filter((name) => data.file && !data.file.columns.includes(name));
  const warnings = [
    restricted > 0 &&
      `${counted(restricted, 'model')} of the other columns now ${restricted === 1 ? 'keeps' : 'keep'} to the rows where ${step.names} is ${step.columns[0]}, so that no row counts twice.`,
    frozen.length > 0 &&
      `${listText(frozen, 5)} kept ${frozen.length === 1 ? 'its' : 'their'} values and will no longer update.`,
    table.timeline && `${table.timeline.time} no longer sets the time, as its values now repeat.`,
    own.length > 0 && `The file has no ${listText(own, 5)}, so it cannot be reloaded into this table.`,
  ].filter(Boolean);
  return [
    {
      code: 'stacked',
      tone: 'info',
      message: `${counted(table.rowCount, 'row')} became ${countText(long.rowCount)}. Rows with the same ${step.id} came from one row, so they are not independent.`,
      fixes:
        columnNamed(long, step.values).kind === 'numeric'
          ? [
              {
                label: `Fit a random intercept for ${step.id}`,
                command: 'setFormula',
                args: { id: null, formula },
              },
            ]
          : [],
    },
    ...(warnings.length ? [{ code: 'stacking-changes', message: warnings.join(' ') }] : []),
    ...brokenModelNotices(project, new Set(step.columns)),
  ];
}

/** The project in long form. Exclusions, edits, missing codes and the hold-out stay with their records. */
export function stackColumns(given: Project, asked: StackStep): Project {
  const step = checkedStacking(given, asked);
  const { table, data, validation } = given;
  const count = step.columns.length;
  const frozen = columnsToFreeze(table, step.columns);
  const columns = table.columns.map((column) =>
    withStackedSources(frozen.includes(column.name) ? asValues(column) : column, step),
  );
  const wide = { ...table, columns: [idColumn(given, step.id), ...columns] };
  const long = withValuesSources(stackedTable(wide, step), table, step);
  const models = given.models.map((model) => withOwnRows(model, table, step));
  const restricted = models.filter((model, k) => model !== given.models[k]).length;
  const inLongForm = (name: string): string => (step.columns.includes(name) ? step.values : name);
  const notices = data.notices.map(asInFile).map((notice) => {
    const { doubt, fixes } = notice;
    if (doubt?.column === undefined || !step.columns.includes(doubt.column)) return notice;
    const rereadings = fixes?.filter(({ command }) => command === REREAD);
    return { ...notice, doubt: { ...doubt, column: step.values }, fixes: rereadings };
  });
  const project = withoutRecordsOf(given, new Set(step.columns));
  const { holdOut, newData } = validation;
  const changed: Project = {
    ...project,
    models: project.models.map((model, k) => ({
      ...model,
      spec: { ...model.spec, formula: models[k].spec.formula },
    })),
    excluded: stackedIds(given.excluded, count),
    data: {
      ...project.data,
      notices,
      editNotices: noticesOf(given, step, long, frozen, restricted),
      file: data.file && stackedFile(data.file, step, table, long),
      edited: stackedRecords(data.edited, step),
      missingCodes: stackedRecords(data.missingCodes, step),
      nextRowId: data.nextRowId * count,
      heldRows: undefined,
    },
    validation: {
      ...project.validation,
      holdOut: holdOut && stackedHoldOut(given, holdOut, step, frozen),
      fitColumns: [...new Set(validation.fitColumns.map(inLongForm))],
      newData: newData && {
        ...newData,
        table: unlessRefused(() => stackedTable(newData.table, step)) ?? newData.table,
      },
    },
  };
  return { ...changed, table: withHeldIds(long, changed) };
}
