import type { Column } from '../table/table';

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

function mix(state: number, word: number, multiplier: number): number {
  const product = Math.imul(state ^ word, multiplier);
  return product ^ (product >>> 15);
}

/** Cells as numbers that are equal where the cells are. Levels are numbered by their place in `like`. */
export function comparableCells(column: Column, like: Column): (row: number) => number {
  if (column.kind !== 'categorical') return (row) => column.values[row];
  const places = new Map(like.kind === 'categorical' ? like.levels.map((level, code) => [level, code]) : []);
  const codes = column.levels.map((level) => places.get(level) ?? -1);
  return (row) => (column.codes[row] < 0 ? NaN : codes[column.codes[row]]);
}

/** A 53-bit hash of each row's cells. */
export function rowKeys(columns: readonly ((row: number) => number)[], rowCount: number): Float64Array {
  const high = new Int32Array(rowCount).fill(1);
  const low = new Int32Array(rowCount).fill(2);
  for (const cell of columns)
    for (let row = 0; row < rowCount; row++) {
      const value = cell(row);
      // Missing values and zeros each have more than one pattern of bits.
      number[0] = value === value ? value + 0 : Infinity;
      high[row] = mix(mix(high[row], words[0], 0x85ebca6b), words[1], 0xc2b2ae35);
      low[row] = mix(mix(low[row], words[1], 0x9e3779b1), words[0], 0x27d4eb2f);
    }
  return new Float64Array(rowCount).map((_, row) => (high[row] >>> 11) * 2 ** 32 + (low[row] >>> 0));
}
