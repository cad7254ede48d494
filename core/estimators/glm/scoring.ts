import { type Moments, momentsFrom } from '../../linear/moments';
import { partCount } from '../../linear/parts';
import { type ReweightedBlock, type ReweightedPass, reweightedSums } from '../../linear/reweighted';
import { toBasis } from '../../linear/row-pass';
import { type WideArray, wideArray } from '../../numeric/double-double';
import { sum } from '../../numeric/sums';
import { sumOfParts } from '../../numeric/symmetric';
import { defineTask } from '../../runtime/host';
import { type FamilyKey, familyOf } from './families/named';
import { emptyRow, type Family } from './family';
import { linearForm, type Problem, type RowValues } from './problem';

/** Newton's steps take the observed curvature, and standard errors the expected. */
type Weighting = 'observed' | 'expected';

interface Totals {
  deviance: number;
  /** Σ w(y − μ)²/V(μ). */
  pearson: number;
  /** The least score²/weight of any row that could run off to infinity. */
  leastPull: number;
}

/** The likelihood at some coefficients. Regressing the response of `moments` on the design gives the step from them. */
export interface Scored extends Totals {
  moments: Moments;
}

interface Pass extends ReweightedPass, RowValues {
  family: FamilyKey;
  weighting: Weighting;
  /** With no coefficients yet, each row starts at its own y. */
  isFirst: boolean;
}

function reweight(pass: Pass, family: Family, block: ReweightedBlock, totals: Totals): void {
  const { y, weights, offsets, isFirst } = pass;
  const { from, size, fitted, roots, response } = block;
  const isObserved = pass.weighting === 'observed';
  const row = emptyRow();
  let { deviance, pearson, leastPull } = totals;
  for (let k = 0, i = from; k < size; k++, i++) {
    const weight = weights ? weights[i] : 1;
    const offset = offsets ? offsets[i] : 0;
    row.y = y[i];
    row.eta = isFirst ? family.link(family.start(row.y, weight)) : fitted[k] + offset;
    family.weigh(row);
    const curvature = isObserved ? row.curvature : row.information;
    const step = row.score / curvature;
    const pull = weight * row.score * step;
    roots[k] = Math.sqrt(weight * curvature);
    response[k] = isFirst ? step + row.eta - offset : step;
    deviance += weight * row.deviance;
    pearson += pull;
    if (pull < leastPull && family.side(row.y)) leastPull = pull;
  }
  Object.assign(totals, { deviance, pearson, leastPull });
}

const scoreParts = defineTask('likelihood', (pass: Pass, part) => {
  const family = familyOf(pass.family);
  const totals = { deviance: 0, pearson: 0, leastPull: Infinity };
  const sums = reweightedSums(pass, part, (block) => reweight(pass, family, block, totals));
  return { sums, ...totals };
});

/** One pass over the rows. `pearson` is Pearson's only under the expected weighting. */
export function scoreAt(
  { table, rows, layout, encoding, family, y, weights, offsets }: Problem,
  values: WideArray | undefined,
  exact: boolean,
  weighting: Weighting = 'observed',
): Scored {
  const basis = toBasis(linearForm(values ?? wideArray(encoding.columns.length)), layout);
  const parts = partCount(layout, rows.length, exact);
  const pass = { table, rows, layout, basis, exact, parts, family, y, weights, offsets, weighting };
  const results = scoreParts({ ...pass, isFirst: !values }, parts);
  const sums = sumOfParts(results.map((result) => result.sums));
  return {
    moments: momentsFrom(sums, layout, rows.length, exact),
    deviance: sum(results.map(({ deviance }) => deviance)),
    pearson: sum(results.map(({ pearson }) => pearson)),
    leastPull: Math.min(...results.map(({ leastPull }) => leastPull)),
  };
}
