import { bindFills } from '../design/fill';
import type { Expression } from '../formula/expression';
import { numberAt } from '../formula/edit/curves';
import { constantValue } from '../design/response';
import type { Fit } from '../model/fit';
import { lineageOf, predictorValues } from '../model/grid';
import { modelledValues, observedValues } from '../model/observed';
import { quantiles } from '../numeric/quantiles';
import { evenlySpaced } from '../numeric/sums';
import { dot } from '../numeric/vectors';
import { evaluate } from '../table/evaluate';
import { extentOf } from '../table/table';

const MOST_SAMPLED = 5_000;
const SHARES = evenlySpaced(0.1, 0.9, 33);

/** Round values of a column across the middle of its rows, strictly inside its range. */
function candidatesIn(values: Float64Array, isDate: boolean): number[] {
  const { min, max } = extentOf(values);
  const places = quantiles(values, SHARES);
  const spread = places[places.length - 1] - places[0] || max - min;
  const fine = Math.floor(Math.log10(spread / 20));
  const power = values.every(Number.isInteger) || (isDate && spread > 3) ? Math.max(0, fine) : fine;
  const rounded = (value: number): number => Number(`${Math.round(value / 10 ** power)}e${power}`);
  const inside = (some: number[]): number[] =>
    [...new Set(some.map(rounded))].filter((at) => at > min && at < max);
  return inside(places).length ? inside(places) : inside(evenlySpaced(min, max, 11));
}

function residualsOf(fit: Fit, isLinked: boolean): Float64Array {
  const { fitted } = fit.linear({ table: fit.table, rows: fit.rows });
  const observed = isLinked ? observedValues(fit) : modelledValues(fit);
  return observed.map((value, i) => value - (isLinked ? fit.link.inverse(fitted[i]) : fitted[i]) || 0);
}

/**
 * Where one more bend in `number`, a function of the column, would take up most of a fit's residuals, judged on a
 * sample of the rows. Undefined if the column has no room for one beside the knots `taken`.
 */
export function nextKnot(
  fit: Fit,
  { name, isDate }: { name: string; isDate: boolean },
  number: Expression,
  taken: readonly number[],
): number | undefined {
  const step = Math.ceil(fit.rows.length / MOST_SAMPLED) | 1;
  const isSampled = (_: number, i: number): boolean => i % step === 0;
  const x = evaluate(bindFills(number, lineageOf(fit)), fit.plan.lineage, fit.rows.filter(isSampled));
  const residuals = residualsOf(fit, fit.link.centre === 'mean' && !fit.link.isLinear).filter(isSampled);
  const bendAt = (at: number): Float64Array => {
    const knot = constantValue(numberAt(number, at));
    return x.map((value) => Math.max(value - knot, 0));
  };
  const held: Float64Array[] = [];
  /** What the columns so far leave of another, at length 1. */
  const leftOf = (column: Float64Array): Float64Array | undefined => {
    const rest = held.reduce((left, unit) => {
      const share = dot(left, unit);
      return left.map((value, i) => value - share * unit[i]);
    }, column);
    const length = Math.sqrt(dot(rest, rest));
    return length > 1e-9 * Math.sqrt(dot(column, column)) ? rest.map((value) => value / length) : undefined;
  };
  for (const column of [x.map(() => 1), x, ...taken.map(bendAt)]) {
    const unit = leftOf(column);
    if (unit) held.push(unit);
  }
  const scored = candidatesIn(predictorValues(fit, name).filter(isSampled), isDate).flatMap((at) => {
    const unit = leftOf(bendAt(at));
    return unit ? [{ at, gain: Math.abs(dot(unit, residuals)) }] : [];
  });
  return scored.sort((a, b) => b.gain - a.gain).at(0)?.at;
}
