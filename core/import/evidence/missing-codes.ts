import { doubtNotice } from '../../notice/doubt';
import type { Notice } from '../../notice/notice';
import { firstRowsText, listText, noticeRows } from '../../notice/phrases';
import { sharedCopy } from '../../runtime/shared';
import { dateText } from '../../table/cell-text';
import { withLevels } from '../../table/levels';
import { type FactorColumn, numberColumn, type NumberColumn } from '../../table/table';
import { type ColumnChoice, type Precedent, rereadFix } from '../settings';
import { DECISIVE, isFarLess } from './weigh';

/** −9, −99.9, −999.25, the −98 and −997 of surveys, −88 and −777, and 999. */
const CODE = /^-(9+(\.9+)?|999\.25|9+[678]|88+|77+|666+)$|^999+(\.9+)?$|^99$/;
/** What instruments and programs write for no value: the ends of their integers and floats, and netCDF's fill. */
const FILL = /^-(3276[78]|214748364[78])$|^-?(3\.4\d*e\+38|1\.79\d*e\+308|9\.969\d*e\+36|1e\+3\d)$/;
const isCode = (value: number): boolean => CODE.test(String(value)) || FILL.test(String(value));
/** A fill is this many times any true value. */
const LEAST_FILL_RATIO = 1e15;

/** The ends of databases' and spreadsheets' calendars. */
const NO_DATE = /^((0001|1753|1900)-01-01|1899-12-3[01]|(2999|4712|9999)-12-31)/;
const LEAST_GAP_DAYS = 30 * 365;

/** Among so many values, a lone negative one that is exactly −99 is a code however near it lies. */
const MANY_VALUES = 10;

/** The values that may be codes, at one end of a column, and the rest. */
interface Split {
  codes: number[];
  rows: number[];
  /** How many other values there are. */
  others: number;
  low: number;
  high: number;
}

