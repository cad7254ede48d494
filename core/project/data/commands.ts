import { z } from 'zod';
import { importSettingsSchema, spellingSchema } from '../../import/settings';
import { asValues } from '../../table/computed';
import { withColumn } from '../../table/edit';
import { rowSet, rowsWithIds } from '../../table/rows';
import { columnNamed } from '../../table/table';
import { command } from '../command';
import type { Project } from '../project';
import { defineColumn, insertBlankColumn } from './add-column';
import { checkedName, withData, withTable } from './change';
import { settleDoubt } from './doubts';
import { clearCells, fillDown, pasteCells, pasteTable, typeCell } from './enter-cells';
import { useFirstRowAsNames } from './first-row';
import { hiddenCells, sealedError } from './hidden-cells';
import { withGuessOverruled } from './found-codes';
import { typedCodes } from './missing-codes';
import { rangeSchema } from './range';
import { addRows, checkUnfiltered, deleteRows, setExcluded } from './rows';
import { COMPARISONS, filterSchema, sortSchema, stepSchemas } from './settings';
import { released, shownRows } from './shown-rows';
import { checkedStacking } from './stacking/stack';
import { applyStep } from './steps';
import { typedSpelling, withSpelling } from './typed-spelling';
import { typedAmount } from './typed-values';

const place = z.int().min(0);
const rows = z.object({ rows: z.union([z.array(place), z.instanceof(Uint32Array)]) });
const column = z.object({ column: z.string() });
const pasted = z.object({ text: z.string(), settings: importSettingsSchema.default({}) });
const entry = z.object({ range: rangeSchema, text: z.string() });

export const definitionSchema = z.object({
  name: z.string(),
  formula: z.string(),
  column: z.string().optional(),
});

/** Bounds are as the user typed them. */
const typedFilter = filterSchema.extend({
  bounds: z.array(z.object({ comparison: z.enum(COMPARISONS), value: z.string() })).optional(),
});

function setFilter(project: Project, typed: z.output<typeof typedFilter>): Project {
  const { kind } = columnNamed(project.table, typed.column);
  const bounds = typed.bounds?.flatMap(({ comparison, value }) =>
    kind === 'categorical' ? [] : { comparison, value: typedAmount(kind, value, typedSpelling(project)) },
  );
  const others = project.data.filters.filter((filter) => filter.column !== typed.column);
  return withData(released(project), { filters: [...others, { ...typed, bounds }] });
}

export const dataCommands = {
  typeCell: command('Edit cell', entry, typeCell),
  pasteCells: command('Paste', entry, pasteCells),
  pasteTable: command('Paste', pasted, pasteTable),
  clearCells: command('Clear cells', z.object({ range: rangeSchema }), (project, { range }) =>
    clearCells(project, range),
  ),
  fillDown: command('Fill down', z.object({ range: rangeSchema }), (project, { range }) =>
    fillDown(project, range),
  ),
  /** The user has left the row of an entry. */
  releaseRows: command(null, z.object({}), released),
  setSpelling: command('Decimal mark or date order', spellingSchema, withSpelling),

  /** `at` is a place in the grid. */
  insertRows: command(
    'Insert rows',
    z.object({ at: place, count: z.int().min(1) }),
    (project, { at, count }) => {
      checkUnfiltered(project);
      const position = shownRows(project)[at] ?? project.table.rowCount;
      return withData(addRows(released(project), position, count), { sort: undefined });
    },
  ),
  /** These three take table positions. */
  deleteRows: command('Delete rows', rows, (project, args) => deleteRows(project, args.rows)),
  excludeRows: command('Exclude rows', rows, (project, args) => setExcluded(project, args.rows, true)),
  includeRows: command('Include rows', rows, (project, args) => setExcluded(project, args.rows, false)),
  excludeRecords: command('Exclude rows', z.object({ ids: z.array(place) }), (project, { ids }) =>
    setExcluded(project, rowsWithIds(project.table.rowIds, rowSet(ids)), true),
  ),
  includeAllRows: command('Include rows', z.object({}), (project) => ({
    ...project,
    excluded: new Uint32Array(),
  })),

  useFirstRowAsNames: command('Use row 1 as names', z.object({}), useFirstRowAsNames),
  insertColumn: command(
    'Insert column',
    z.object({ at: place, name: z.string().optional() }),
    (project, args) => {
      const { table } = project;
      const name = args.name === undefined ? undefined : checkedName(table, args.name);
      return withTable(project, insertBlankColumn(table, Math.min(args.at, table.columns.length), name));
    },
  ),
  defineColumn: command('Computed column', definitionSchema, defineColumn),
  convertToValues: command('Convert to values', column, (project, { column: name }) => {
    if (hiddenCells(project).columns.has(name)) throw sealedError(name);
    return withTable(project, withColumn(project.table, asValues(columnNamed(project.table, name))));
  }),
  renameColumn: command('Rename column', stepSchemas.renameColumn, (project, args) =>
    applyStep(project, { ...args, step: 'renameColumn' }),
  ),
  deleteColumns: command('Delete columns', stepSchemas.deleteColumns, (project, args) =>
    applyStep(project, { ...args, step: 'deleteColumns' }),
  ),
  changeKind: command('Change kind', stepSchemas.changeKind, (project, args) =>
    columnNamed(project.table, args.column).kind === args.kind
      ? project
      : applyStep(project, { ...args, step: 'changeKind' }),
  ),
  declareMissing: command(
    'Missing codes',
    stepSchemas.declareMissing,
    (project, { column, codes: typed }) => {
      const codes = typedCodes(project, column, typed);
      return applyStep(withGuessOverruled(project, column, codes), { step: 'declareMissing', column, codes });
    },
  ),
  /** `order` lists the levels by their old names. */
  renameLevels: command(
    'Edit levels',
    stepSchemas.renameLevels.extend({ order: z.array(z.string()).optional() }),
    (project, { order, ...args }) => {
      const ordered = order
        ? applyStep(project, { step: 'orderLevels', column: args.column, levels: order })
        : project;
      return applyStep(ordered, { ...args, step: 'renameLevels' });
    },
  ),
  stackColumns: command('Stack columns', stepSchemas.stackColumns, (project, args) =>
    applyStep(project, checkedStacking(project, { ...args, step: 'stackColumns' })),
  ),

  sortRows: command('Sort', z.object({ sort: sortSchema.optional() }), (project, { sort }) =>
    withData(released(project), { sort }),
  ),
  setFilter: command('Filter', typedFilter, setFilter),
  removeFilter: command('Remove filter', column, (project, args) =>
    withData(released(project), {
      filters: project.data.filters.filter((filter) => filter.column !== args.column),
    }),
  ),
  dismissDataNotices: command(null, z.object({}), (project) =>
    withData(project, { areNoticesDismissed: true }),
  ),
  settleDoubt: command('Keep the reading', z.object({ chosen: z.string() }), settleDoubt),
};
