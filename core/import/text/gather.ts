import { sharedCodes, sharedFloats } from '../../runtime/shared';
import type { Extent } from '../../table/table';
import { type Cells, recode } from '../cells';
import { DistinctTexts } from '../distinct-texts';
import type { FlawedRows, ScannedPart } from './scan-part';

/** A column of `numbers` lists its other cells apart. Either way of reading a column gives the same table. */
export type Mode = 'numbers' | 'texts' | 'skip';

interface Growing {
  extent: Extent;
  distinct: DistinctTexts;
  /** Row and code of each text among the numbers, in the first `strayCount` pairs. */
  strays: Int32Array;
  strayCount: number;
}

/** Joins scanned parts, in order, into whole columns. */
export class Gatherer {
  rowCount = 0;
  widest = 0;
  readonly flawed: FlawedRows = { short: [], long: [], misquoted: [] };
  readonly numbers: (Float64Array | null)[];
  readonly codes: (Int32Array | null)[];
  private capacity = 0;
  /** Parts whose rows are in place, with the first of those, but whose texts are still numbered their own way. */
  private readonly waiting: [ScannedPart, number][] = [];
  private readonly growing: Growing[];

  constructor(modes: readonly Mode[]) {
    this.numbers = modes.map((mode) => (mode === 'numbers' ? sharedFloats(0) : null));
    this.codes = modes.map((mode) => (mode === 'texts' ? sharedCodes(0) : null));
    this.growing = modes.map(() => ({
      extent: { missing: 0, min: Infinity, max: -Infinity },
      distinct: new DistinctTexts(),
      strays: new Int32Array(2),
      strayCount: 0,
    }));
  }

  /** Room that is never written to takes no memory, so `expected` can be generous. */
  reserve(needed: number, expected: number): void {
    if (needed <= this.capacity) return;
    this.capacity = Math.max(needed, expected);
    const grow = <Values extends Float64Array | Int32Array>(
      arrays: (Values | null)[],
      create: (length: number) => Values,
    ): void =>
      arrays.forEach((old, column) => {
        if (old) (arrays[column] = create(this.capacity)).set(old.subarray(0, this.rowCount));
      });
    grow(this.numbers, sharedFloats);
    grow(this.codes, sharedCodes);
  }

  /** `offset` is the row where the part was written, which is past its place if lines before it held no record. */
  add(part: ScannedPart, offset: number): void {
    const { rowCount: first, growing } = this;
    const { extents, rowCount } = part;
    this.waiting.push([part, first]);
    this.codes.forEach((codes, column) => {
      if (offset > first) (codes ?? this.numbers[column])?.copyWithin(first, offset, offset + rowCount);
      const { extent } = growing[column];
      extent.missing += extents[3 * column];
      extent.min = Math.min(extent.min, extents[3 * column + 1]);
      extent.max = Math.max(extent.max, extents[3 * column + 2]);
    });
    for (const flaw of ['short', 'long', 'misquoted'] as const)
      for (const row of part.flawed[flaw]) this.flawed[flaw].push(first + row);
    this.widest = Math.max(this.widest, part.widest);
    this.rowCount += rowCount;
  }

  /** It touches no row after those added, so other threads can scan on meanwhile. */
  gatherTexts(): void {
    const { growing } = this;
    for (const [part, first] of this.waiting.splice(0)) {
      const { owners, strays, rowCount } = part;
      const recoded = codesFor(growing, part);
      for (const codes of this.codes) if (codes) recode(codes.subarray(first, first + rowCount), recoded);
      for (let i = 0; i < strays.length; i += 2)
        addStray(growing[owners[strays[i + 1]]], first + strays[i], recoded[strays[i + 1]]);
    }
  }

  cells(column: number): Cells {
    this.gatherTexts();
    const { extent, distinct, strays, strayCount } = this.growing[column];
    const { texts } = distinct;
    const values = this.numbers[column]?.subarray(0, this.rowCount);
    if (!values) return { texts, codes: this.codes[column]?.subarray(0, this.rowCount) ?? sharedCodes(0) };
    const rows = new Uint32Array(strayCount).map((_, i) => strays[2 * i]);
    return {
      texts,
      codes: new Int32Array(strayCount).map((_, i) => strays[2 * i + 1]),
      plain: { values, extent, rows },
    };
  }
}

function addStray(column: Growing, row: number, code: number): void {
  const { strays } = column;
  const at = 2 * column.strayCount++;
  if (at === strays.length) (column.strays = new Int32Array(2 * at)).set(strays);
  column.strays[at] = row;
  column.strays[at + 1] = code;
}

function codesFor(growing: readonly Growing[], { texts: joined, owners, hashes }: ScannedPart): Int32Array {
  const texts = joined.split('\0');
  const codes = new Int32Array(owners.length);
  for (let entry = 0; entry < codes.length; entry++)
    codes[entry] = growing[owners[entry]].distinct.codeOf(texts[entry], hashes[entry]);
  return codes;
}
