import { perDepth } from '../runtime/interruption';
import { packedLength } from './symmetric';
import bytes from './triangular.as.ts?bytes';

interface Instance {
  memory: WebAssembly.Memory;
  addScaled(target: number, values: number, multiple: number, count: number): void;
  solveLower(factor: number, values: number, size: number): void;
  solveUpper(factor: number, values: number, size: number): void;
}

/** A symmetric matrix, and the Cholesky factor L of a part of it that gains and loses rows. All in plain doubles. */
export interface Triangular {
  /** How many rows L has. */
  size: number;
  /** L, packed. */
  rows: Float64Array;
  /** Room for the matrix, column after column, and for the one vector that the kernels work on. */
  columns: Float64Array;
  vector: Float64Array;
  kernels: Instance;
}

const PAGE_BYTES = 65_536;
const load = perDepth(
  () => new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Instance,
);

/** For a matrix of `count` columns. Nothing is zeroed, and a thread has one: opening the next ends the last. */
export function openTriangular(count: number): Triangular {
  const loaded = load();
  const { memory } = loaded;
  const lacking = 8 * (count + count * count + packedLength(count)) - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
  return {
    size: 0,
    vector: new Float64Array(memory.buffer, 0, count),
    columns: new Float64Array(memory.buffer, 8 * count, count * count),
    rows: new Float64Array(memory.buffer, 8 * count * (count + 1), packedLength(count)),
    kernels: loaded,
  };
}

/** vector += multiple × column j. */
export function addColumn({ kernels, columns, vector }: Triangular, j: number, multiple: number): void {
  kernels.addScaled(0, columns.byteOffset + 8 * j * vector.length, multiple, vector.length);
}

/** (LL′)⁻¹ values, in place. */
export function solveWith({ kernels, rows, vector, size }: Triangular, values: Float64Array): void {
  vector.set(values);
  kernels.solveLower(rows.byteOffset, 0, size);
  kernels.solveUpper(rows.byteOffset, 0, size);
  for (let i = 0; i < size; i++) values[i] = vector[i];
}

const LEAST_SHARE = 1e-13;

/**
 * Writes L's next row, from the matrix's entries in `vector` and its `diagonal`. It counts once `size` is raised.
 * Returns the share of the diagonal that the earlier rows leave.
 */
export function writeNextRow({ kernels, rows, vector, size }: Triangular, diagonal: number): number {
  kernels.solveLower(rows.byteOffset, 0, size);
  const start = packedLength(size);
  let rest = diagonal;
  for (let k = 0; k < size; k++) {
    rows[start + k] = vector[k];
    rest -= vector[k] * vector[k];
  }
  rows[start + size] = Math.sqrt(Math.max(rest, LEAST_SHARE * diagonal));
  return rest / diagonal;
}

/** Takes out a row and its column. Givens rotations make the later rows triangular again. */
export function removeRow(factor: Triangular, place: number): void {
  const { rows } = factor;
  const size = --factor.size;
  const cosines = new Float64Array(size);
  const sines = new Float64Array(size);
  for (let i = place; i < size; i++) {
    const to = packedLength(i) | 0;
    const from = to + i + 1;
    rows.copyWithin(to, from, from + place);
    let carried = rows[from + place];
    for (let j = place; j < i; j++) {
      const next = rows[from + j + 1];
      rows[to + j] = cosines[j] * carried + sines[j] * next;
      carried = cosines[j] * next - sines[j] * carried;
    }
    const last = rows[from + i + 1];
    rows[to + i] = Math.sqrt(carried * carried + last * last);
    cosines[i] = carried / rows[to + i];
    sines[i] = last / rows[to + i];
  }
}
