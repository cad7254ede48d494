import type { Cell, TableBlock, TableColumn } from './block';
import { columnFormatter, DEFAULT_DIGITS, formatCell } from './format';

export interface PageCell {
  text: string;
  /** In brackets, for the line below. */
  below: string;
  /** Digit widths to leave on the right, so that decimal points line up. */
  pad: number;
}

const fractionLength = (text: string): number => /\.\d+$/.exec(text)?.[0].length ?? 0;

function pageColumn(
  table: TableBlock,
  column: TableColumn,
  digits: number,
  from: number,
  to: number,
): PageCell[] {
  const { rows, rowFormats = {} } = table;
  const keys = column.to ? [column.key, column.to] : [column.key];
  const values = rows.flatMap((row, i) => (rowFormats[i] ? [] : keys.map((key) => row[key])));
  const shared = columnFormatter(values, column.format, digits);
  const cells = rows.slice(from, to).map((row, i) => {
    const ownFormat = column.format !== 'text' && rowFormats[from + i];
    const text = (value: Cell | undefined): string =>
      ownFormat ? formatCell(value, ownFormat, digits) : shared(value);
    const ends = keys.map((key) => text(row[key]));
    const below = column.below ? text(row[column.below.key] ?? '') : '';
    const isBlank = ends.every((end) => end === '' || end === 'n/a');
    return { text: isBlank ? ends[0] : ends.join(' to '), below: below && `(${below})`, pad: 0 };
  });
  if (column.format !== 'number' || column.to || column.below || table.rowFormats) return cells;
  const longest = cells.reduce((most, { text }) => Math.max(most, fractionLength(text)), 0);
  for (const cell of cells) if (/^−?[\d.]+$/.test(cell.text)) cell.pad = longest - fractionLength(cell.text);
  return cells;
}

/** Rows `from` to `to` of a table as a reader sees them, on screen, on paper or in a terminal. */
export function pageRows(
  table: TableBlock,
  digits = DEFAULT_DIGITS,
  from = 0,
  to = table.rows.length,
): PageCell[][] {
  const columns = table.columns.map((column) => pageColumn(table, column, digits, from, to));
  return (columns[0] ?? []).map((_, row) => columns.map((cells) => cells[row]));
}

/** A cell for a medium that has one line to a row. */
export const cellLine = ({ text, below }: PageCell): string => (below ? `${text} ${below}` : text);
