import { designColumns } from '../../../design/design-rows';
import { type Neighbours, neighboursOf } from '../../../infer/checks/neighbours';
import { NO_TEST, type Test } from '../../../infer/checks/test';
import { rank } from '../../../model/fit';
import { weightsOf } from '../../../model/observed';
import { singularValues } from '../../../numeric/decompositions';
import { normalUpperTail } from '../../../numeric/distributions';
import { indices } from '../../../numeric/sums';
import { dot, subtract } from '../../../numeric/vectors';
import type { LeastSquaresFit } from '../fit';
import { residualDf } from '../statistics';
import { weightedResiduals } from './influence';

// d = e′Ae / e′e, where A = D′D and D takes differences. Its distribution depends on M = I − QQ′, for a basis Q of the columns.

const FEWEST_ROWS_FOR_NORMAL = 100;
const MOST_BASIS_WORK = 1e7;

function timesA(x: Float64Array, { earlier, later }: Neighbours): Float64Array {
  const result = new Float64Array(x.length);
  for (let k = 0; k < later.length; k++) {
    const difference = x[later[k]] - x[earlier[k]];
    result[later[k]] += difference;
    result[earlier[k]] -= difference;
  }
  return result;
}

/** Mx, in place. */
function project(x: Float64Array, basis: readonly Float64Array[]): Float64Array {
  for (const q of basis) subtract(x, dot(q, x), q);
  return x;
}

/** By Gram-Schmidt, twice over for accuracy. */
function basisOf(fit: LeastSquaresFit): Float64Array[] {
  const [columns, weights] = [designColumns(fit.encoding, fit), weightsOf(fit.plan, fit)];
  const basis: Float64Array[] = [];
  for (const column of fit.solution.kept) {
    const x = weights ? columns[column].map((value, i) => value * Math.sqrt(weights[i])) : columns[column];
    const length = Math.sqrt(dot(project(project(x, basis), basis), x));
    for (let i = 0; i < x.length; i++) x[i] /= length;
    basis.push(x);
  }
  return basis;
}

/** P(Σ cᵢχ²ᵢ < 0) by Imhof's integral, taken over log u, where the trapezoid rule converges fast. */
function belowZero(coefficients: readonly number[]): number {
  const STEP = 0.05;
  let integral = 0;
  for (let log = -36; log < 40; log += STEP) {
    const u = Math.exp(log);
    const angle = coefficients.reduce((sum, c) => sum + Math.atan(c * u), 0) / 2;
    const decay = coefficients.reduce((sum, c) => sum + Math.log1p((c * u) ** 2), 0) / 4;
    integral += STEP * Math.sin(angle) * Math.exp(-decay);
    if (decay > 40) break;
  }
  return Math.min(1, Math.max(0, 0.5 - integral / Math.PI));
}

function exactTail(d: number, basis: Float64Array[], n: number, pairs: Neighbours): number {
  const matrix = indices(n).map((i) => {
    const unit = new Float64Array(n).fill(1, i, i + 1);
    return Array.from(project(timesA(project(unit, basis), pairs), basis));
  });
  const eigenvalues = singularValues(matrix).values.slice(0, n - basis.length);
  return belowZero(eigenvalues.map((value) => value - d));
}

/** With d's exact mean and variance, from the traces of MA and (MA)². */
function normalTail(d: number, basis: Float64Array[], n: number, pairs: Neighbours): number {
  const { earlier, later } = pairs;
  const inner = later.reduce((count, place, k) => count + Number(place === earlier[k + 1]), 0);
  let first = 2 * later.length;
  let second = 4 * later.length + 2 * inner;
  for (const q of basis) {
    const image = timesA(q, pairs);
    first -= dot(q, image);
    second += basis.reduce((sum, other) => sum + dot(other, image) ** 2, -2 * dot(image, image));
  }
  const df = n - basis.length;
  const centre = first / df;
  return normalUpperTail((centre - d) / Math.sqrt((2 * (second - first * centre)) / (df * (df + 2))));
}

/** Whether the model is too large for d's own moments, so that mean 2 and variance 4/n stand in. */
export const usesLargeSample = (fit: LeastSquaresFit): boolean =>
  fit.rows.length * rank(fit) ** 2 > MOST_BASIS_WORK;

/** Of the weighted residuals. As in lmtest, p is the chance of a d this low, and is exact below 100 rows. */
export function durbinWatson(fit: LeastSquaresFit): Test {
  const pairs = neighboursOf(fit);
  if (!pairs.later.length) return NO_TEST;
  const e = weightedResiduals(fit);
  const statistic = dot(e, timesA(e, pairs)) / dot(e, e);
  if (residualDf(fit) < 2) return { statistic, p: NaN, df: [] };
  const tail = e.length < FEWEST_ROWS_FOR_NORMAL ? exactTail : normalTail;
  return { statistic, p: tail(statistic, usesLargeSample(fit) ? [] : basisOf(fit), e.length, pairs), df: [] };
}

/** 1 − d/2, with d as it would be if every row but the first followed another. */
export const neighbourCorrelation = (fit: LeastSquaresFit, d: number): number =>
  1 - (d / 2) * ((fit.rows.length - 1) / neighboursOf(fit).later.length);
