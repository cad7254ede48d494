import { mean, sum, sumOfSquares } from '../../numeric/sums';
import type { Recipe } from '../settings';
import type { Trial } from './trials';

/** A Recipe's record over the splits tried so far. */
export interface Standing {
  recipe: Recipe;
  /** The squared error of each prediction. */
  losses: Float64Array;
  mse: number;
  /** What it is ranked by: RMSE × mean absolute error, which a few wild rows sway less than MSE. For yes/no, MSE. */
  score: number;
  /** Its mean number of coefficients. */
  size: number;
}

export function standingOf(recipe: Recipe, trials: readonly Trial[], isYesNo: boolean): Standing {
  const losses = new Float64Array(sum(trials.map(({ errors }) => errors.length)));
  let at = 0;
  for (const { errors } of trials) for (const error of errors) losses[at++] = error * error;
  const mse = mean(losses);
  const score = isYesNo ? mse : Math.sqrt(mse) * mean(losses.map(Math.sqrt));
  return { recipe, losses, mse, score, size: mean(trials.map(({ size }) => size)) };
}

/** The standard error of the difference in mean squared error, from the same rows. */
function noiseBetween(a: Standing, b: Standing): number {
  const differences = a.losses.map((loss, i) => loss - b.losses[i]);
  return Math.sqrt(sumOfSquares(differences)) / differences.length;
}

/** In n log MSE on left-out rows. The best of all the Recipes seldom gains this much on noise. */
const LEAST_EVIDENCE = 6;
/** On very few rows it would pass over strong effects, so there this fall in log MSE is enough. */
const LEAST_FALL = 0.15;
/** A larger share of the mean's error than this is not put down to luck, even if a few rows make it uncertain. */
const PLAIN_GAIN = 0.25;

/** `rows` is how many different ones were predicted. */
export function beatsMean(standing: Standing, baseline: Standing, rows: number): boolean {
  const noise = Math.min(PLAIN_GAIN * baseline.mse, noiseBetween(standing, baseline));
  return (
    Math.log(baseline.mse / standing.mse) > Math.min(LEAST_FALL, LEAST_EVIDENCE / rows) &&
    baseline.mse - standing.mse > noise
  );
}

/** Such evidence, in n log MSE, does not come from noise. */
const SURE_EVIDENCE = 20;

export const surelyBeatsMean = (standing: Standing, baseline: Standing, rows: number): boolean =>
  rows * Math.log(baseline.mse / standing.mse) > SURE_EVIDENCE;

/** Of a one-sided test at 5%. */
const LEAST_STANDARD_ERRORS = 1.645;
/** A gain this large comes from a few rows that the plain model gets far wrong, which also swell its standard error. */
const SURE_GAIN = 1 / 3;

/** Whether it is clearly better than the plain model. Leaving terms out takes one standard error. */
export function beatsPlain(standing: Standing, plain: Standing, rows: number): boolean {
  const { scale, kind } = standing.recipe;
  const isSmaller = scale === plain.recipe.scale && !kind && standing.size < plain.size - 0.5;
  // Repeats predict the same rows again, and so hardly lower the noise.
  const noise = noiseBetween(standing, plain) * Math.sqrt(standing.losses.length / rows);
  const needed = ((isSmaller ? 1 : LEAST_STANDARD_ERRORS) * noise) / plain.mse;
  return standing.score < plain.score * (1 - Math.min(SURE_GAIN, needed));
}

/** Coefficients, and one more for each thing that makes them harder to read. */
export const complexity = ({ size, recipe }: Standing): number =>
  size + Number(recipe.kind !== undefined) + Number(recipe.scale === 'sqrt');

export const leaderOf = (standings: readonly Standing[]): Standing =>
  standings.reduce((best, each) => (each.score < best.score ? each : best));

const MOST_SLACK = 0.02;

/** The simplest of those within noise of the leader: half a standard error, and no more than 2%. */
export function warilyBest(standings: readonly Standing[]): Standing {
  const leader = leaderOf(standings);
  const slack = (each: Standing): number =>
    Math.min(MOST_SLACK, (0.5 * noiseBetween(each, leader)) / leader.mse);
  return standings
    .filter((each) => each.score === leader.score || each.score <= leader.score * (1 + slack(each)))
    .reduce((best, each) => (complexity(each) < complexity(best) - 0.5 ? each : best), leader);
}
