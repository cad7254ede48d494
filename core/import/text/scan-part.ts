import { defineTask } from '../../runtime/host';
import { extentOf } from '../../table/table';
import type { Decimal, Delimiter } from '../settings';
import type { SharedSource } from '../source';
import { Dictionary } from './dictionary';
import { decodeFields, FieldFinder, SEPARATORS } from './fields';
import { lastLineEnd, loadBytes } from './lines';
import { readPlainNumber } from './plain-number';
import { StrayQuotes } from './stray-quotes';

export interface ScanInput {
  source: SharedSource;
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
}

/** Whole lines of the file. */
export interface Part {
  start: number;
  end: number;
  /** Where the records that begin in it are written. */
  firstRow: number;
  /** How far past `end` the last of them is followed. */
  reach: number;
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

class PartScanner {
  readonly finder: FieldFinder;
  readonly dictionary: Dictionary;
  readonly strays: number[] = [];
  readonly flawed: FlawedRows = { short: [], long: [], misquoted: [] };
  rowCount = 0;
  widest = 0;
  private isMisquoted = false;
  private readonly strayQuotes?: StrayQuotes;
  private readonly words: DataView;
  private readonly mark: number;
  private readonly separator: number;
  /** Where `plainFields` may write, ending in null. */
  private readonly runs: (Float64Array | null)[];
  private column = 0;
  /** In one shape, as V8 would otherwise compile the scanner again for each caller's. */
  private readonly input: Pick<ScanInput, 'numbers' | 'codes' | 'width' | 'endsEmpty'>;

  constructor(
    input: ScanInput,
    private readonly bytes: Uint8Array,
    private readonly firstRow: number,
    private readonly endsFile: boolean,
  ) {
    const { numbers, codes, width, endsEmpty = false } = input;
    this.input = { numbers: Array.from(numbers), codes: Array.from(codes), width, endsEmpty };
    this.finder = new FieldFinder(bytes, input.delimiter);
    this.dictionary = new Dictionary(bytes);
    this.words = new DataView(bytes.buffer);
    this.mark = input.decimal === 'comma' ? 44 : 46;
    const separators = SEPARATORS[input.delimiter];
    this.separator = separators.charCodeAt(0) | 0;
    this.runs =
      separators.length === 1 && this.separator !== this.mark ? [...numbers.slice(0, -1), null] : [];
    if (input.holdsAmounts) this.strayQuotes = new StrayQuotes(bytes, input.delimiter, input.holdsAmounts);
  }

  /** Reads the records that begin before `end`, and returns where it stopped. */
  records(end: number): number {
    let at = 0;
    for (let next; at < end && (next = this.record(at)) >= 0;) at = next;
    return at;
  }

  /**
   * Reads plain numbers into their columns, from `this.column` on, for as long as a separator follows each.
   * Returns where the next field begins. Most fields of a large file pass through here, so it is kept small.
   */
  private plainFields(start: number, row: number): number {
    const { bytes, words, mark, separator, runs } = this;
    let { column } = this;
    let at = start;
    for (let values; (values = runs[column]) !== null; column++) {
      const stop = readPlainNumber(bytes, words, at, mark, values, row);
      if (stop < 0 || bytes[stop] !== separator) break;
      at = (stop + 1) | 0;
    }
    this.column = column;
    return at;
  }

  /** Returns where the next record begins, or −1 if this one may run on past the bytes. */
  private record(start: number): number {
    const { numbers, width } = this.input;
    const row = this.firstRow + this.rowCount;
    const strayCount = this.strays.length;
    const { bytes, words, finder, mark, runs } = this;
    const { stops } = finder;
    const isMarkFree = stops[mark] === 0;
    let column = 0;
    let filled = 0;
    let at = start;
    this.isMisquoted = false;
    for (; at >= 0; column++) {
      if (column < runs.length && runs[column] !== null) {
        this.column = column;
        at = this.plainFields(at, row);
        if (this.column > column) filled = column = this.column;
      }
      const values = column < numbers.length ? numbers[column] : null;
      let stop = values !== null && isMarkFree ? readPlainNumber(bytes, words, at, mark, values, row) : -1;
      if (stop >= 0 && stops[bytes[stop]] === 1) filled = column + 1;
      else {
        stop = finder.next(at);
        if (finder.isQuoted && finder.spansLines) stop = this.checkQuotes(at, stop, column);
        if (finder.end > finder.start) filled = column + 1;
        if (column < numbers.length) this.store(column, row);
      }
      at = finder.advance(stop);
    }
    if (finder.ranOut && !this.endsFile) {
      this.strays.length = strayCount;
      return -1;
    }
    if (filled === 0) return -1 - at;
    if (column !== width || this.isMisquoted) this.noteFlaws(column, filled);
    finder.start = finder.end;
    for (; column < numbers.length; column++) this.store(column, row);
    this.widest = Math.max(this.widest, filled);
    this.rowCount++;
    return -1 - at;
  }

  /** `filled` counts the record's fields up to its last that is not empty. */
  private noteFlaws(fields: number, filled: number): void {
    const { flawed, rowCount } = this;
    const { width, endsEmpty } = this.input;
    if (fields < width) flawed.short.push(rowCount);
    if (filled > width || (fields > width && filled === width && endsEmpty)) flawed.long.push(rowCount);
    if (this.isMisquoted) flawed.misquoted.push(rowCount);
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
  private store(column: number, row: number): void {
    const { bytes, words, mark, finder, dictionary, input } = this;
    const codes = input.codes[column];
    const values = input.numbers[column];
    if (codes !== null) codes[row] = dictionary.entryOf(column, finder);
    if (values === null) return;
    const isEmpty = finder.start === finder.end;
    if (!isEmpty && readPlainNumber(bytes, words, finder.start, mark, values, row) === finder.end) return;
    values[row] = NaN;
    if (!isEmpty) this.strays.push(row - this.firstRow, dictionary.entryOf(column, finder));
  }
}

/** Reads the records that begin in a part, leaving out empty ones. It stops at one whose quotes run out of reach. */
export function scanPart(input: ScanInput, { start, end, firstRow, reach }: Part): ScannedPart {
  const { source, numbers } = input;
  const endsFile = end + reach >= source.size;
  const loaded = loadBytes(source, start, end + reach);
  const bytes = endsFile ? loaded : loaded.subarray(0, lastLineEnd(loaded, loaded.length - 1));
  const scanner = new PartScanner(input, bytes, firstRow, endsFile);
  const stop = scanner.records(Math.min(end - start, bytes.length));
  const { dictionary, strays, flawed, rowCount, widest } = scanner;
  const extents = new Float64Array(3 * numbers.length);
  numbers.forEach((values, column) => {
    if (!values) return;
    const { missing, min, max } = extentOf(values.subarray(firstRow, firstRow + rowCount));
    extents.set([missing, min, max], 3 * column);
  });
  const { count, hashes } = dictionary.slots;
  return {
    rowCount,
    end: start + stop,
    texts: decodeFields(bytes, dictionary.spans.subarray(0, 3 * count)),
    owners: dictionary.columns.slice(0, count),
    hashes: hashes.slice(0, count),
    strays: new Int32Array(strays),
    extents,
    flawed,
    widest,
  };
}

export const scanParts = defineTask('scanParts', (input: ScanInput & { parts: Part[] }, part) =>
  scanPart(input, input.parts[part]),
);
