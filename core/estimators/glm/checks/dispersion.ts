import { graded, type Graded } from '../../../infer/checks/grade';
import { normalUpperTail } from '../../../numeric/distributions';
import { remember } from '../../../runtime/remember';
import type { GlmFit } from '../fit';
import { linearPredictors } from '../per-row';
import { chiSquareTest, theta } from '../statistics';

/** With enough rows every test rejects, so a fault must also be at least this large. */
const LEAST = { varianceRatio: 1.15, zerosRatio: 1.1 };

export interface Overdispersion extends Graded {
  test: 'Dean' | 'Pearson';
  statistic: number;
  /** Pearson's χ² over its degrees of freedom. */
  ratio: number;
}

/** Separated rows are fitted exactly, and say nothing of the spread. */
const freeDf = ({ maximum }: GlmFit): number => maximum.rest.rows.length - maximum.restSpan.kept.length;

/**
 * Dean's score test against the negative binomial, z = Σ((y − μ)² − y)/√(2Σμ²). Unlike Pearson's χ², it holds its
 * level where counts are rare. A weight does not change a count's own variance, so rows count equally.
 */
function ofCounts(fit: GlmFit): Overdispersion {
  const { y } = fit.problem;
  const eta = linearPredictors(fit);
  let excess = 0;
  let squares = 0;
  let pearson = 0;
  for (let i = 0; i < y.length; i++) {
    const mean = Math.exp(eta[i]);
    const error = (y[i] - mean) ** 2;
    excess += error - y[i];
    squares += mean * mean;
    if (mean) pearson += error / mean;
  }
  const statistic = excess / Math.sqrt(2 * squares);
  const ratio = pearson / freeDf(fit);
  return {
    test: 'Dean',
    statistic,
    ratio,
    ...graded(normalUpperTail(statistic), ratio >= LEAST.varianceRatio),
  };
}

function ofShares(fit: GlmFit): Overdispersion {
  const { chiSquared, df, p } = chiSquareTest(fit.expected.pearson, freeDf(fit));
  const ratio = chiSquared / df;
  return { test: 'Pearson', statistic: chiSquared, ratio, ...graded(p, ratio >= LEAST.varianceRatio) };
}

/** Undefined where the variance is estimated, or cannot differ from the model's, as that of one yes or no cannot. */
export function overdispersionOf(fit: GlmFit): Overdispersion | undefined {
  if (freeDf(fit) < 1) return undefined;
  if (fit.problem.family.name === 'poisson') return remember(overdispersionOf, [fit], () => ofCounts(fit));
  return fit.family.response === 'binomial' && !fit.encoding.outcome ? ofShares(fit) : undefined;
}

export function isOverdispersed(fit: GlmFit): boolean {
  const grade = overdispersionOf(fit)?.grade;
  return grade === 'clear' || grade === 'doubtful';
}

export interface Zeros extends Graded {
  statistic: number;
  observed: number;
  expected: number;
}

/** The count of zeros against its mean and variance under the fit, which errs towards finding no excess. */
export function zerosOf(fit: GlmFit): Zeros | undefined {
  if (fit.family.response !== 'count') return undefined;
  const { y } = fit.problem;
  const eta = linearPredictors(fit);
  const size = theta(fit);
  let observed = 0;
  let expected = 0;
  let variance = 0;
  for (let i = 0; i < y.length; i++) {
    const mean = Math.exp(eta[i]);
    const chance = Math.exp(size < Infinity ? -size * Math.log1p(mean / size) : -mean);
    observed += Number(y[i] === 0);
    expected += chance;
    variance += chance * (1 - chance);
  }
  if (!observed) return undefined;
  // Less a half, since the count is whole.
  const statistic = (observed - expected - 0.5) / Math.sqrt(variance);
  const isMaterial = observed >= LEAST.zerosRatio * expected && observed > expected + 2;
  return { statistic, observed, expected, ...graded(normalUpperTail(statistic), isMaterial) };
}
