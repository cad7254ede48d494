import { sharedFloats, sharedIndices } from '../../runtime/shared';
import { addAll, dot } from './vectors';

/** A column's values. One that is mostly 0, as a factor's are, has only those at its `places`. */
export interface Stored {
  values: Float64Array;
  places?: Uint32Array;
}

const MOST_SPARSE_SHARE = 0.35;

export function stored(column: Float64Array): Stored {
  let count = 0;
  for (let i = 0; i < column.length; i++) if (column[i]) count++;
  if (count > MOST_SPARSE_SHARE * column.length) return { values: column };
  const [values, places] = [sharedFloats(count), sharedIndices(count)];
  for (let i = 0, k = 0; k < count; i++)
    if (column[i]) {
      values[k] = column[i];
      places[k++] = i;
    }
  return { values, places };
}

export function dotWith({ values, places }: Stored, other: Float64Array): number {
  if (!places) return dot(values, other, other.length);
  let total = 0;
  for (let k = 0; k < places.length; k++) total += values[k] * other[places[k]];
  return total;
}

/** target += Σ multiples[j] × columns[j]. */
export function addColumns(
  target: Float64Array,
  columns: readonly Stored[],
  multiples: ArrayLike<number>,
): void {
  const dense: Float64Array[] = [];
  const theirs: number[] = [];
  columns.forEach(({ values, places }, j) => {
    const multiple = multiples[j];
    if (!multiple) return;
    if (places) for (let k = 0; k < places.length; k++) target[places[k]] += multiple * values[k];
    else {
      dense.push(values);
      theirs.push(multiple);
    }
  });
  addAll(target, dense, theirs, target.length);
}
