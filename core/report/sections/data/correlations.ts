import { correlationMatrix } from '../../../table/correlation-matrix';
import { type Block, type ChartBlock, sentence, type TableBlock } from '../../../blocks/block';
import type { Axis } from '../../../blocks/chart';
import { textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { pointsMark, thinningNote } from '../../../blocks/marks/points';
import { columnRef } from '../../../formula/expression';
import { InputError } from '../../../notice/notice';
import { checkpoint } from '../../../runtime/host';
import { correlation } from '../../../table/correlation';
import type { Data } from '../../../table/data';
import { evaluate } from '../../../table/evaluate';
import { findColumn, type NumberColumn } from '../../../table/table';
import { MOST_CORRELATED, MOST_PLOTTED } from './limits';

const POINTS_IN_A_PANEL = 800;

function numberColumns({ table }: Data, names: readonly string[], most: number): NumberColumn[] {
  const columns = names
    .map((name) => findColumn(table, name))
    .filter((column) => column !== undefined && column.kind !== 'categorical');
  if (columns.length < 2 || columns.length > most)
    throw new InputError(`Choose from 2 to ${most} numeric columns.`);
  return columns;
}

const rText = (r: number): string => formatCell(Number.isNaN(r) ? null : r, 'proportion', 2);

export function correlationBlocks(data: Data, names: readonly string[]): Block[] {
  const columns = numberColumns(data, names, MOST_CORRELATED);
  const { values, isPairwise, strongest } = correlationMatrix(columns, data.rows);
  const rows = columns.map(({ name }, i) => ({
    name,
    ...Object.fromEntries(values[i].map((r, j) => [`r${j + 1}`, Number.isNaN(r) ? null : r])),
  }));
  const help =
    'Pearson’s correlation: −1 or 1 for points on a straight line, 0 for no straight-line relation.';
  const table: TableBlock = {
    type: 'table',
    id: 'correlations',
    title: 'Correlations',
    columns: [
      textColumn('name', 'Column'),
      ...columns.map(
        ({ name }, j) => ({ key: `r${j + 1}`, label: name, format: 'proportion', help }) as const,
      ),
    ],
    rows,
    note: isPairwise ? 'Each pair uses the rows in which both have a value.' : undefined,
  };
  const opening = strongest
    ? sentence(
        'The strongest straight-line relation is between ',
        { strong: strongest.names.join(' and ') },
        ` (r = ${rText(strongest.r)}).`,
      )
    : sentence('No two of these columns are correlated.');
  return [opening, table];
}

/** The lower triangle: row i plots column i + 1 against each column before it. */
export function scatterMatrix(
  data: Data,
  names: readonly string[],
): { charts: ChartBlock[][]; note?: string } {
  const { table, rows } = data;
  const columns = numberColumns(data, names, MOST_PLOTTED);
  const values = columns.map(({ name }) => evaluate(columnRef(name), table, rows));
  const axisOf = ({ name, kind }: NumberColumn): Axis => ({ label: name, dates: kind === 'date' });
  const charts = columns.slice(1).map((y, i) =>
    columns.slice(0, i + 1).map((x, j): ChartBlock => {
      checkpoint();
      return {
        type: 'chart',
        id: `scatter-${i + 2}-${j + 1}`,
        about: { columns: [x.name, y.name] },
        title: `${y.name} by ${x.name}, r = ${rText(correlation(x, y, rows).r)}`,
        x: axisOf(x),
        y: axisOf(y),
        marks: [pointsMark(values[j], values[i + 1], { rows, most: POINTS_IN_A_PANEL })],
      };
    }),
  );
  return { charts, note: thinningNote(rows.length, POINTS_IN_A_PANEL) };
}
