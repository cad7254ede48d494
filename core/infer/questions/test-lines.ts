import { restrictionOf } from '../../linear/hypothesis';
import type { Fit } from '../../model/fit';
import { checkpoint } from '../../runtime/host';
import type { Estimate } from '../estimates';
import { type WaldTest, waldTest } from '../wald';
import { blankWeights, type Certainty, estimateWeights } from './combinations';
import { type Item, itemFinder, type Line } from './lines';

/** `gone`: it names what the model lacks. The last two are in the light of the lines before it. */
export type Standing = 'tested' | 'gone' | 'not-estimable' | 'redundant' | 'contradictory';

/** The estimate and interval are of the left side. t and p are against the right side. */
export interface LineAnswer extends Estimate {
  line: Line;
  standing: Standing;
  /** Left less right. */
  gap: number;
}

export interface LinesTest {
  answers: LineAnswer[];
  /** Of all the lines at once. There is none if one of them is gone, not estimable or contradictory. */
  joint?: WaldTest & { df: number };
}

/** What is left of a sum when it has all but cancelled is rounding. */
const settled = (a: number, b: number): number => (Math.abs(a + b) <= 1e-10 * Math.abs(a) ? 0 : a + b);

/** By elimination on rows whose last entry is a constant: whether each adds a claim to those before it. */
function standingsOf(rows: readonly Float64Array[]): Standing[] {
  const pivots: { row: Float64Array; at: number }[] = [];
  return rows.map((given) => {
    checkpoint();
    const row = pivots.reduce(
      (rest, { row: other, at }) =>
        rest[at] ? rest.map((entry, j) => settled(entry, (-rest[at] / other[at]) * other[j])) : rest,
      given,
    );
    const sizes = row.subarray(0, -1).map(Math.abs);
    const largest = Math.max(...sizes);
    if (!largest) return row[row.length - 1] ? 'contradictory' : 'redundant';
    pivots.push({ row, at: sizes.indexOf(largest) });
    return 'tested';
  });
}

/** Each line and all of them at once. `rows` has each item's weights on the coefficients; without it, the items are the coefficients. */
export function testLines(
  fit: Fit,
  lines: readonly Line[],
  { items, rows }: { items: readonly Item[]; rows?: readonly Float64Array[] },
  certainty: Certainty,
): LinesTest {
  const find = itemFinder(items);
  const constant = fit.encoding.columns.length;
  const isGone = lines.map(({ terms }) => terms.some(({ parts }) => find(parts) < 0));
  const lefts = lines.map(({ terms }, k) => {
    const weights = blankWeights(fit);
    if (isGone[k]) return weights.fill(NaN);
    for (const { multiplier, parts } of terms) {
      const { source } = items[find(parts)];
      if (rows) rows[source].forEach((entry, j) => (weights[j] = settled(weights[j], multiplier * entry)));
      else weights[source] = settled(weights[source], multiplier);
    }
    return weights;
  });
  const gaps = lefts.map((weights, k) => weights.with(constant, weights[constant] - lines[k].value));
  const estimates = estimateWeights(fit, lefts, certainty);
  const tests = estimateWeights(fit, gaps, certainty);
  const isKnown = estimates.map(({ estimate }) => !Number.isNaN(estimate));
  const standings = standingsOf(gaps.map((weights, k) => (isKnown[k] ? weights : blankWeights(fit))));
  const answers = lines.map((line, k): LineAnswer => {
    const { t, p, estimate: gap } = tests[k];
    const standing = isGone[k] ? 'gone' : isKnown[k] ? standings[k] : 'not-estimable';
    return { ...estimates[k], t, p, gap, line, standing };
  });
  const tested = gaps.filter((_, k) => answers[k].standing === 'tested');
  const isSound = answers.every(({ standing }) => standing === 'tested' || standing === 'redundant');
  if (!isSound || !tested.length) return { answers };
  const hypothesis = {
    restrictions: tested.map((weights) => restrictionOf(fit.coefficients, weights)),
    given: [],
    values: tested.map((weights) => -weights[constant]),
  };
  return { answers, joint: { ...waldTest(fit, hypothesis, certainty.covariance), df: tested.length } };
}
