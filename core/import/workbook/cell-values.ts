import { type CellObject, SSF } from '@e965/xlsx';
import type { Notice } from '../../notice/notice';
import { dateText } from '../../table/cell-text';
import type { RawCell } from '../cells';
import { serialToDays } from '../spelling/dates';
import { parseNumber } from '../spelling/numbers';
import { quoted, tidy } from '../spelling/words';
import type { Row } from './book';

interface Format {
  isDate: boolean;
  isPercent: boolean;
  /** A format such as 00000 keeps a code's leading zeros. */
  codeLength: number;
}

const { is_date: isDateFormat } = SSF as { is_date: (format: string) => boolean };

function formatOf(written: string): Format {
  const symbols = written.replace(/\[.*?\]|".*?"|\\./g, '');
  return {
    // A format with no day or year shows a time of day or a duration, which stays a number of days.
    isDate: isDateFormat(written) && /[dy]|mmm|^g+e/i.test(symbols),
    isPercent: symbols.includes('%'),
    codeLength: /^0{3,}$/.test(written) ? written.length : 0,
  };
}

export interface CellReader {
  valueOf: (cell?: CellObject) => RawCell;
  isPercent: (cell?: CellObject) => boolean;
}

export function cellReader(from1904: boolean): CellReader {
  const formats = new Map<string, Format>();
  function formatIn({ z, w = '' }: CellObject): Format {
    // A built-in format that the file does not spell out shows only in the cell's text.
    const written = String(z ?? (/^\d+\/\d+\/\d+$/.test(w) ? 'm/d/yy' : ''));
    const format = formats.get(written) ?? formatOf(written);
    formats.set(written, format);
    return format;
  }
  function valueOf(cell?: CellObject): RawCell {
    if (!cell || cell.t === 'z' || cell.v === undefined) return null;
    if (cell.t === 'e') return '#N/A';
    if (cell.t === 'b') return cell.v ? 'TRUE' : 'FALSE';
    if (typeof cell.v !== 'number')
      return cell.v instanceof Date ? cell.v.toISOString() : String(cell.v).trim();
    const { isDate, codeLength } = formatIn(cell);
    if (codeLength && Number.isInteger(cell.v) && cell.v >= 0)
      return String(cell.v).padStart(codeLength, '0');
    if (!isDate) return cell.v;
    const days = serialToDays(cell.v, from1904);
    return Number.isNaN(days) ? '1900-02-29' : dateText(days);
  }
  return { valueOf, isPercent: (cell) => cell?.t === 'n' && formatIn(cell).isPercent };
}

function percentIn(value: RawCell): number {
  if (typeof value !== 'string' || !value.includes('%')) return NaN;
  const number = parseNumber(tidy(value), /,\d*\s*%/.test(value) ? 'comma' : 'point');
  return Number((number / 100).toPrecision(15));
}

/** A column's values. Beside percent cells, which store 0.3 for 30%, the text "30%" is 0.3 too. */
export function columnValues(
  name: string,
  cells: Row,
  { valueOf, isPercent }: CellReader,
): { values: RawCell[]; notices: Notice[] } {
  const values = cells.map(valueOf);
  const typed = values.find((value) => !Number.isNaN(percentIn(value)));
  if (typed === undefined || !cells.some(isPercent)) return { values, notices: [] };
  const message = `In ${name}, the text ${quoted(String(typed))} was read as ${percentIn(typed)}, like the column’s percent cells.`;
  return {
    values: values.map((value) => (Number.isNaN(percentIn(value)) ? value : percentIn(value))),
    notices: [{ code: 'percent', tone: 'info', message }],
  };
}
