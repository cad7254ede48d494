import lowess from '@stdlib/stats-lowess';
import { checkpoint } from '../runtime/host';
import { indices, mean } from './sums';

const FEWEST_POINTS = 10;
const MOST_SMOOTHED = 600;
export const MOST_BINNED = 30_000;
const BINS = 200;

/**
 * R's `lowess`. Many points are first reduced to the means of equally full bins, which are steady enough
 * for a narrower span and no robust steps.
 */
export function smoothed(
  x: Float64Array,
  y: Float64Array,
  isRobust = true,
): { x: number[]; y: number[] } | undefined {
  checkpoint();
  const step = Math.ceil(x.length / MOST_BINNED) | 1;
  const order = indices(Math.ceil(x.length / step))
    .map((k) => k * step)
    .filter((i) => Number.isFinite(x[i] + y[i]))
    .sort((a, b) => x[a] - x[b]);
  if (order.length < FEWEST_POINTS) return undefined;
  const isBinned = order.length > MOST_SMOOTHED;
  const edge = (bin: number): number => Math.round((bin * order.length) / BINS);
  const [across, up] = [x, y].map((values) => {
    const sorted = order.map((i) => values[i]);
    return isBinned ? indices(BINS).map((bin) => mean(sorted.slice(edge(bin), edge(bin + 1)))) : sorted;
  });
  const curve = lowess(across, up, {
    sorted: true,
    ...(!isRobust && { nsteps: 0 }),
    ...(isBinned && { f: 0.3, nsteps: 0 }),
  });
  return { x: curve.x, y: curve.y };
}
