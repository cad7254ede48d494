import { inputsIn } from '../design/inputs';
import { restrictedMatrix, restrictionOf } from '../linear/hypothesis';
import type { Covariance, Fit } from '../model/fit';
import { type PredictorOf, predictorsOf } from '../model/grid';
import { largestNormalTail } from '../numeric/largest-normal';
import { simultaneous, type Simultaneous, tukey } from '../numeric/studentized-range';
import { indices } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { forEachDf } from './degrees';
import { type Estimate, estimateCombinations } from './estimates';
import type { Certainty } from './questions/combinations';
import { adjustedRows } from './reference-grid';

type Factor = PredictorOf<'factor'>;

/** With more levels than this, each is compared with the reference level only. */
export const MOST_LEVELS_PAIRED = 60;

/** The design row of each level's adjusted mean: one set of them, or a set for each level of `within`. */
export function levelRows(fit: Fit, factor: Factor, within?: Factor): Float64Array[][] {
  const factors = within ? [factor, within] : [factor];
  const rows = adjustedRows(
    fit,
    ...factors.map(({ name, stored }) => ({ name, values: indices(stored.length) })),
  );
  const size = factor.stored.length;
  return indices(rows.length / size).map((set) => rows.slice(set * size, (set + 1) * size));
}

/** One per level, on the model's scale. NaN where an empty cell would be needed. */
export const adjustedMeans = (
  fit: Fit,
  factor: Factor,
  confidence: number,
  covariance: Covariance,
  rows = levelRows(fit, factor)[0],
): Estimate[] => estimateCombinations(fit, rows, confidence, covariance);

/** The factors that share a term with this one. */
export function partnerFactors(fit: Fit, { name }: Factor): Factor[] {
  const terms = fit.encoding.terms.map(({ term }) => inputsIn(fit.plan, ...term));
  const partners = new Set(terms.filter((inputs) => inputs.includes(name)).flat());
  return predictorsOf(fit)
    .filter((other) => other.kind === 'factor')
    .filter((other) => other.name !== name && partners.has(other.name));
}

/** The first level's mean less the second's, with a p and an interval that allow for the other pairs. */
export interface Pair extends Estimate {
  first: number;
  second: number;
}

type Levels = Pick<Pair, 'first' | 'second'>;

const differencesOf = (rows: readonly Float64Array[], pairs: readonly Levels[]): Float64Array[] =>
  pairs.map(({ first, second }) => rows[first].map((value, j) => value - rows[second][j]));

function judgedTogether(
  pairs: readonly Levels[],
  estimates: readonly Estimate[],
  { confidence, covariance }: Certainty,
  familyFor: (df: number) => Simultaneous,
): Pair[] {
  const judgeFor = forEachDf((df) => {
    const family = familyFor(df);
    return { p: family.p, critical: family.critical(confidence) };
  });
  return pairs.map((pair, i) => {
    checkpoint();
    const { estimate, standardError, t, df = covariance.df } = estimates[i];
    const judge = judgeFor(df);
    const margin = judge.critical * standardError;
    return { ...pair, ...estimates[i], p: judge.p(t), lower: estimate - margin, upper: estimate + margin };
  });
}

/** As in emmeans, an empty cell counts in the family, but a nested level that belongs elsewhere does not. */
export function tukeyPairs(
  fit: Fit,
  factor: Factor,
  confidence: number,
  covariance: Covariance,
  rows = levelRows(fit, factor)[0],
): Pair[] {
  const { reference } = factor.variable;
  const levels = indices(rows.length);
  const isEveryPair = levels.length <= MOST_LEVELS_PAIRED;
  // The reference level comes first, as after R's relevel().
  const order = [reference, ...levels.filter((level) => level !== reference)];
  const pairs = isEveryPair
    ? order.flatMap((first, i) => order.slice(i + 1).map((second) => ({ first, second })))
    : order.slice(1).map((first) => ({ first, second: reference }));
  const estimates = estimateCombinations(fit, differencesOf(rows, pairs), confidence, covariance);
  const size = rows.filter((row) => !row.includes(NaN)).length;
  return judgedTogether(pairs, estimates, { confidence, covariance }, (df) => tukey(size, df));
}

/** Each other level less the control, by the multivariate t of the differences' own correlations. */
export function dunnettPairs(
  fit: Fit,
  rows: readonly Float64Array[],
  control: number,
  certainty: Certainty,
): Pair[] {
  const { confidence, covariance } = certainty;
  const pairs = indices(rows.length).flatMap((first) =>
    first === control ? [] : [{ first, second: control }],
  );
  const differences = differencesOf(rows, pairs);
  const estimates = estimateCombinations(fit, differences, confidence, covariance);
  const known = differences.filter((_, i) => estimates[i].standardError > 0);
  const products = restrictedMatrix(
    known.map((weights) => restrictionOf(fit.coefficients, weights)),
    covariance.matrix,
  );
  const correlations = products.map((row, a) =>
    row.map((entry, b) => entry / Math.sqrt(row[a] * products[b][b])),
  );
  const tail = known.length > 1 ? largestNormalTail(correlations) : (): number => NaN;
  return judgedTogether(pairs, estimates, certainty, (df) => simultaneous(tail, known.length, df));
}
