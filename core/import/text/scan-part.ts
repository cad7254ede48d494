import { defineTask } from '../../runtime/host';
import { extentOf } from '../../table/table';
import type { Decimal, Delimiter } from '../settings';
import { Dictionary } from './dictionary';
import { CR, decodeFields, FieldFinder, LF } from './fields';
import { readPlainNumber } from './plain-number';
import { StrayQuotes } from './stray-quotes';

interface Pieces {
  bytes: Uint8Array;
  /** Part k is from `cuts[k]` to `cuts[k + 1]`. Each cut follows a line end. */
  cuts: number[];
}

export interface ScanInput extends Pieces {
  isLast: boolean;
  delimiter: Delimiter;
  decimal: Decimal;
  /** How many fields a record should have. */
  width: number;
  /** For each of those. Without it, no quote is taken for stray. */
  holdsAmounts?: boolean[];
  /** The last column is mostly empty, so that a shifted record ends with an empty field too many. */
  endsEmpty?: boolean;
  /** Where each column goes: as numbers, as dictionary entries, or nowhere. */
  numbers: (Float64Array | null)[];
  codes: (Int32Array | null)[];
  /** The first row that each part may write to. */
  offsets: number[];
}

/** Records with too few fields, too many, or a stray quote. */
export type FlawedRows = Record<'short' | 'long' | 'misquoted', number[]>;

/** Rows count from the part's first. */
export interface ScannedPart {
  rowCount: number;
  /** Where the first record that it did not read begins. */
  end: number;
  /** The dictionary's texts, each ended by a zero character, with their columns and hashes. */
  texts: string;
  owners: Int32Array;
  hashes: Int32Array;
  /** Row and entry of each text in a column of numbers. */
  strays: Int32Array;
  /** Missing, least and greatest, for each column. */
  extents: Float64Array;
  flawed: FlawedRows;
  /** The most fields in a record, not counting empty ones at its end. */
  widest: number;
}

/** The lines of each part: no fewer than its records. */
export const countLines = defineTask('countLines', ({ bytes, cuts }: Pieces, part): number => {
  const [start, end] = [cuts[part], cuts[part + 1]];
  const words = new Int32Array(bytes.buffer);
  let count = 0;
  for (let word = start >> 2, last = (end + 3) >> 2; word < last; word++) {
    // Passes over four bytes at once unless one is below 14.
    if (((words[word] - 0x0e0e0e0e) & ~words[word] & 0x80808080) === 0) continue;
    for (let at = Math.max(start, 4 * word), stop = Math.min(end, 4 * word + 4); at < stop; at++)
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) count++;
  }
  return count;
});

class PartScanner {
  readonly finder: FieldFinder;
  readonly dictionary: Dictionary;
  readonly strays: number[] = [];
  /** Of the latest record: its fields, and those up to its last that is not empty. */
  fields = 0;
  filled = 0;
  isMisquoted = false;
  private readonly strayQuotes?: StrayQuotes;

  constructor(
    private readonly input: ScanInput,
    private readonly firstRow: number,
  ) {
    this.finder = new FieldFinder(input.bytes, input.delimiter);
    this.dictionary = new Dictionary(input.bytes);
    if (input.holdsAmounts)
      this.strayQuotes = new StrayQuotes(input.bytes, input.delimiter, input.holdsAmounts);
  }

  /** Reads one record into `row`, and returns where the next begins. */
  record(start: number, row: number): number {
    const { bytes, numbers, decimal } = this.input;
    const { finder } = this;
    const { stops } = finder;
    const mark = decimal === 'comma' ? 44 : 46;
    let column = 0;
    let filled = 0;
    let at = start;
    this.isMisquoted = false;
    for (; at >= 0; column++) {
      const values = column < numbers.length ? numbers[column] : null;
      let stop = values === null || stops[mark] === 1 ? -1 : readPlainNumber(bytes, at, mark, values, row);
      if (stop >= 0 && stops[bytes[stop]] === 1) filled = column + 1;
      else {
        stop = finder.next(at);
        if (finder.isQuoted && finder.spansLines) stop = this.checkQuotes(at, stop, column);
        if (finder.end > finder.start) filled = column + 1;
        if (column < numbers.length) this.store(column, row, mark);
      }
      at = finder.advance(stop);
    }
    this.fields = column;
    this.filled = filled;
    finder.start = finder.end;
    if (filled > 0) for (; column < numbers.length; column++) this.store(column, row, mark);
    return -1 - at;
  }

  /** Finds a field of several lines again, within its first line, if its quotes are stray. */
  private checkQuotes(start: number, stop: number, column: number): number {
    const { finder } = this;
    if (!this.strayQuotes?.swallowRows(start, stop - 1, column)) return stop;
    this.isMisquoted = true;
    finder.joinsLines = false;
    const nearer = finder.next(start);
    finder.joinsLines = true;
    return nearer;
  }

  /** Stores the finder's field: one that is quoted, padded, empty or text. */
  private store(column: number, row: number, mark: number): void {
    const { finder, dictionary, input } = this;
    const codes = input.codes[column];
    const values = input.numbers[column];
    if (codes !== null) codes[row] = dictionary.entryOf(column, finder);
    if (values === null) return;
    const isEmpty = finder.start === finder.end;
    if (!isEmpty && readPlainNumber(input.bytes, finder.start, mark, values, row) === finder.end) return;
    values[row] = NaN;
    if (!isEmpty) this.strays.push(row - this.firstRow, dictionary.entryOf(column, finder));
  }
}

/** Reads the records that begin in a part, leaving out empty ones. */
export function scanPart(input: ScanInput, part: number): ScannedPart {
  const { bytes, cuts, numbers, width } = input;
  const firstRow = input.offsets[part];
  const scanner = new PartScanner(input, firstRow);
  const { finder, dictionary, strays } = scanner;
  const flawed: FlawedRows = { short: [], long: [], misquoted: [] };
  let row = firstRow;
  let widest = 0;
  let at = cuts[part];
  for (const end = cuts[part + 1]; at < end;) {
    const strayCount = strays.length;
    const next = scanner.record(at, row);
    if (finder.ranOut && !input.isLast) {
      strays.length = strayCount;
      break;
    }
    at = next;
    if (scanner.filled === 0) continue;
    if (scanner.fields < width) flawed.short.push(row - firstRow);
    const isPushed = scanner.fields > width && scanner.filled === width && input.endsEmpty;
    if (scanner.filled > width || isPushed) flawed.long.push(row - firstRow);
    if (scanner.isMisquoted) flawed.misquoted.push(row - firstRow);
    widest = Math.max(widest, scanner.filled);
    row++;
  }
  const extents = new Float64Array(3 * numbers.length);
  numbers.forEach((values, column) => {
    if (!values) return;
    const { missing, min, max } = extentOf(values.subarray(firstRow, row));
    extents.set([missing, min, max], 3 * column);
  });
  return {
    rowCount: row - firstRow,
    end: at,
    texts: decodeFields(bytes, dictionary.spans),
    owners: new Int32Array(dictionary.columns),
    hashes: dictionary.chains.hashes.slice(0, dictionary.chains.count),
    strays: new Int32Array(strays),
    extents,
    flawed,
    widest,
  };
}

export const scanParts = defineTask('scanParts', scanPart);
