import { wideArray } from '../../../numeric/double-double';
import { factorize, invert } from '../../../numeric/factorize';
import { indices, sum } from '../../../numeric/sums';
import { packedIndex, packedLength } from '../../../numeric/symmetric';
import { checkpoint } from '../../../runtime/host';
import { remember } from '../../../runtime/remember';
import { type Meetings, meetingsOf } from './meetings';
import type { Pairs } from './pairs';

/** Leverages need S⁻ itself, which takes the cube of the levels beside the largest factor's. */
const MOST_INVERTED_LEVELS = 1_000;

export const hasSpreads = ({ levelWeights }: Pairs): boolean => levelWeights.length <= MOST_INVERTED_LEVELS;

/** d̄, the mean of the other factors' indicators in one group of the largest, where it is not 0. */
function sharesIn(
  { levels, groupWeights }: Pairs,
  { starts, combinations, pairWeights }: Meetings,
  group: number,
): { at: number[]; shares: number[] } {
  const found = new Map<number, number>();
  for (let pair = starts[group]; pair < starts[group + 1]; pair++)
    for (const own of levels) {
      const level = own[combinations[pair]];
      found.set(level, (found.get(level) ?? 0) + pairWeights[pair] / groupWeights[group]);
    }
  return { at: [...found.keys()], shares: [...found.values()] };
}

/** S⁻, packed, with zeros for the levels that depend on earlier ones. */
function reducedInverse(pairs: Pairs): Float64Array {
  const { levels, groupWeights, levelWeights } = pairs;
  const meetings = meetingsOf(pairs);
  const { combinations, pairWeights } = meetings;
  const matrix = wideArray(packedLength(levelWeights.length));
  if (!levels.length) return matrix.hi;
  levels.forEach((first, a) => {
    for (const second of levels.slice(0, a + 1))
      combinations.forEach((k, pair) => (matrix.hi[packedIndex(first[k], second[k])] += pairWeights[pair]));
  });
  groupWeights.forEach((weight, group) => {
    checkpoint();
    const { at, shares } = sharesIn(pairs, meetings, group);
    for (let a = 0; a < at.length; a++)
      for (let b = 0; b <= a; b++) matrix.hi[packedIndex(at[a], at[b])] -= weight * shares[a] * shares[b];
  });
  const factor = factorize(
    matrix,
    indices(levelWeights.length),
    false,
    (level, leftOver) => leftOver > 1e-10 * levelWeights[level],
  );
  const { inverse } = invert(factor);
  const whole = new Float64Array(matrix.hi.length);
  factor.kept.forEach((first, a) => {
    for (let b = 0; b <= a; b++) whole[packedIndex(first, factor.kept[b])] = inverse.hi[packedIndex(a, b)];
  });
  return whole;
}

/**
 * What the factors add to x′(X′WX)⁻¹x beyond the intercept: 1/W_g − 1/W + (d − d̄)′S⁻(d − d̄).
 * `codes` has each row's level of each of `Pairs.factors`. NaN for an unseen level, or with too many levels.
 */
export function groupSpreads(pairs: Pairs, codes: readonly Int32Array[]): Float64Array {
  const { groupWeights, firsts } = pairs;
  const [groups, ...others] = codes;
  const spreads = new Float64Array(groups.length).fill(NaN);
  if (!hasSpreads(pairs)) return spreads;
  const inverse = remember(groupSpreads, [pairs], () => reducedInverse(pairs));
  const meetings = meetingsOf(pairs);
  const constant = 1 / sum(groupWeights);
  const towards = (level: number, { at, shares }: ReturnType<typeof sharesIn>): number => {
    let total = 0;
    for (let k = 0; k < at.length; k++) total += inverse[packedIndex(level, at[k])] * shares[k];
    return total;
  };
  const centres = new Array<(ReturnType<typeof sharesIn> & { own: number }) | undefined>(groupWeights.length);
  const centreOf = (group: number): NonNullable<(typeof centres)[number]> => {
    checkpoint();
    const mean = sharesIn(pairs, meetings, group);
    const square = sum(mean.at.map((level, k) => mean.shares[k] * towards(level, mean)));
    return { ...mean, own: 1 / groupWeights[group] - constant + square };
  };
  for (let i = 0; i < groups.length; i++) {
    if (i % 65_536 === 0) checkpoint();
    if (codes.some((each) => each[i] < 0)) continue;
    const centre = centres[groups[i]] ?? centreOf(groups[i]);
    centres[groups[i]] = centre;
    spreads[i] = centre.own;
    for (let a = 0; a < others.length; a++) {
      const level = firsts[a] + others[a][i];
      spreads[i] -= 2 * towards(level, centre);
      for (let b = 0; b < others.length; b++)
        spreads[i] += inverse[packedIndex(level, firsts[b] + others[b][i])];
    }
  }
  return spreads;
}
