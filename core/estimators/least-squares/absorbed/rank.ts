import { type Random, seededRandom } from '../../../numeric/random';
import { dot, subtract } from '../../../numeric/vectors';
import type { GroupCodes } from '../../../resample/groups';
import { sharedFloats } from '../../../runtime/shared';
import { unlinkedSets } from './meetings';
import type { Pairs } from './pairs';
import { type Effects, subtractEffects, sweep } from './sweep';

/** Above this, a difference between effects of about 1 is no rounding. */
export const LEAST_DIFFERENCE = 1e-6;

/** Random effects for `factors`, and the effects that a fit finds in their negated sum. The two cancel wherever the rows settle them. */
export function probe(
  pairs: Pairs,
  factors: readonly GroupCodes[],
  random: Random,
): { drawn: Float64Array[]; found: Effects } {
  const drawn = factors.map(({ count }) =>
    Float64Array.from({ length: count }, () => random.uniform() - 0.5),
  );
  const values = sharedFloats(factors[0].codes.length);
  factors.forEach(({ codes }, k) => subtractEffects(values, codes, drawn[k]));
  return { drawn, found: sweep(pairs, [values]).effects[0] };
}

/** In how many directions the effects of the third and later factors are left open. Each probe finds one more, until none is new. */
function openDirections(pairs: Pairs): number {
  const later = pairs.factors.slice(2);
  const random = seededRandom(1);
  const basis: Float64Array[] = [];
  for (;;) {
    const { drawn, found } = probe(pairs, later, random);
    const byFactor = found.byFactor();
    const open = Float64Array.from(
      drawn.flatMap((effects, k) => Array.from(effects, (effect, level) => effect + byFactor[k + 2][level])),
    );
    for (const known of [...basis, ...basis]) subtract(open, dot(known, open), known);
    const length = Math.sqrt(dot(open, open));
    if (!(length > LEAST_DIFFERENCE)) return basis.length;
    basis.push(open.map((value) => value / length));
  }
}

/** The rank of the factors' indicators: how many coefficients they spend, the constant among them. */
export function absorbedRank(pairs: Pairs): number {
  const { factors } = pairs;
  const levels = factors.reduce((total, { count }) => total + count, 0);
  return levels - unlinkedSets(pairs) - (factors.length > 2 ? openDirections(pairs) : 0);
}