function split(values: Float64Array, isTaken: (value: number) => boolean): Split {
  const codes = new Set<number>();
  const rows: number[] = [];
  let others = 0;
  let low = Infinity;
  let high = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    if (isTaken(value)) {
      codes.add(value);
      rows.push(row);
    } else {
      others++;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return { codes: [...codes].sort((a, b) => b - a), rows, others, low, high };
}

interface Verdict extends Split {
  isMissing: boolean;
  isOpen: boolean;
  why: string;
}

/** Far means that a stretch of the other values as wide as the gap holds several, where the gap holds none. */
function isFar(values: Float64Array, { codes, others, low }: Split): boolean {
  const end = 2 * low - codes[0];
  let near = 0;
  for (let row = 0; row < values.length && near < DECISIVE; row++)
    if (values[row] >= low && values[row] <= end) near++;
  return near >= Math.min(DECISIVE, others);
}

function lowCodes({ values, extent: { min } }: NumberColumn, wasSigned = false): Verdict | undefined {
  if (min >= 0 || !isCode(min)) return;
  const known = new Set<number>();
  // Once a negative value is no code, the column is signed and only the codes near its lowest count.
  let isSigned = wasSigned;
  for (let row = 0; row < values.length && !isSigned; row++) {
    if (!(values[row] < 0) || known.has(values[row])) continue;
    known.add(values[row]);
    isSigned = !isCode(values[row]);
  }
  const parts = split(values, (value) => (isSigned ? value === min : value < 0));
  const { codes, rows, others, low, high } = parts;
  if (!others) return;
  const gap = low - codes[0];
  const isShort = min > -10;
  const isRepeated = rows.length > codes.length;
  if (isSigned) {
    if (isShort || low < min / 2) return;
    // A true extreme is seldom met twice, or all nines to its last decimal.
    const isTelling = (isRepeated || !Number.isInteger(min)) && high - low <= gap;
    const isMissing = others > DECISIVE && (isTelling || isFarLess(DECISIVE * (high - low), gap));
    const why = 'It lies far below the other values, but the column can be negative';
    return { ...parts, isMissing, isOpen: true, why };
  }
  const isApart = isFar(values, parts);
  // A small code such as −9 is also an ordinary number, so it needs more evidence.
  const isSure = isShort
    ? isApart && (isRepeated || (others > DECISIVE && high - low <= gap))
    : isApart || isRepeated;
  if (isShort && !isApart && !isRepeated) return;
  const why = isSure
    ? 'The other values lie apart, and are never negative'
    : 'No other value is negative, so it may be a code for missing';
  return { ...parts, isMissing: isSure || (!isShort && others >= MANY_VALUES), isOpen: !isSure, why };
}

/** 999 can always be a true value, so only a fill is more than asked about. */
function highCode({ values, extent: { max } }: NumberColumn): Verdict | undefined {
  if (max < 0 || !isCode(max)) return;
  const parts = split(values, (value) => value === max);
  const size = Math.max(parts.high, -parts.low);
  if (parts.others <= DECISIVE || !isFarLess(size, max)) return;
  if (FILL.test(String(max)) && max > LEAST_FILL_RATIO * size)
    return { ...parts, isMissing: true, isOpen: false, why: 'Programs write that where they have no value' };
  const why = 'It lies far above the other values, so it may be a code for missing';
  return { ...parts, isMissing: false, isOpen: true, why };
}

function earlierCodes({ values }: NumberColumn, codes: readonly string[] = []): Verdict | undefined {
  if (!codes.length) return;
  const known = codes.map(Number);
  const parts = split(values, (value) => known.includes(value));
  const why = 'It meant that in the data read before';
  return parts.rows.length ? { ...parts, isMissing: true, isOpen: false, why } : undefined;
}

/** `before` are the codes that were read as missing already. */
function codeNotice(
  name: string,
  verdict: Omit<Verdict, 'others' | 'low' | 'high'>,
  before: readonly string[] = [],
  noun = 'a number',
  write: (code: number) => string = String,
): Notice {
  const { rows, isMissing, isOpen, why } = verdict;
  const codes = verdict.codes.map((code) => write(code));
  const listed = listText(codes);
  const done = isMissing ? 'read as missing' : 'kept as a number';
  return doubtNotice({
    code: 'missing-code',
    chosen: `In ${name}, ${listed} ${codes.length === 1 ? 'was' : 'were'} ${done}, in ${firstRowsText(rows, 5)}`,
    why,
    other: rereadFix(`Read ${listed} as ${isMissing ? noun : 'missing'}`, {
      columns: [{ name, missing: isMissing ? [] : [...before, ...codes] }],
    }),
    isOpen,
    column: name,
    rows: noticeRows(rows),
  });
}

/** A code that was read as missing, with the rows that held it. */
export interface FoundCode {
  column: string;
  code: string;
  ids: Uint32Array;
}

function withoutRows({ name, values, kind }: NumberColumn, rows: readonly number[]): NumberColumn {
  const cleared = sharedCopy(values);
  for (const row of rows) cleared[row] = NaN;
  return numberColumn(name, cleared, kind);
}

/** The column without the values, such as −999, that it shows to be codes for missing. */
export function withoutMissingCodes(
  column: NumberColumn,
  precedent: Precedent = {},
): { column: NumberColumn; notices: Notice[]; found?: FoundCode[] } {
  const { name } = column;
  const own = lowCodes(column, precedent.isSigned);
  const verdict = own?.isMissing ? own : (earlierCodes(column, precedent.missing) ?? own ?? highCode(column));
  if (!verdict) return { column, notices: [] };
  const notices = [codeNotice(name, verdict)];
  if (!verdict.isMissing) return { column, notices };
  const cleared = withoutRows(column, verdict.rows);
  const high = highCode(cleared);
  if (high)
    notices.push(codeNotice(name, { ...high, isMissing: false, isOpen: true }, verdict.codes.map(String)));
  const found = verdict.codes.map((code) => ({
    column: name,
    code: String(code),
    ids: Uint32Array.from(verdict.rows).filter((row) => column.values[row] === code),
  }));
  return { column: cleared, notices, found };
}

/** A column of dates without those, such as 9999-12-31, that stand for none. */
export function withoutNoDates(column: NumberColumn): { column: NumberColumn; notices: Notice[] } {
  const { name, values, extent } = column;
  const ends = [extent.min, extent.max].filter((end) => Number.isFinite(end) && NO_DATE.test(dateText(end)));
  if (!ends.length) return { column, notices: [] };
  const { low, high, others } = split(values, (value) => ends.includes(value));
  const standsApart = (end: number): boolean => {
    const gap = Math.max(low - end, end - high);
    const isRepeated = values.indexOf(end) < values.lastIndexOf(end);
    // A series of years, however far apart, is all New Year's Days.
    const isInSeries = [end, low, high].every((date) => dateText(date).endsWith('-01-01'));
    return gap > LEAST_GAP_DAYS && (isRepeated || gap > high - low) && !isInSeries;
  };
  const apart = others > DECISIVE ? ends.filter(standsApart) : [];
  if (!apart.length) return { column, notices: [] };
  const parts = split(values, (value) => apart.includes(value));
  const why = 'Programs write that where they have no date, and the others lie far from it';
  const verdict = { ...parts, isMissing: true, isOpen: false, why };
  return {
    column: withoutRows(column, parts.rows),
    notices: [codeNotice(name, verdict, [], 'a date', dateText)],
  };
}

/** A column of words without its levels such as −99. Numbers sort first among levels. */
export function withoutCodeLevels(
  column: FactorColumn,
  { missing }: ColumnChoice,
): { column: FactorColumn; notices: Notice[] } {
  const { name, levels } = column;
  const count = levels.findIndex((level) => !(Number(level) < -10 && isCode(Number(level))));
  if (missing || count < 1 || !Number.isNaN(Number(levels[count]))) return { column, notices: [] };
  const rows: number[] = [];
  column.codes.forEach((code, row) => code >= 0 && code < count && rows.push(row));
  const codes = levels.slice(0, count).map(Number);
  const why = 'The other cells are words';
  return {
    column: withLevels(column, levels.slice(count)),
    notices: [codeNotice(name, { codes, rows, isMissing: true, isOpen: false, why }, [], 'a level')],
  };
}

/** For a file that declares its missing values: any other code is only asked about. */
export function undeclaredCodeNotices(column: NumberColumn, precedent: Precedent = {}): Notice[] {
  const verdict =
    earlierCodes(column, precedent.missing) ?? lowCodes(column, precedent.isSigned) ?? highCode(column);
  const why = 'It looks like a code for missing, but the file does not declare it as one';
  return verdict ? [codeNotice(column.name, { ...verdict, isMissing: false, isOpen: true, why })] : [];
}
