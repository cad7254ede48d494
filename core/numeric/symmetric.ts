import { checkpoint } from '../runtime/host';
import { addLoosely, copyInto, copyOf, store, Wide, type WideArray, wideArray } from './double-double';
import { type Kernels, openWorkspace, type Region } from './workspace';

/** Symmetric matrices are stored as their lower triangle, row after row. */
export const packedLength = (size: number): number => (size * (size + 1)) / 2;

export const packedIndex = (a: number, b: number): number =>
  a >= b ? packedLength(a) + b : packedLength(b) + a;

/** A function that gives the dot product of `count` entries of two regions, from their entries i and j. */
export function dotProducts(
  kernels: Kernels,
  total: Region,
): (a: Region, i: number, b: Region, j: number, count: number) => Wide {
  const result = new Wide();
  return (a, i, b, j, count) => {
    total.hi[0] = total.lo[0] = 0;
    kernels.dot(total.address, a.address + 8 * i, b.address + 8 * j, count);
    return result.set(total.hi[0], total.lo[0]);
  };
}

export function unpacked(matrix: WideArray, size: number): WideArray {
  const square = wideArray(size * size);
  for (let a = 0; a < size; a++)
    for (let b = 0; b < size; b++) {
      square.hi[a * size + b] = matrix.hi[packedIndex(a, b)];
      square.lo[a * size + b] = matrix.lo[packedIndex(a, b)];
    }
  return square;
}

/** ABᵀ, where both are stored row after row and have `width` columns. */
export function timesTransposed(a: WideArray, b: WideArray, width: number, exact: boolean): WideArray {
  const [rows, columns] = [a.hi.length / width, b.hi.length / width];
  const { kernels, regions } = openWorkspace(
    { left: a.hi.length, right: b.hi.length, product: rows * columns },
    exact,
  );
  const { left, right, product } = regions;
  copyInto(left, a);
  copyInto(right, b);
  for (let i = 0; i < rows; i++) {
    checkpoint();
    for (let j = 0; j < columns; j++)
      kernels.dot(
        product.address + 8 * (i * columns + j),
        left.address + 8 * i * width,
        right.address + 8 * j * width,
        width,
      );
  }
  return copyOf(product);
}

/** BMB for symmetric B and M. */
export function sandwich(bread: WideArray, meat: WideArray, size: number, exact: boolean): WideArray {
  const outer = unpacked(bread, size);
  const square = timesTransposed(
    timesTransposed(outer, unpacked(meat, size), size, exact),
    outer,
    size,
    exact,
  );
  const result = wideArray(packedLength(size));
  const value = new Wide();
  for (let a = 0; a < size; a++)
    for (let b = 0; b <= a; b++)
      store(result, packedIndex(a, b), value.set(square.hi[a * size + b], square.lo[a * size + b]));
  return result;
}

/** The rows and columns `picked` of a symmetric matrix. */
export function submatrix(matrix: WideArray, picked: readonly number[]): WideArray {
  const result = wideArray(packedLength(picked.length));
  for (let a = 0, at = 0; a < picked.length; a++)
    for (let b = 0; b <= a; b++, at++) {
      const from = packedIndex(picked[a], picked[b]);
      result.hi[at] = matrix.hi[from];
      result.lo[at] = matrix.lo[from];
    }
  return result;
}

/** total += sign × part. */
export function addInto(total: WideArray, part: WideArray, sign: 1 | -1 = 1): WideArray {
  const value = new Wide();
  for (let i = 0; i < total.hi.length; i++)
    store(total, i, value.set(total.hi[i], total.lo[i]).add(sign * part.hi[i], sign * part.lo[i]));
  return total;
}

/** The sum of the parts of a pass, in place of the first. */
export function sumOfParts([total, ...parts]: readonly WideArray[]): WideArray {
  for (const part of parts.slice(0, -1)) addLoosely(total, part);
  return parts.length ? addInto(total, parts[parts.length - 1]) : total;
}

/** Av, over as many of A's first rows and columns as v has entries. */
export function times(matrix: WideArray, vector: WideArray): WideArray {
  const size = vector.hi.length;
  const result = wideArray(size);
  const total = new Wide();
  for (let a = 0; a < size; a++) {
    total.set(0);
    for (let b = 0; b < size; b++) {
      const at = packedIndex(a, b);
      total.addProduct(matrix.hi[at], matrix.lo[at], vector.hi[b], vector.lo[b]);
    }
    store(result, a, total);
  }
  return result;
}

/** v′Av. */
export function quadratic(matrix: WideArray, vector: WideArray): number {
  const { hi, lo } = times(matrix, vector);
  const total = new Wide().set(0);
  for (let a = 0; a < hi.length; a++) total.addProduct(hi[a], lo[a], vector.hi[a], vector.lo[a]);
  return total.hi;
}

/** tr(AB), over the first `size` rows and columns of both. */
export function traceOfProduct(first: WideArray, second: WideArray, size: number): number {
  const total = new Wide().set(0);
  for (let a = 0, at = 0; a < size; a++)
    for (let b = 0; b <= a; b++, at++) {
      const count = a === b ? 1 : 2;
      total.addProduct(count * first.hi[at], count * first.lo[at], second.hi[at], second.lo[at]);
    }
  return total.hi;
}
