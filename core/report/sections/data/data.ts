import { type Block, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { planModel } from '../../../design/plan';
import { isClustered } from '../../../design/spec';
import { usableRows } from '../../../design/usable-rows';
import { attempt, InputError } from '../../../notice/notice';
import { capitalized, counted, countText, listText } from '../../../notice/phrases';
import { filterLabel } from '../../../project/data/filter-label';
import { rowsPassing } from '../../../project/data/filtered-rows';
import { namesBehind } from '../../../project/data/import-notices';
import { errorsOfModel } from '../../../project/errors';
import { quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { heldOutRows, sealedRows } from '../../../project/validation/held-out-rows';
import { visibleTable } from '../../../project/validation/visible-table';
import { workingData } from '../../../project/working-data';
import { gapsText } from '../../../results/gaps';
import { namedRows } from '../../../table/row-names';
import { intersectRows, type RowSet, rowsWithIds, subtractRows } from '../../../table/rows';
import { findColumn } from '../../../table/table';
import { clockColumns } from '../../../table/timeline';
import { descriptiveBlocks } from './descriptives';
import { plannedBlocks } from './planned';
import { hasDoubtedRows, leftOutInReading, readingBlocks } from './reading';

interface LeftOut {
  from: string;
  count: number;
  why: string;
}

/** Each row is counted once, under the first reason. The hold-out comes first, as a filter could tell of its responses. */
function leftOutOfEverything(project: Project): LeftOut[] {
  const { table, data } = project;
  const heldOut = heldOutRows(project);
  const passing = (count: number): RowSet =>
    subtractRows(rowsPassing(table, data.filters.slice(0, count)), heldOut);
  const excluded = intersectRows(passing(data.filters.length), rowsWithIds(table.rowIds, project.excluded));
  return [
    {
      count: heldOut.length,
      why: `Held out for a test, and ${sealedRows(project).length ? 'still sealed' : 'since opened'}`,
    },
    ...data.filters.map((filter, k) => ({
      count: passing(k).length - passing(k + 1).length,
      why: `Filtered out, keeping rows where ${filterLabel(table, filter, 30)}`,
    })),
    { count: excluded.length, why: `Excluded by hand: ${namedRows(visibleTable(project), excluded, 30)}` },
  ].map((reason) => ({ from: 'Every model', ...reason }));
}

/** Models that lose the same rows for the same reasons share a line. */
function leftOutOfModels(project: Project): LeftOut[] {
  const { table, rows } = workingData(project);
  const groups = new Map<string, { count: number; names: string[] }>();
  for (const model of project.models) {
    const usable = attempt(() => usableRows(planModel(model.spec, table), rows));
    if (usable instanceof InputError) continue;
    const why = gapsText(usable.gaps, table);
    const names = [...(groups.get(why)?.names ?? []), quotedName(project, model)];
    groups.set(why, { count: rows.length - usable.rows.length, names });
  }
  return Array.from(groups, ([why, { count, names }]) => ({
    from: names.length === project.models.length ? 'Every model' : capitalized(listText(names, 3)),
    count,
    why,
  }));
}

/** The columns that the models and their errors rest on, or all of them while there is no model. */
function columnsInUse(project: Project): Project['table']['columns'] {
  const { table, models } = project;
  const columns = models.flatMap((model) => {
    const plan = attempt(() => planModel(model.spec, table));
    if (plan instanceof InputError) return [];
    const errors = errorsOfModel(project, model);
    const clusters = isClustered(errors)
      ? errors.columns.flatMap((name) => findColumn(table, name) ?? [])
      : [];
    return [...plan.table.columns, ...clockColumns(plan.clock), ...clusters];
  });
  const used = namesBehind(project, { ...table, columns });
  return table.columns.filter(({ name }) => !used.size || used.has(name));
}

/** Labels and units take the room of the quartiles, so that the table stays in one piece. */
function onOnePage(table: TableBlock): TableBlock {
  const isDescribed = table.columns.some(({ key }) => key === 'label' || key === 'unit');
  const columns = table.columns.filter(({ key }) => key !== 'q1' && key !== 'q3');
  return isDescribed ? { ...table, columns } : table;
}

/** Where the data came from, which rows were left out and why, and the columns in use. */
export function dataBlocks(project: Project): Block[] {
  const { table, data } = project;
  const { rows } = workingData(project);
  const columns = columnsInUse(project);
  const file = data.source?.path.split(/[\\/]/).at(-1);
  const leftOut = [
    ...leftOutInReading(project),
    ...leftOutOfEverything(project),
    ...leftOutOfModels(project),
  ].filter(({ count }) => count);
  const computed = columns.flatMap(({ name, formula }) => (formula ? [`${name} = ${formula}`] : []));
  const used = [
    ...(rows.length < table.rowCount ? [`${countText(rows.length)} of the rows`] : []),
    ...(columns.length < table.columns.length ? [`${countText(columns.length)} of the columns`] : []),
  ];
  const opening = sentence(
    `The table${file ? `, read from ${file}${data.hasCellEdits ? ' and then edited' : ''},` : ''} has `,
    { strong: counted(table.rowCount, 'row') },
    ` and ${counted(table.columns.length, 'column')}`,
    '. ',
    used.length ? `The analysis uses ${listText(used)}. ` : '',
    leftOut.length || hasDoubtedRows(project) ? '' : 'No row was left out. ',
    computed.length ? `Computed: ${computed.join('; ')}.` : '',
  );
  const leftOutTable: Block = {
    type: 'table',
    id: 'left_out',
    title: 'Rows left out',
    columns: [
      textColumn('from', 'Left out of'),
      figureColumn('count', 'Rows', 'How many rows were left out for this reason.', 'count'),
      textColumn('why', 'Why'),
    ],
    rows: leftOut.map((row) => ({ ...row })),
  };
  const described = descriptiveBlocks({ table: { ...table, columns }, rows }).flatMap((block) =>
    block.type === 'table' ? onOnePage(block) : [],
  );
  return [
    opening,
    ...plannedBlocks(project),
    ...(leftOut.length ? [leftOutTable] : []),
    ...readingBlocks(project, { ...table, columns }),
    ...described,
  ];
}
