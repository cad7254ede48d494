import { InputError } from '../../notice/notice';
import { remember } from '../../runtime/remember';

export interface Range {
  min: number;
  max: number;
}

/** Every point of a thinned scatter, each coordinate as one of 65,535 steps across its range: far finer than a pixel. */
interface Cloud {
  x: Uint16Array;
  y: Uint16Array;
  across: Range;
  up: Range;
  rows: ArrayLike<number>;
}

const STEPS = 65_534;
const NOT_DRAWN = STEPS + 1;

export function rangeOf(values: ArrayLike<number>): Range {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min && value > -Infinity) min = value;
    if (value > max && value < Infinity) max = value;
  }
  return { min, max };
}

function stepsOf(values: ArrayLike<number>, { min, max }: Range): Uint16Array {
  const steps = new Uint16Array(values.length);
  const scale = max > min ? STEPS / (max - min) : 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    steps[i] = value - value === 0 ? (value - min) * scale + 0.5 : NOT_DRAWN;
  }
  return steps;
}

/** Keeps the points that thinning will hide, so that a drag can select them too. Equal clouds get the same name. */
export function keepCloud(
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  rows: ArrayLike<number>,
  across = rangeOf(xs),
  up = ys === xs ? across : rangeOf(ys),
): string {
  const x = stepsOf(xs, across);
  const y = ys === xs ? x : stepsOf(ys, up);
  let hash = 0;
  for (let i = 0; i < x.length; i++) {
    hash = Math.imul(Math.imul(hash ^ rows[i], 0x01000193) ^ (x[i] | (y[i] << 16)), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  const name = [x.length, hash, across.min, across.max, up.min, up.max].join();
  remember(keepCloud, [name], () => ({ x, y, across, up, rows }));
  return name;
}

/** The table positions of a cloud's points within a box, drawn or not. */
export function rowsInBox(name: string, width: Range, height: Range): number[] {
  const { x, y, across, up, rows } = remember(keepCloud, [name], (): Cloud => {
    throw new InputError(
      'The rows that this chart does not draw are no longer at hand, so nothing was selected. Open its pane again.',
    );
  });
  const valueAt = (step: number, { min, max }: Range): number =>
    step === NOT_DRAWN ? NaN : min + (step / STEPS) * (max - min);
  const found: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    const a = valueAt(x[i], across);
    const b = valueAt(y[i], up);
    if (a >= width.min && a <= width.max && b >= height.min && b <= height.max) found.push(rows[i]);
  }
  return found;
}
