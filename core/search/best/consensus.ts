import { sum } from '../../numeric/sums';
import { squares, subtract } from '../../numeric/vectors';
import { PENALTIES } from './recipes';
import { complexity, FEW_ROWS, isPlain, leaderOf, type Standing } from './standings';
import type { Outcome } from './trials';

/** A Standing's vote is the leader's score over its own, to the power of this plus a share of the rows. */
const LEAST_SHARPNESS = 3;
const SHARPNESS_PER_ROW = 1 / 25;
/** Of the leader's. A model with less has no say, since its predictions may be wild enough to outweigh that. */
const LEAST_VOTE = 0.05;

// In the leader's mean squared errors, of which estimating one more coefficient adds about 1 to the squares.
const COEFFICIENT_PRICE = 0.1;
/** For each of a kind, another scale, and terms that are not straight; and for the first of them, more. */
const ODDITY_PRICE = 0.3;
const FIRST_ODDITY_PRICE = 1.5;
/** With few rows to a slope, choosing terms is a gamble that the plain model does not take, and that a penalty hedges. */
const PLAIN_DISCOUNT = { perSlopeToRow: 30, most: 4 };
const PENALTY_DISCOUNT_SHARE = 0.4;
/** How much a Standing's own score counts beside its distance from the others. */
const OWN_SHARE = 0.2;

function priceOf(
  standing: Standing,
  { size, isStraight }: Outcome,
  baseline: Standing,
  rows: number,
): number {
  const { scale, kind } = standing.recipe;
  const oddities = Number(kind !== undefined) + Number(scale !== baseline.recipe.scale) + Number(!isStraight);
  const discount = Math.min(PLAIN_DISCOUNT.most, (PLAIN_DISCOUNT.perSlopeToRow * (size - 1)) / rows);
  const share = isPlain(standing) ? 1 : kind && PENALTIES.includes(kind) ? PENALTY_DISCOUNT_SHARE : 0;
  const odd = oddities ? FIRST_ODDITY_PRICE + ODDITY_PRICE * oddities : 0;
  return COEFFICIENT_PRICE * size + odd - (rows > FEW_ROWS ? 0 : share * discount);
}

/**
 * The best first. The least of many noisy scores is partly luck, and an average of the good models predicts better than
 * any one of them. An average is no formula, so the one that comes closest to it wins. Half of each vote goes to the
 * splits' models, which counts against a form that few splits chose. `standings` start with the mean's.
 */
export function byConsensus(
  standings: readonly Standing[],
  testedRows: number,
  finalOf: (standing: Standing) => Outcome | undefined,
): Standing[] {
  const fitted = standings.flatMap((standing) => {
    const final = finalOf(standing);
    return final ? [{ standing, final, price: priceOf(standing, final, standings[0], testedRows) }] : [];
  });
  const leader = leaderOf(fitted.map(({ standing }) => standing));
  if (!leader.score) return standings.toSorted((a, b) => a.score - b.score || complexity(a) - complexity(b));

  const sharpness = LEAST_SHARPNESS + SHARPNESS_PER_ROW * testedRows;
  const votes = fitted
    .map(({ standing }) => (leader.score / standing.score) ** sharpness)
    .map((vote) => (vote < LEAST_VOTE ? 0 : vote));
  const average = new Float64Array(leader.sampleErrors.length);
  fitted.forEach(({ standing, final }, k) => {
    for (const half of [final, standing]) subtract(average, -votes[k] / sum(votes) / 2, half.sampleErrors);
  });
  return fitted
    .map(({ standing, final, price }) => {
      const distance = squares(final.sampleErrors.map((error, i) => error - average[i])) / leader.mse;
      const own = OWN_SHARE * average.length * Math.log(standing.score / leader.score);
      return { standing, cost: distance + own + price };
    })
    .sort((a, b) => a.cost - b.cost)
    .map(({ standing }) => standing);
}
