import { withoutLeadingZero } from './apa';
import type { Cell, Format, TableBlock, TableColumn } from './block';
import {
  columnFormatter,
  DEFAULT_DIGITS,
  formatCell,
  type Formatter,
  fractionLength,
  intervalEnds,
  pText,
} from './format';

export interface PageCell {
  text: string;
  /** For the lines below, such as a standard error in brackets. */
  below: string;
  /** Digit widths to leave on the right, so that decimal points line up. */
  pad: number;
}

const isBounded = (format: Format): boolean => format === 'p' || format === 'proportion';

/** APA gives a figure that cannot pass 1 at most three decimals. */
const APA_DIGITS = 3;

function linesBelow(
  row: TableBlock['rows'][number],
  { below, p }: TableColumn,
  text: Formatter,
  isApa?: boolean,
): string {
  const [first, last, chance] = [below?.key, below?.to, p].map((key) => (key ? row[key] : undefined));
  const isInterval = typeof first === 'number' && typeof last === 'number';
  const spread = isInterval
    ? `[${intervalEnds(first, last, text).join(', ')}]`
    : text(first) && `(${text(first)})`;
  const significance = typeof chance === 'number' ? pText(chance) : '';
  return [spread, isApa ? withoutLeadingZero(significance) : significance].filter(Boolean).join('\n');
}

function pageColumn(
  table: TableBlock,
  column: TableColumn,
  digits: number,
  from: number,
  to: number,
): PageCell[] {
  const { rows, rowFormats = {}, isApa } = table;
  const digitsOf = (format: Format): number =>
    isApa && isBounded(format) ? Math.min(digits, APA_DIGITS) : digits;
  const keys = column.to ? [column.key, column.to] : [column.key];
  const values = rows.flatMap((row, i) => (rowFormats[i] ? [] : keys.map((key) => row[key])));
  // An end that happens to fall near zero is no reason for more decimals: the interval's width is.
  const widths = rows.map((row) => Math.abs(Number(row[keys[1]]) - Number(row[keys[0]])));
  const isTelling = (value: Cell, k: number): boolean => !(Math.abs(Number(value)) < widths[k >> 1] / 4);
  const telling = column.to && !table.rowFormats ? values.filter(isTelling) : values;
  const shared = columnFormatter(telling, column.format, digitsOf(column.format));
  // Figures with errors below are of many sizes too.
  const hasManySizes = column.hasManySizes || column.below;
  const cells = rows.slice(from, to).map((row, i) => {
    const ownFormat = column.format !== 'text' && (rowFormats[from + i] ?? (hasManySizes && column.format));
    const text = (value: Cell | undefined): string => {
      const full = ownFormat ? formatCell(value, ownFormat, digitsOf(ownFormat)) : shared(value);
      return isApa && typeof value === 'number' && isBounded(ownFormat || column.format)
        ? withoutLeadingZero(full)
        : full;
    };
    const [lower, upper] = keys.map((key) => row[key]);
    const isInterval = column.format === 'number' && typeof lower === 'number' && typeof upper === 'number';
    const ends = isInterval ? intervalEnds(lower, upper, text) : keys.map((key) => text(row[key]));
    const stars = (column.stars && row[column.stars]) ?? '';
    const isBlank = ends.every((end) => end === '' || end === 'n/a');
    return {
      text: isBlank ? ends[0] : ends.join(' to ') + stars,
      below: linesBelow(row, column, text, isApa),
      pad: 0,
    };
  });
  if (column.format !== 'number' || column.to || hasManySizes || table.rowFormats) return cells;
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
export const cellLine = ({ text, below }: PageCell): string =>
  below ? `${text} ${below.replace('\n', ' ')}` : text;
