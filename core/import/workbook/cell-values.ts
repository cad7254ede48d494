import { SSF } from '@e965/xlsx';
import { dateText } from '../../table/cell-text';
import type { RawCell } from '../cells';
import { serialToDays } from '../spelling/dates';
import { BOOLEAN, CODE, DATE, ERROR, type Grid, NUMBER, PERCENT, TEXT, TYPE } from './grid';

const { is_date: isDateFormat } = SSF as { is_date: (format: string) => boolean };

/** The type of a number that has this format. */
export function numberType(format: string): number {
  if (/^0{3,}$/.test(format)) return Math.min(CODE + format.length, TYPE);
  const symbols = format.replace(/\[.*?\]|".*?"|\\./g, '');
  // A format with no day or year shows a time of day or a duration, which stays a number of days.
  if (isDateFormat(format) && /[dy]|mmm|^g+e/i.test(symbols)) return DATE;
  return symbols.includes('%') ? PERCENT : NUMBER;
}

export type CellReader = (r: number, c: number) => RawCell;

export function cellReader(grid: Grid, from1904 = false): CellReader {
  const wholeDays = new Map<number, string>();
  function dateOf(serial: number): string {
    const days = serialToDays(serial, from1904);
    const text = Number.isNaN(days) ? '1900-02-29' : dateText(days);
    if (Number.isInteger(serial)) wholeDays.set(serial, text);
    return text;
  }
  return (r, c) => {
    const type = grid.tagAt(r, c) & TYPE;
    const value = grid.valueAt(r, c);
    if (type === NUMBER || type === PERCENT) return value;
    if (type === TEXT) return grid.texts[value].trim();
    if (type === DATE) return wholeDays.get(value) ?? dateOf(value);
    if (type === ERROR) return '#N/A';
    if (type === BOOLEAN) return value ? 'TRUE' : 'FALSE';
    if (type < CODE) return null;
    return Number.isInteger(value) && value >= 0 ? String(value).padStart(type - CODE, '0') : value;
  };
}
