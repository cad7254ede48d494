import { store, Wide, wideArray, type WideArray } from '../numeric/double-double';
import { factorize } from '../numeric/factorize';
import { indices } from '../numeric/sums';
import { packedIndex, packedLength } from '../numeric/symmetric';
import { checkpoint } from '../runtime/host';
import { type Coefficients, shifted } from './coefficients';

/** The claim that Σ weight × coefficient is 0. Its keys are positions in `Coefficients.kept`. */
export type Restriction = Map<number, number>;

/** Restrictions to test, and others that are taken as true beforehand. */
export interface Hypothesis {
  /** They imply those `given`. */
  restrictions: Restriction[];
  given: Restriction[];
  /** What each of `restrictions` is claimed to equal, where that is not 0. */
  values?: number[];
}

/** From an estimable combination's weights, one per design column. */
export function restrictionOf(coefficients: Coefficients, weights: ArrayLike<number>): Restriction {
  const { hi } = shifted(coefficients, weights, coefficients.kept);
  return new Map([...hi.entries()].filter(([, weight]) => weight));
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
  { kept, magnitudes }: Coefficients,
  dropped: readonly number[],
  allowed: readonly Float64Array[],
): Restriction[] {
  if (!allowed.length) return dropped.map((k) => new Map([[k, 1]]));
  const norm = (k: number): number => Math.sqrt(magnitudes[kept[k]]);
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
export function dropping(coefficients: Coefficients, isDropped: (column: number) => boolean): Restriction[] {
  const { kept, aliased } = coefficients;
  return restrictionsFor(
    coefficients,
    indices(kept.length).filter((k) => isDropped(kept[k])),
    aliased.flatMap(({ column, combination }) => (isDropped(column) ? [] : [combination.hi])),
  );
}

/** LVL′, packed, at the start of `product`. */
function storeRestricted(
  restrictions: readonly Restriction[],
  { hi, lo }: WideArray,
  product: WideArray,
): void {
  const rows = restrictions.map((restriction) => ({
    at: [...restriction.keys()],
    by: [...restriction.values()],
  }));
  const sum = new Wide();
  const inner = new Wide();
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
      store(product, packedIndex(a, b), sum);
    }
  });
}

/** LVL′, row by row. */
export function restrictedMatrix(restrictions: readonly Restriction[], matrix: WideArray): number[][] {
  const product = wideArray(packedLength(restrictions.length));
  storeRestricted(restrictions, matrix, product);
  return restrictions.map((_, a) => restrictions.map((__, b) => product.hi[packedIndex(a, b)]));
}

/** (Lb)′(LVL′)⁻¹(Lb), by factorising LVL′ with Lb as a further row. NaN if LVL′ is singular. */
function quadraticForm(
  coefficients: Coefficients,
  restrictions: readonly Restriction[],
  matrix: WideArray,
  claimed: readonly number[] = [],
): number {
  const count = restrictions.length;
  if (!count) return 0;
  const bordered = wideArray(packedLength(count + 1));
  storeRestricted(restrictions, matrix, bordered);
  const { values, offset, exact } = coefficients;
  const sum = new Wide();
  restrictions.forEach((restriction, a) => {
    sum.set(0 - (claimed[a] ?? 0)).addProduct(restriction.get(0) ?? 0, 0, offset, 0);
    for (const [k, weight] of restriction) sum.addProduct(values.hi[k], values.lo[k], weight, 0);
    store(bordered, packedIndex(count, a), sum);
  });
  const { kept, remainders } = factorize(
    bordered,
    indices(count + 1),
    exact,
    (row, leftOver) => row < count && leftOver > (exact ? 1e-26 : 1e-13) * bordered.hi[packedIndex(row, row)],
  );
  return kept.length < count ? NaN : -remainders[0].leftOver;
}

/** With (X′WX)⁻¹ as the matrix, this is the rise in the residual sum of squares when the hypothesis is imposed. */
export function hypothesisDistance(
  coefficients: Coefficients,
  hypothesis: Hypothesis,
  matrix: WideArray,
): number {
  if (!hypothesisDf(hypothesis)) return NaN;
  const all = quadraticForm(coefficients, hypothesis.restrictions, matrix, hypothesis.values);
  const known = quadraticForm(coefficients, hypothesis.given, matrix);
  return all - known <= 2 ** -50 * all ? 0 : all - known;
}
