import { mean, sum, sumOfSquares } from '../../numeric/sums';
import { subtract } from '../../numeric/vectors';
import type { Recipe } from '../settings';
import type { Outcome, Trial } from './trials';

/** A Recipe's record over the splits tried so far. Its Outcome is the mean of theirs. */
export interface Standing extends Outcome {
  recipe: Recipe;
  /** The squared error of each prediction. */
  losses: Float64Array;
  mse: number;
  /** What it is ranked by: RMSE × mean absolute error, which a few wild rows sway less than MSE. For yes/no, MSE. */
  score: number;
}

export function standingOf(recipe: Recipe, trials: readonly Trial[], isYesNo: boolean): Standing {
  const losses = new Float64Array(sum(trials.map(({ errors }) => errors.length)));
  let at = 0;
  for (const { errors } of trials) for (const error of errors) losses[at++] = error * error;
  const mse = mean(losses);
  const score = isYesNo ? mse : Math.sqrt(mse) * mean(losses.map(Math.sqrt));
  const sampleErrors = new Float64Array(trials[0].sampleErrors.length);
  for (const trial of trials) subtract(sampleErrors, -1 / trials.length, trial.sampleErrors);
  const isStraight = trials.every((trial) => trial.isStraight);
  return { recipe, losses, mse, score, sampleErrors, isStraight, size: mean(trials.map(({ size }) => size)) };
}

/** The standard error of the difference in mean squared error, from the same rows. */
function noiseBetween(a: Standing, b: Standing): number {
  const differences = a.losses.map((loss, i) => loss - b.losses[i]);
  return Math.sqrt(sumOfSquares(differences)) / differences.length;
}

/** Up to this many, the scores are too noisy to go by alone. */
export const FEW_ROWS = 100;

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

/** Coefficients, and one more for each thing that makes them harder to read. */
export const complexity = ({ size, recipe }: Standing): number =>
  size + Number(recipe.kind !== undefined) + Number(recipe.scale === 'sqrt');

/** Whether it is the model of every predictor as it is. */
export const isPlain = ({ recipe }: Standing): boolean => recipe.terms === 'straight' && !recipe.kind;

export const leaderOf = (standings: readonly Standing[]): Standing =>
  standings.reduce((best, each) => (each.score < best.score ? each : best));
