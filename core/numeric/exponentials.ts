import { store, Wide, type WideArray, wideArray } from './double-double';

/** A power of 2, by which each doubling is divided. */
const STEPS = 128;
const STEPS_IN_ONE = STEPS / Math.LN2;
// A step, ln 2 / STEPS, in two parts: the first is short enough that any whole number of steps times it is exact.
const STEP_HIGH = 0.6931471803691238 / STEPS;
const STEP_LOW = 1.9082149292705877e-10 / STEPS;
/** Beyond these, Math.exp takes over. */
const MOST_DOUBLINGS = 64;
const LARGEST = (MOST_DOUBLINGS - 1) * Math.LN2;

/** 2 to the power of 0, 1 / STEPS and so on, in double-double. */
function findRoots(): WideArray {
  const root = new Wide().set(1);
  const step = new Wide().set(STEP_HIGH).add(STEP_LOW);
  for (let k = 12; k > 0; k--) root.multiply(step.hi, step.lo).divide(k).add(1);
  const roots = wideArray(STEPS);
  const power = new Wide().set(1);
  for (let k = 0; k < STEPS; k++, power.multiply(root.hi, root.lo)) store(roots, k, power);
  return roots;
}

const { hi: ROOTS, lo: ROOT_ERRORS } = findRoots();
const DOUBLINGS = Float64Array.from({ length: 2 * MOST_DOUBLINGS }, (_, k) => 2 ** (k - MOST_DOUBLINGS));

/** In place, good to a unit in the last place, and faster than Math.exp: eˣ is a listed power of 2 times eʳ, where r is small. */
export function takeExponentials(values: Float64Array): void {
  for (let i = 0; i < values.length; i++) {
    const x = values[i];
    if (Math.abs(x) < LARGEST) {
      const place = (x * STEPS_IN_ONE + (MOST_DOUBLINGS * STEPS + 0.5)) | 0;
      const steps = place - MOST_DOUBLINGS * STEPS;
      const r = x - steps * STEP_HIGH - steps * STEP_LOW;
      const square = r * r;
      const growth = r + square * (1 / 2 + r * (1 / 6) + square * (1 / 24 + r * (1 / 120)));
      const root = ROOTS[place & (STEPS - 1)];
      values[i] =
        (root + (ROOT_ERRORS[place & (STEPS - 1)] + root * growth)) * DOUBLINGS[(place / STEPS) | 0];
    } else values[i] = Math.exp(x);
  }
}
