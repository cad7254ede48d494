import { PI } from '../../formula/pi';
import { cellsOf } from '../../import/cells';
import { interpret } from '../../import/meaning';
import { type Kind, rereadFix } from '../../import/settings';
import { amountNoun, tidy } from '../../import/spelling/words';
import { type Fix, InputError } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import {
  asValues,
  everyInput,
  inputsOf,
  refreshComputed,
  storedColumn,
  withSources,
} from '../../table/computed';
import { withColumn } from '../../table/edit';
import { withLevels } from '../../table/levels';
import { columnNamed, createTable, type FactorColumn, type Table } from '../../table/table';
import { timelineAmong } from '../../table/timeline';
import type { Project } from '../project';
import { brokenModelNotices } from './broken-models';
import { checkedName, withData, withoutFixed, withTable } from './change';
import { hiddenCells, sealedError } from './hidden-cells';
import { declareMissing } from './missing-codes';
import { withOriginalsAs, withoutFileColumns } from './originals';
import { renameEverywhere, renameLevelsEverywhere, withoutRecordsOf } from './references';
import { nameBefore, type Step } from './settings';
import { stackColumns } from './stacking/stack';
import { typedSpelling } from './typed-spelling';

function factorNamed(table: Table, name: string): FactorColumn {
  const column = storedColumn(table, name);
  if (column.kind !== 'categorical')
    throw new InputError(`${name} has no levels. Change its kind to categorical first.`);
  return column;
}

function deleteColumns(project: Project, names: ReadonlySet<string>): Project {
  const { table, data } = project;
  const frozen: string[] = [];
  const columns = table.columns
    .filter(({ name }) => !names.has(name))
    .map((column) => {
      if (!everyInput(table, column).some((input) => names.has(input))) return column;
      if (hiddenCells(project).columns.has(column.name)) throw sealedError(column.name);
      frozen.push(column.name);
      return asValues(column);
    });
  const message = `With an input gone, ${listText(frozen)} kept ${frozen.length === 1 ? 'its' : 'their'} values and will no longer update.`;
  return withTable(
    withoutRecordsOf(project, names),
    columns.length ? { ...table, columns, timeline: timelineAmong(table, columns) } : createTable([]),
    {
      file: data.file && withoutFileColumns(data.file, names),
      editNotices: [
        ...brokenModelNotices(project, names),
        ...(frozen.length ? [{ code: 'frozen-columns', message }] : []),
      ],
    },
  );
}

/** A scale such as Poor to Good has its numbers in the file. */
function codesFix({ data }: Project, name: string): Fix | undefined {
  const inFile = nameBefore(data.steps, name);
  const own = data.precedents.find((precedent) => precedent.name === inFile);
  if (!data.source || !own?.hasCodes) return;
  return rereadFix('Read the file’s codes', { columns: [{ name: own.name, kind: 'numeric' }] });
}

function changeKind(project: Project, name: string, kind: Kind): Project {
  const { table, data } = project;
  const old = storedColumn(table, name);
  if (hiddenCells(project).columns.has(name)) throw sealedError(name);
  if (kind === 'categorical' && table.timeline?.time === name)
    throw new InputError(`${name} is the time column, and categories have no order in time.`);
  const { decimal, dateOrder } = typedSpelling(project);
  // Levels that were numbers once have points, whatever the project's mark.
  const hasCommas = old.kind === 'categorical' && old.levels.some((level) => level.includes(','));
  const hints = { decimal: hasCommas ? decimal : undefined, dateOrder };
  const { column, notices } = interpret(cellsOf(old), { name, kind }, hints);
  const isEmptied =
    old.kind === 'categorical' &&
    old.levels.length > 0 &&
    column.kind !== 'categorical' &&
    column.extent.missing === table.rowCount;
  if (isEmptied)
    throw new InputError(
      `No cell of ${name} is a ${amountNoun(kind)}, so it stays categorical.`,
      undefined,
      kind === 'numeric' ? codesFix(project, name) : undefined,
    );
  return withTable(project, withColumn(table, column), {
    filters: data.filters.filter((filter) => filter.column !== name),
    file: data.file && withOriginalsAs(data.file, name, kind),
    editNotices: notices.map(({ fixes: _, ...notice }) => notice),
  });
}

function renameLevels(project: Project, name: string, renames: { from: string; to: string }[]): Project {
  factorNamed(project.table, name);
  const names = new Map(renames.map(({ from, to }) => [from, tidy(to)]));
  if ([...names.values()].includes('')) throw new InputError('A level needs a name.');
  const renamed = renameLevelsEverywhere(project, name, (level) => names.get(level) ?? level);
  const notices = withoutFixed(
    renamed.data.notices,
    'renameLevels',
    ({ column }: { column: string }) => column === name,
  );
  return withData(renamed, { notices });
}

function orderLevels(project: Project, name: string, first: string[]): Project {
  const column = factorNamed(project.table, name);
  const known = new Set(column.levels);
  const levels = [...new Set([...first.filter((level) => known.has(level)), ...column.levels])];
  return withTable(project, withColumn(project.table, withLevels(column, levels)));
}

function carryOut(project: Project, step: Step): Project {
  switch (step.step) {
    case 'renameColumn': {
      const { name } = columnNamed(project.table, step.column);
      const to = checkedName(project.table, step.to, name);
      const renamed = withData(renameEverywhere(project, name, to), {});
      if (to !== PI || name === PI) return renamed;
      // The column now takes the number's place in formulas.
      if (
        withSources(renamed.table, [PI]).some((own) => inputsOf(columnNamed(renamed.table, own)).includes(PI))
      )
        throw new InputError('A column that uses the number pi needs another name.');
      return { ...renamed, table: refreshComputed(renamed.table, project.table) };
    }
    case 'deleteColumns':
      return deleteColumns(project, new Set(step.columns));
    case 'changeKind':
      return changeKind(project, step.column, step.kind);
    case 'declareMissing':
      return declareMissing(project, step);
    case 'renameLevels':
      return renameLevels(project, step.column, step.renames);
    case 'stackColumns':
      return stackColumns(project, step);
    case 'orderLevels':
      return orderLevels(project, step.column, step.levels);
  }
}

/** Changes whole columns, and records the step for a reload. */
export function applyStep(project: Project, step: Step): Project {
  const changed = carryOut(project, step);
  return { ...changed, data: { ...changed.data, steps: [...changed.data.steps, step] } };
}
