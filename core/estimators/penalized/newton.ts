import { sum } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';
import { descend, type Descent, notSettled, startDescent } from './descent';
import { addColumns, dotWith, type Stored } from './sparse';
import { addScaled, dot, largestSize } from './vectors';
import type { Solution } from './problem';
import { inOwnUnits, type Scaling } from './scaled';

/** The slopes' shifted columns, written out. A row that is left out has the weight 0. */
export interface Rows {
  columns: readonly Stored[];
  y: Float64Array;
  weights: Float64Array;
}

/** A row's deviance is twice this, less a constant. */
export const rowLoss = (y: number, eta: number): number =>
  Math.log1p(Math.exp(-Math.abs(eta))) + (eta > 0 ? (1 - y) * eta : -y * eta);

/** Writes each row's score w(y − p) and information wp(1 − p). */
function weigh(
  { y, weights }: Rows,
  eta: Float64Array,
  scores: Float64Array,
  information: Float64Array,
): void {
  for (let i = 0; i < y.length; i++) {
    if (!weights[i]) continue;
    const odds = Math.exp(-Math.abs(eta[i]));
    const likely = 1 / (1 + odds);
    const unlikely = odds * likely;
    scores[i] = weights[i] * (eta[i] > 0 ? y[i] - 1 + unlikely : y[i] - unlikely);
    information[i] = weights[i] * Math.max(likely * unlikely, 1e-12);
  }
}

/** The second derivatives in the scaled slopes, with the intercept solved out by centring on `centres`. */
interface Curvature {
  total: number;
  centres: Float64Array;
  descent: Descent;
  /** The rows' information now, as a multiple of `total`. It keeps an ageing curvature to scale. */
  stiffness: number;
}

function curvatureAt(
  { columns }: Rows,
  scaled: Scaling,
  information: Float64Array,
  values: Float64Array,
): Curvature {
  const { spreads, weight, gradient } = scaled;
  const count = information.length;
  const total = sum(information);
  const centres = values.map((_, j) => dotWith(columns[j], information) / total);
  const weighted = new Float64Array(count);
  // Only among the columns that move: the gradient of the others is read from the rows at each step.
  const known = new Map<number, Float64Array>();
  function fill(j: number, column: Float64Array): void {
    addColumns(weighted.fill(-centres[j]), [columns[j]], [1]);
    for (let i = 0; i < count; i++) weighted[i] *= information[i];
    known.set(j, column.fill(0));
    for (const [k, other] of known)
      column[k] = other[j] = dotWith(columns[k], weighted) / (weight * spreads[j] * spreads[k]);
  }
  const descent = startDescent(fill, values, gradient.slice(), largestSize(gradient));
  return { total, centres, descent, stiffness: 1 };
}

/** A step that moves no η by more than this changes the curvature too little to overshoot. */
const SAFE_MOVE = 0.2;
/** The curvature is kept while each step is at most this share of the last. With more columns it costs more steps to renew. */
const leastProgress = ({ descent }: Curvature): number =>
  Math.min(0.3, Math.max(0.05, descent.active.length / 400));
/** The next step is expected to shrink as the last did, but to no less than this share. */
const MOST_PROGRESS = 0.01;
const MOST_STEPS = 200;

/**
 * Minimizes deviance/2n + λ(α‖β‖₁ + (1 − α)‖β‖²/2) at each λ by Newton's steps, until no scaled coefficient would
 * move by `tolerance`. The rows must have both outcomes. `eta` covers every row, and is overwritten by the next.
 */
export function* logisticPath(
  rows: Rows,
  scaled: Scaling,
  lambdas: readonly number[],
  alpha: number,
  tolerance: number,
): Generator<Solution & { eta: Float64Array }> {
  const { columns, y, weights } = rows;
  const { spreads, weight } = scaled;
  const n = y.length;
  const share = dot(y, weights, n) / weight;
  let intercept = Math.log(share / (1 - share));
  const values = new Float64Array(columns.length);
  const eta = new Float64Array(n).fill(intercept);
  const [scores, information, moves] = [0, 1, 2].map(() => new Float64Array(n));
  let curvature: Curvature | undefined;

  function objective(at: Float64Array, length: number, lambda: number): number {
    let loss = 0;
    for (let i = 0; i < n; i++)
      if (weights[i]) loss += weights[i] * rowLoss(y[i], eta[i] + length * moves[i]);
    return loss / weight + lambda * sum(at.map((b) => alpha * Math.abs(b) + ((1 - alpha) * b * b) / 2));
  }

  /** Reads the gradient from the rows. `shift` is the intercept's own step. */
  function measure(): Curvature & { shift: number } {
    weigh(rows, eta, scores, information);
    curvature ??= curvatureAt(rows, scaled, information.slice(), values);
    const { descent, centres, total } = curvature;
    const stiffness = (curvature.stiffness = sum(information) / total);
    const score = sum(scores);
    for (let j = 0; j < values.length; j++)
      descent.gradient[j] =
        spreads[j] && (dotWith(columns[j], scores) - centres[j] * score) / (weight * spreads[j] * stiffness);
    return { ...curvature, shift: score / total / stiffness };
  }

  /** Returns how far the whole step would go. At the last λ's minimum, the descent already holds the gradient. */
  function step(lambda: number, isAtMinimum: boolean): number {
    const { descent, centres, stiffness, shift } =
      isAtMinimum && curvature ? { ...curvature, shift: 0 } : measure();
    const before = values.slice();
    descend(descent, (lambda * alpha) / stiffness, (lambda * (1 - alpha)) / stiffness);
    const change = values.map((value, j) => value - before[j]);
    const slopes = inOwnUnits(change, scaled);
    const lift = shift - dot(slopes, centres, slopes.length);
    addColumns(moves.fill(lift), columns, slopes);
    let length = 1;
    if (largestSize(moves) > SAFE_MOVE) {
      const start = objective(before, 0, lambda) * (1 + 1e-13);
      while (length > 1e-9 && !(objective(values, length, lambda) <= start)) {
        length /= 2;
        values.set(before.map((value, j) => value + length * change[j]));
      }
      if (length < 1) curvature = undefined;
    }
    intercept += length * lift;
    addScaled(eta, moves, length, n);
    return Math.max(largestSize(change), Math.abs(shift));
  }

  for (const lambda of lambdas) {
    for (let count = 0, last = Infinity; ; count++) {
      if (count === MOST_STEPS) throw notSettled();
      if (n * values.length > 20_000) checkpoint();
      const size = step(lambda, !count);
      if (Number.isNaN(size)) throw notSettled();
      if (curvature && size > leastProgress(curvature) * last) curvature = undefined;
      if (count && size * Math.min(1, Math.max(MOST_PROGRESS, size / last || 0)) <= tolerance) break;
      last = size;
    }
    yield { intercept, slopes: inOwnUnits(values, scaled), eta };
  }
}
