import { describeLevels, describeNumbers } from '../../../table/descriptives';
import { type Block, type Cell, sentence, type TableBlock, type TableColumn } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { counted, countText, listText } from '../../../notice/phrases';
import { checkpoint } from '../../../runtime/host';
import { dateText } from '../../../table/cell-text';
import type { Data } from '../../../table/data';
import type { RowSet } from '../../../table/rows';
import type { Column } from '../../../table/table';

type Row = Record<string, Cell>;

const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

function describe(column: Column, rows: RowSet): { row: Row; missing: number } {
  const { n, ...figures } =
    column.kind === 'categorical' ? describeLevels(column, rows) : describeNumbers(column, rows);
  const cellOf = (value: string | number | null): Cell => {
    if (typeof value !== 'number') return value;
    return column.kind === 'date' && Number.isFinite(value) ? dateText(value) : orNull(value);
  };
  const cells = Object.entries(figures).map(([key, value]): [string, Cell] => [key, cellOf(value)]);
  const missing = rows.length - n;
  return {
    row: {
      name: column.name,
      label: column.label ?? '',
      unit: (column.kind === 'numeric' && column.unit) || '',
      n,
      ...Object.fromEntries(cells),
      missing,
    },
    missing,
  };
}

export const NUMBER_COLUMNS: TableColumn[] = [
  figureColumn('mean', 'Mean', 'The average of the values.'),
  figureColumn('sd', 'SD', 'Standard deviation: the typical distance from the mean.'),
  figureColumn('min', 'Min', 'The smallest value.'),
  figureColumn('q1', 'Q1', 'A quarter of the values are below it.'),
  figureColumn('median', 'Median', 'Half of the values are below it.'),
  figureColumn('q3', 'Q3', 'Three quarters of the values are below it.'),
  figureColumn('max', 'Max', 'The largest value.'),
];

export const COUNT_COLUMNS: TableColumn[] = [
  figureColumn('n', 'Values', 'How many cells are not missing.', 'count'),
  figureColumn('missing', 'Missing', 'How many cells are empty or hold a missing code.', 'count'),
];

/** The key to the labels, which other tables may cut short. */
const DESCRIPTIONS = [textColumn('label', 'Label'), textColumn('unit', 'Unit')];

const TABLES: Record<Column['kind'], Pick<TableBlock, 'id' | 'title' | 'columns'>> = {
  numeric: {
    id: 'descriptives',
    title: 'Numeric columns',
    columns: NUMBER_COLUMNS.map((column) => ({ ...column, hasManySizes: true })),
  },
  categorical: {
    id: 'categories',
    title: 'Categorical columns',
    columns: [
      figureColumn('levels', 'Levels', 'How many different categories occur.', 'count'),
      figureColumn(
        'commonest',
        'Commonest',
        'The level with the most rows; the first, if several tie.',
        'text',
      ),
      figureColumn('share', 'Its share', 'The part of the values that have the commonest level.', 'percent'),
    ],
  },
  date: {
    id: 'dates',
    title: 'Date columns',
    columns: [
      textColumn('min', 'First'),
      figureColumn('median', 'Median', 'Half of the dates are before it.', 'text'),
      textColumn('max', 'Last'),
    ],
  },
};

export function descriptiveBlocks({ table, rows }: Data): Block[] {
  const described = table.columns.map((column, k) => {
    checkpoint({ label: 'Describing the columns', fraction: k / table.columns.length });
    return describe(column, rows);
  });
  const gappy = table.columns.filter((_, k) => described[k].missing).map(({ name }) => name);
  const tables = Object.entries(TABLES).map(([kind, { columns, ...names }]): TableBlock => ({
    type: 'table',
    ...names,
    columns: [
      textColumn('name', 'Column'),
      ...DESCRIPTIONS.filter(({ key }) =>
        described.some(({ row }, k) => row[key] && table.columns[k].kind === kind),
      ),
      ...COUNT_COLUMNS,
      ...columns,
    ],
    rows: described.filter((_, k) => table.columns[k].kind === kind).map(({ row }) => row),
  }));
  const opening = sentence(
    { strong: counted(rows.length, 'row') },
    `${rows.length < table.rowCount ? ` of ${countText(table.rowCount)}` : ''} ${rows.length === 1 ? 'is' : 'are'} in use. `,
    gappy.length ? `Values are missing in ${listText(gappy, 5)}.` : 'No value is missing.',
  );
  return [opening, ...tables.filter((block) => block.rows.length)];
}
