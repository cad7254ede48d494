import { countsOf } from '../numeric/sums';
import { sharedCodes, sharedFloats } from '../runtime/shared';
import { type Column, type Extent, extentOf } from '../table/table';
import { DistinctTexts } from './distinct-texts';

/** A column as any format delivers it, before it is decided what its texts mean. */
export interface Cells {
  /** Distinct texts. */
  texts: readonly string[];
  /** Positions in `texts`: one for each row, or for each of `plain.rows`. */
  codes: Int32Array;
  /** Cells that are numbers beyond doubt. `values` is NaN in empty cells and in `rows`, which hold text. */
  plain?: { values: Float64Array; extent: Extent; rows: Uint32Array; areDates?: boolean };
}

export type RawCell = string | number | null | undefined;

export function cellsFrom(count: number, cellAt: (row: number) => RawCell): Cells {
  const values = sharedFloats(count).fill(NaN);
  const distinct = new DistinctTexts();
  let rows = new Uint32Array();
  let codes = new Int32Array();
  let textCount = 0;
  for (let row = 0; row < count; row++) {
    const cell = cellAt(row) ?? '';
    if (typeof cell === 'number' && Math.abs(cell) !== Infinity) values[row] = cell;
    else if (cell !== '') {
      if (!textCount) [rows, codes] = [new Uint32Array(count - row), new Int32Array(count - row)];
      rows[textCount] = row;
      codes[textCount++] = distinct.codeOf(String(cell));
    }
  }
  if (textCount < rows.length) [rows, codes] = [rows.slice(0, textCount), codes.slice(0, textCount)];
  return { texts: distinct.texts, codes, plain: { values, extent: extentOf(values), rows } };
}

/** A finished column, to be read again as another kind. */
export function cellsOf(column: Column): Cells {
  if (column.kind === 'categorical')
    return { texts: ['', ...column.levels], codes: column.codes.map((code) => code + 1) };
  const plain = {
    values: column.values,
    extent: column.extent,
    rows: new Uint32Array(),
    areDates: column.kind === 'date',
  };
  return { texts: [], codes: new Int32Array(), plain };
}

export const plainCount = ({ plain }: Cells): number =>
  plain ? plain.values.length - plain.extent.missing : 0;

export function rowsWithText({ codes, plain }: Cells, isWanted: (code: number) => boolean): number[] {
  const rows: number[] = [];
  for (let i = 0; i < codes.length; i++) if (isWanted(codes[i])) rows.push(plain ? plain.rows[i] : i);
  return rows;
}

/** Quick only near the last row. */
export function cellTextAt({ texts, codes, plain }: Cells, row: number): string {
  if (!plain) return texts[codes[row]];
  if (!Number.isNaN(plain.values[row])) return String(plain.values[row]);
  const last = plain.rows.findLastIndex((other) => other <= row);
  return plain.rows[last] === row ? texts[codes[last]] : '';
}

export function withRowsBlank({ texts, codes, plain }: Cells, blank: readonly number[]): Cells {
  if (!plain) {
    const cleared = codes.slice();
    for (const row of blank) cleared[row] = texts.length;
    return { texts: [...texts, ''], codes: cleared };
  }
  const values = sharedFloats(plain.values.length);
  values.set(plain.values);
  const isBlank = new Uint8Array(values.length);
  for (const row of blank) {
    values[row] = NaN;
    isBlank[row] = 1;
  }
  const rows = plain.rows.filter((row) => !isBlank[row]);
  return {
    texts,
    codes: codes.filter((_, i) => !isBlank[plain.rows[i]]),
    plain: { ...plain, values, rows, extent: extentOf(values) },
  };
}

/** `dropped` must be in order. */
export function withoutRows({ texts, codes, plain }: Cells, dropped: readonly number[]): Cells {
  let count = 0;
  const places = new Int32Array((plain?.values ?? codes).length).map((_, row) => {
    if (dropped[count] !== row) return row - count;
    count++;
    return -1;
  });
  if (!plain) return { texts, codes: codes.filter((_, row) => places[row] >= 0) };
  const values = sharedFloats(places.length - count);
  values.set(plain.values.filter((_, row) => places[row] >= 0));
  const rows = plain.rows.filter((row) => places[row] >= 0).map((row) => places[row]);
  return {
    texts,
    codes: codes.filter((_, i) => places[plain.rows[i]] >= 0),
    plain: { ...plain, values, rows, extent: extentOf(values) },
  };
}

export function firstCells({ texts, codes, plain }: Cells, count: number): Cells {
  if (!plain) return { texts, codes: codes.subarray(0, count) };
  const values = plain.values.subarray(0, count);
  const rows = plain.rows.filter((row) => row < count);
  return {
    texts,
    codes: codes.subarray(0, rows.length),
    plain: { ...plain, values, rows, extent: extentOf(values) },
  };
}

/** Every cell as text, with plain numbers written by `write`. */
export function spelledOut(cells: Cells, write: (value: number) => string): Cells {
  const { plain } = cells;
  if (!plain) return cells;
  const texts = [...cells.texts, ''];
  const codes = sharedCodes(plain.values.length).fill(texts.length - 1);
  const codeOf = new Map<number, number>();
  plain.values.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    if (!codeOf.has(value)) codeOf.set(value, texts.push(write(value)) - 1);
    codes[row] = codeOf.get(value) ?? 0;
  });
  plain.rows.forEach((row, i) => (codes[row] = cells.codes[i]));
  return { texts, codes };
}

export function recode(codes: Int32Array, recoded: Int32Array, target = codes): void {
  for (let row = 0; row < codes.length; row++) target[row] = recoded[codes[row]];
}

/** Texts from all over a column. Steps of the golden ratio fall in with no pattern of rows. */
export function sampleOf({ texts, codes }: Cells, count: number): Cells {
  const golden = (Math.sqrt(5) - 1) / 2;
  const picked = Array.from(
    { length: count },
    (_, k) => codes[Math.floor(((k * golden) % 1) * codes.length)],
  );
  return { texts: picked.map((code) => texts[code]), codes: Int32Array.from(picked.keys()) };
}

/** How many cells hold each text. */
export const textCounts = ({ texts, codes }: Cells): Uint32Array => countsOf(codes, texts.length);
