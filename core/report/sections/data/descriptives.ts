import { type Block, type Cell, sentence, type TableBlock, type TableColumn } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { counted, countText, listText } from '../../../notice/phrases';
import { quantiles } from '../../../numeric/quantiles';
import { sum } from '../../../numeric/sums';
import { checkpoint } from '../../../runtime/host';
import { remember } from '../../../runtime/remember';
import { dateText } from '../../../table/cell-text';
import type { Data } from '../../../table/data';
import type { RowSet } from '../../../table/rows';
import { levelCounts, summaryOf } from '../../../table/summary';
import type { Column, FactorColumn, NumberColumn } from '../../../table/table';

type Row = Record<string, Cell>;

const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

function numberRow(column: NumberColumn, rows: RowSet): Row {
  const { n, mean, sd, min, max } = summaryOf(column, rows);
  const present = new Float64Array(n);
  for (let i = 0, count = 0; i < rows.length; i++) {
    const value = column.values[rows[i]];
    if (value === value) present[count++] = value;
  }
  const [q1, median, q3] = quantiles(present, [0.25, 0.5, 0.75]);
  const figures = Object.entries({ mean, sd, min, q1, median, q3, max }).map(
    ([key, value]): [string, Cell] => [
      key,
      column.kind === 'date' && Number.isFinite(value) ? dateText(value) : orNull(value),
    ],
  );
  return { n, ...Object.fromEntries(figures) };
}

function factorRow(column: FactorColumn, rows: RowSet): Row {
  const counts = levelCounts(column, rows);
  const n = sum(counts);
  const top = counts.reduce((best, count, code) => (count > counts[best] ? code : best), 0);
  return {
    n,
    levels: counts.filter(Boolean).length,
    commonest: n ? column.levels[top] : null,
    share: orNull(counts[top] / n),
  };
}

function describe(column: Column, rows: RowSet): Row {
  const row = remember(describe, [column, rows], () =>
    column.kind === 'categorical' ? factorRow(column, rows) : numberRow(column, rows),
  );
  return { name: column.name, ...row, missing: rows.length - Number(row.n) };
}

const COMMON: TableColumn[] = [
  textColumn('name', 'Column'),
  figureColumn('n', 'Values', 'How many cells are not missing.', 'count'),
  figureColumn('missing', 'Missing', 'How many cells are empty or hold a missing code.', 'count'),
];

const TABLES: Record<Column['kind'], Pick<TableBlock, 'id' | 'title' | 'columns'>> = {
  numeric: {
    id: 'descriptives',
    title: 'Numeric columns',
    columns: [
      figureColumn('mean', 'Mean', 'The average of the values.'),
      figureColumn('sd', 'SD', 'Standard deviation: the typical distance from the mean.'),
      figureColumn('min', 'Min', 'The smallest value.'),
      figureColumn('q1', 'Q1', 'A quarter of the values are below it.'),
      figureColumn('median', 'Median', 'Half of the values are below it.'),
      figureColumn('q3', 'Q3', 'Three quarters of the values are below it.'),
      figureColumn('max', 'Max', 'The largest value.'),
    ],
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
  const gappy = described.filter(({ missing }) => missing).map(({ name }) => String(name));
  const tables = Object.entries(TABLES).map(([kind, { columns, ...names }]): TableBlock => ({
    type: 'table',
    ...names,
    columns: [...COMMON, ...columns],
    rows: described.filter((_, k) => table.columns[k].kind === kind),
  }));
  const opening = sentence(
    { strong: counted(rows.length, 'row') },
    `${rows.length < table.rowCount ? ` of ${countText(table.rowCount)}` : ''} ${rows.length === 1 ? 'is' : 'are'} in use. `,
    gappy.length ? `Values are missing in ${listText(gappy, 5)}.` : 'No value is missing.',
  );
  return [opening, ...tables.filter((block) => block.rows.length)];
}
