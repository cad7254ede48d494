import { InputError } from '../../notice/notice';
import { indices } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';
import {
  addColumn,
  openTriangular,
  removeRow,
  solveWith,
  type Triangular,
  writeNextRow,
} from '../../numeric/triangular';
import { addScaled, dot, largestSize } from './vectors';

/**
 * A walk down ½b′Hb − c′b + l1‖b‖₁ + ½l2‖b‖², kept from one penalty to the next. The coordinates that are not 0 move
 * together, by an exact solve: one at a time, they would crawl on the collinear columns that a penalty is wanted for.
 */
export interface Descent {
  /** Of H. Only those of coordinates that move are asked for. */
  column(j: number): Float64Array;
  values: Float64Array;
  /** c − Hb. */
  gradient: Float64Array;
  /** The size against which a gradient counts as 0. */
  scale: number;
  active: number[];
  signs: Int8Array;
  /** Of H + `ridge` × I, on the active coordinates. */
  factor: Triangular;
  ridge: number;
}

export const notSettled = (): InputError =>
  new InputError(
    'The penalized fit did not settle. Use a larger penalty, or remove terms that repeat others.',
  );

/** It ends any earlier Descent on this thread. `fill` writes a column of H, and is called at most once for each. */
export function startDescent(
  fill: (j: number, column: Float64Array) => void,
  values: Float64Array,
  gradient: Float64Array,
  scale: number,
): Descent {
  const count = values.length;
  const factor = openTriangular(count);
  const known: (Float64Array | undefined)[] = Array.from(values, () => undefined);
  function column(j: number): Float64Array {
    const own = known[j] ?? factor.columns.subarray(j * count, (j + 1) * count);
    if (!known[j]) fill(j, own);
    return (known[j] = own);
  }
  const active = indices(count).filter((j) => values[j]);
  const signs = new Int8Array(values.map(Math.sign));
  return { column, values, gradient, scale, active, signs, factor, ridge: NaN };
}

/** Returns the share of column j that the factor's rows leave. */
function prepareRow({ column, active, factor, ridge }: Descent, j: number): number {
  const whole = column(j);
  const { size, vector } = factor;
  if (size % 256 === 255) checkpoint();
  for (let k = 0; k < size; k++) vector[k] = whole[active[k]];
  return writeNextRow(factor, whole[j] + ridge);
}

const MOST_ALWAYS_FACTORED = 24;
/** A large factor serves as a preconditioner until the ridge has changed this many times over. */
const MOST_RIDGE_RATIO = 3;

function factorFor(descent: Descent, l2: number): void {
  const { ridge, active } = descent;
  const isNear = ridge < MOST_RIDGE_RATIO * l2 && l2 < MOST_RIDGE_RATIO * ridge;
  if (ridge === l2 || (isNear && active.length > MOST_ALWAYS_FACTORED)) return;
  descent.ridge = l2;
  descent.factor.size = 0;
  for (const j of active) {
    prepareRow(descent, j);
    descent.factor.size++;
  }
}

/** (H + l2 I)⁻¹ pull, by conjugate gradients. With M = LL′ that matrix is M + (l2 − ridge)I, so H is never read. */
function solveActive({ factor, ridge, scale }: Descent, pull: Float64Array, l2: number): Float64Array {
  const count = factor.size;
  const solved = pull.slice(0, count);
  solveWith(factor, solved);
  if (ridge === l2) return solved;
  const left = pull.slice(0, count);
  const [step, direction, timesM] = [0, 1, 2].map(() => new Float64Array(count));
  for (let round = 0, last = Infinity; round < 50 && largestSize(left) > 1e-13 * scale; round++) {
    const size = dot(left, solved, count);
    for (let k = 0; k < count; k++) {
      direction[k] = solved[k] + (size / last) * direction[k];
      timesM[k] = left[k] + (size / last) * timesM[k];
    }
    last = size;
    const length = size / (dot(direction, timesM, count) + (l2 - ridge) * dot(direction, direction, count));
    addScaled(step, direction, length, count);
    addScaled(left, timesM, -length, count);
    addScaled(left, direction, -length * (l2 - ridge), count);
    solved.set(left);
    solveWith(factor, solved);
  }
  return step;
}

/** A column that the active ones all but make up can only take the place of one, and so enters alone. */
const LEAST_NEW_SHARE = 1e-10;

function admit(descent: Descent, entering: number[], maySwap: boolean): void {
  const { gradient, factor, active, signs } = descent;
  entering.sort((a, b) => Math.abs(gradient[b]) - Math.abs(gradient[a]));
  for (const j of entering) {
    const isDependent = prepareRow(descent, j) < LEAST_NEW_SHARE;
    if (isDependent && !(maySwap && j === entering[0])) continue;
    factor.size++;
    active.push(j);
    signs[j] = Math.sign(gradient[j]);
    if (isDependent) return;
  }
}

/** What is left of the gradient on each active coordinate. */
function pullOn({ active, gradient, signs, values }: Descent, l1: number, l2: number): Float64Array {
  const pull = new Float64Array(active.length);
  for (let k = 0; k < pull.length; k++) {
    const j = active[k];
    pull[k] = gradient[j] - l1 * signs[j] - l2 * values[j];
  }
  return pull;
}

/** To the least point with the active signs. A coordinate that reaches 0 on the way stops there, and leaves. */
function move(descent: Descent, l1: number, l2: number): void {
  const { active, values, signs, gradient } = descent;
  const before = values.slice();
  const pull = pullOn(descent, l1, l2);
  for (;;) {
    const step = solveActive(descent, pull, l2);
    let share = 1;
    let leaving = -1;
    for (let k = 0; l1 > 0 && k < active.length; k++) {
      const j = active[k];
      if (signs[j] * step[k] >= 0 || -values[j] / step[k] > share) continue;
      share = Math.max(0, -values[j] / step[k]);
      leaving = k;
    }
    for (let k = 0; k < active.length; k++) {
      values[active[k]] += share * step[k];
      pull[k] *= 1 - share;
    }
    if (leaving < 0) break;
    values[active[leaving]] = signs[active[leaving]] = 0;
    active.splice(leaving, 1);
    pull.copyWithin(leaving, leaving + 1);
    removeRow(descent.factor, leaving);
  }
  const { factor } = descent;
  factor.vector.set(gradient);
  for (let j = 0; j < values.length; j++)
    if (values[j] !== before[j]) addColumn(factor, j, before[j] - values[j]);
  gradient.set(factor.vector);
}

/** Moves to the minimum, where the gradient is within l1 of 0 on every coordinate that is 0, and balanced on the rest. */
export function descend(descent: Descent, l1: number, l2: number): void {
  const { gradient, signs, values, scale } = descent;
  factorFor(descent, l2);
  for (let round = 0; round < 100 + 4 * values.length; round++) {
    const tolerance = 1e-11 * scale + 1e-14 * largestSize(values);
    const entering: number[] = [];
    for (let j = 0; j < values.length; j++)
      if (!signs[j] && Math.abs(gradient[j]) > l1 + tolerance) entering.push(j);
    if (round && !entering.length && largestSize(pullOn(descent, l1, l2)) <= tolerance) return;
    admit(descent, entering, round > 0);
    move(descent, l1, l2);
  }
  throw notSettled();
}
