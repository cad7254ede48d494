import type { Covariance } from '../fit/combination';
import { type Fit, responseColumn } from '../fit/fit';
import { residualDf } from '../fit/statistics';
import { fUpperTail } from '../numeric/distributions';
import { store, Wide, wideArray, type WideArray } from '../numeric/double-double';
import { factorize } from '../numeric/factorize';
import { indices } from '../numeric/sums';
import { packedIndex, packedLength } from '../numeric/symmetric';
import { checkpoint } from '../runtime/host';

/** The claim that Σ weight × coefficient is 0. Its keys are positions in `solution.kept`. */
export type Restriction = Map<number, number>;

/** Restrictions to test, and others that are taken as true beforehand. */
export interface Hypothesis {
  /** They imply those `given`. */
  restrictions: Restriction[];
  given: Restriction[];
}

export const hypothesisDf = ({ restrictions, given }: Hypothesis): number =>
  restrictions.length - given.length;

/** In units of the columns' norms, a smaller share of a combination is rounding. */
const LEAST_SHARE = 1e-7;

/**
 * That the kept columns at the positions `dropped` are not needed, although each of `allowed`, a combination
 * of kept columns, stays in the model. Each of those that leans on a dropped column cancels one restriction.
 */
export function restrictionsFor(
  { solution, moments }: Fit,
  dropped: readonly number[],
  allowed: readonly Float64Array[],
): Restriction[] {
  if (!allowed.length) return dropped.map((k) => new Map([[k, 1]]));
  const norm = (k: number): number => Math.sqrt(moments.magnitudes[solution.kept[k]]);
  const restrictions: Restriction[] = dropped.map((k) => new Map([[k, norm(k)]]));
  for (const combination of allowed) {
    const breaches = restrictions.map((restriction) => {
      let sum = 0;
      for (const [k, weight] of restriction) sum += weight * combination[k];
      return sum;
    });
    const pivot = breaches.reduce(
      (best, value, i) => (Math.abs(value) > Math.abs(breaches[best]) ? i : best),
      0,
    );
    if (!breaches[pivot]) continue;
    const size = combination.reduce((most, weight, k) => Math.max(most, Math.abs(weight) * norm(k)), 0);
    if (Math.abs(breaches[pivot]) <= LEAST_SHARE * size) continue;
    restrictions.forEach((restriction, i) => {
      const multiple = breaches[i] / breaches[pivot];
      if (i === pivot || Math.abs(multiple) < 1e-14) return;
      for (const [k, weight] of restrictions[pivot])
        restriction.set(k, (restriction.get(k) ?? 0) - multiple * weight);
    });
    restrictions.splice(pivot, 1);
  }
  return restrictions;
}

/** That the design columns for which `isDropped` holds can go. The intercept must stay. */
export function dropping(fit: Fit, isDropped: (column: number) => boolean): Restriction[] {
  const { kept, aliased } = fit.solution;
  return restrictionsFor(
    fit,
    indices(kept.length).filter((k) => isDropped(kept[k])),
    aliased.flatMap(({ column, combination }) => (isDropped(column) ? [] : [combination.hi])),
  );
}

/** (Lb)′(LVL′)⁻¹(Lb), by factorising LVL′ with Lb as a further row. NaN if LVL′ is singular. */
function quadraticForm(fit: Fit, restrictions: readonly Restriction[], { hi, lo }: WideArray): number {
  const count = restrictions.length;
  if (!count) return 0;
  const rows = restrictions.map((restriction) => ({
    at: [...restriction.keys()],
    by: [...restriction.values()],
  }));
  const bordered = wideArray(packedLength(count + 1));
  const { coefficients } = fit.solution;
  const [sum, inner] = [new Wide(), new Wide()];
  rows.forEach((first, a) => {
    checkpoint();
    for (let b = 0; b <= a; b++) {
      const second = rows[b];
      sum.set(0);
      for (let i = 0; i < first.at.length; i++) {
        inner.set(0);
        for (let j = 0; j < second.at.length; j++) {
          const entry = packedIndex(first.at[i], second.at[j]);
          inner.addProduct(hi[entry], lo[entry], second.by[j], 0);
        }
        sum.addProduct(inner.hi, inner.lo, first.by[i], 0);
      }
      store(bordered, packedIndex(a, b), sum);
    }
    sum.set(0).addProduct(restrictions[a].get(0) ?? 0, 0, fit.moments.shifts[responseColumn(fit)], 0);
    first.at.forEach((k, i) => sum.addProduct(coefficients.hi[k], coefficients.lo[k], first.by[i], 0));
    store(bordered, packedIndex(count, a), sum);
  });
  const { exact } = fit.moments;
  const { kept, remainders } = factorize(
    bordered,
    indices(count + 1),
    exact,
    (row, leftOver) => row < count && leftOver > (exact ? 1e-26 : 1e-13) * bordered.hi[packedIndex(row, row)],
  );
  return kept.length < count ? NaN : -remainders[0].leftOver;
}

function excess(fit: Fit, hypothesis: Hypothesis, matrix: WideArray): number {
  if (!hypothesisDf(hypothesis)) return NaN;
  const { restrictions, given } = hypothesis;
  const [all, known] = [restrictions, given].map((each) => quadraticForm(fit, each, matrix));
  return all - known <= 2 ** -50 * all ? 0 : all - known;
}

/** By how much the residual sum of squares rises when the hypothesis is imposed. */
export const hypothesisSquares = (fit: Fit, hypothesis: Hypothesis): number =>
  excess(fit, hypothesis, fit.solution.inverse);

export interface WaldTest {
  f: number;
  p: number;
}

/** Wald's statistic over its degrees of freedom, against F. With the ordinary covariance it is the usual F. */
export function waldTest(fit: Fit, hypothesis: Hypothesis, { matrix, scale }: Covariance): WaldTest {
  const df = hypothesisDf(hypothesis);
  const f = fit.solution.sse > 0 ? excess(fit, hypothesis, matrix) / scale / df : NaN;
  return { f, p: fUpperTail(f, df, residualDf(fit)) };
}
