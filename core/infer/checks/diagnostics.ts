import type { Fit } from '../../model/fit';
import { checkpoint } from '../../runtime/host';
import { sharedFloats } from '../../runtime/shared';

/** What a kind offers the shared checks: one value per row of the fit, NaN where there is none. Each is asked for often. */
export interface Diagnostics {
  fit: Fit;
  /** On the scale of z. */
  fitted(): Float64Array;
  /** Of one variance on every row, if the model is right. */
  residuals(): Float64Array;
  /** Of variance 1, by the fit's own dispersion and by that of the fit without the row. */
  standardized(): Float64Array;
  studentized(): Float64Array;
  leverages(): Float64Array;
  cooks(): Float64Array;
}

export function perRow(count: number, valueAt: (i: number) => number): Float64Array {
  checkpoint();
  const values = sharedFloats(count);
  for (let i = 0; i < count; i++) values[i] = valueAt(i);
  return values;
}

/** Places of the `count` values that are furthest from 0, the furthest first. */
export function furthest(values: Float64Array, count: number): number[] {
  const places: number[] = [];
  let least = -1;
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (!(size > least)) continue;
    places.splice(places.findLastIndex((place) => Math.abs(values[place]) >= size) + 1, 0, i);
    if (places.length > count) places.pop();
    if (places.length === count) least = Math.abs(values[places[count - 1]]);
  }
  return places;
}

/** √|r|, whose level shows the spread. */
export const rootSizes = (r: Float64Array): Float64Array =>
  perRow(r.length, (i) => Math.sqrt(Math.abs(r[i])));
