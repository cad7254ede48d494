import type { NumericVariable } from '../../design/encoding';
import type { Fit } from '../../model/fit';
import { observedValues } from '../../model/observed';
import { normalUpperTail } from '../../numeric/distributions';
import { dot } from '../../numeric/vectors';
import { evaluate } from '../../table/evaluate';
import { allRows } from '../../table/rows';
import { isSameSeries, placesInTime } from '../../table/timeline';
import type { Diagnostics } from './diagnostics';
import { graded, type Graded } from './grade';
import { bendTrend, centred } from './trend';

/** Pairs of neighbours: `later[k]` follows `earlier[k]`. Both are places among the fit's rows. */
export interface Neighbours {
  earlier: Uint32Array;
  later: Uint32Array;
}

/** In time order and within groups if there is a time column, and otherwise in table order. */
export function neighboursOf({ plan: { clock }, rows }: Fit): Neighbours {
  const places = clock ? placesInTime(clock, rows) : allRows(rows.length);
  const earlier = places.subarray(0, -1);
  const later = places.subarray(1);
  if (!clock?.group) return { earlier, later };
  const isPair = (_: number, k: number): boolean => isSameSeries(clock, rows[earlier[k]], rows[later[k]]);
  return { earlier: earlier.filter(isPair), later: later.filter(isPair) };
}

/** With enough rows every test rejects, so a correlation must also be at least this large. */
const LEAST_CORRELATION = 0.1;
/** With this correlation, two neighbours in three agree in sign, or differ. */
const STRONG_CORRELATION = 0.5;

export interface Independence extends Graded {
  correlation: number;
  isStrong: boolean;
  /** Whether neighbours are less alike than chance explains. */
  alternates: boolean;
}

/** `p` is the chance of neighbours this alike. */
export const judgedNeighbours = (correlation: number, p: number): Independence => ({
  ...graded(p, correlation >= LEAST_CORRELATION),
  correlation,
  isStrong: Math.abs(correlation) >= STRONG_CORRELATION,
  alternates: p > 0.995 && correlation <= -LEAST_CORRELATION,
});

/** As when a file lists the cases and then the controls. Its order then says nothing of dependence. */
export function isSortedByResponse(fit: Fit): boolean {
  if (fit.plan.clock) return false;
  const y = observedValues(fit);
  const follows = (sign: number): boolean => y.every((value, i) => !i || sign * (value - y[i - 1]) >= 0);
  return follows(1) || follows(-1);
}

/** For any kind: z = Σab/√Σ(ab)² over neighbours' standardized residuals a and b, which needs no equal spread. */
export function neighbourScore({ fit, standardized }: Diagnostics, r = standardized()): Independence {
  const { earlier, later } = neighboursOf(fit);
  let products = 0;
  let squaredProducts = 0;
  let squares = 0;
  for (let k = 0; k < later.length; k++) {
    const a = r[earlier[k]];
    const b = r[later[k]];
    if (Number.isNaN(a * b)) continue;
    products += a * b;
    squaredProducts += (a * b) ** 2;
    squares += (a * a + b * b) / 2;
  }
  const z = products / Math.sqrt(squaredProducts);
  return judgedNeighbours(products / squares, Number.isNaN(z) ? NaN : normalUpperTail(z));
}

/** What a cubic in x leaves of y. */
function lessCubic(y: Float64Array, x: Float64Array): Float64Array {
  const basis: Float64Array[] = [];
  const less = (values: Float64Array): Float64Array =>
    basis.reduce((left, unit) => {
      const along = dot(left, unit);
      return left.map((value, i) => value - along * unit[i]);
    }, centred(values));
  const from = centred(x);
  for (const degree of [1, 2, 3]) {
    const power = from.map((value) => value ** degree);
    const own = less(power);
    const size = Math.sqrt(dot(own, own));
    if (size > 1e-8 * Math.sqrt(dot(power, power))) basis.push(own.map((value) => value / size));
  }
  return less(y);
}

/** The number that the residuals bend against, if neighbours are no longer alike once that bend is taken out. */
export function bendBehindLikeness(diagnostics: Diagnostics): NumericVariable | undefined {
  const { fit, standardized } = diagnostics;
  const r = standardized().map((value) => value || 0);
  const { number } = bendTrend(fit, r);
  if (!number) return undefined;
  const { grade } = neighbourScore(
    diagnostics,
    lessCubic(r, evaluate(number.values[0], fit.table, fit.rows)),
  );
  return grade === 'absent' || grade === 'slight' ? number : undefined;
}
