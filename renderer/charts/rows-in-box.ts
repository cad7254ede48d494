import type { Chart } from '../../core/blocks/chart';
import { ask } from '../state/live.svelte';
import { isBetween, type Pixel, type TwoWayScale } from './picking';

type Range = { min: number; max: number };
const spanning = (values: number[]): Range => ({ min: Math.min(...values), max: Math.max(...values) });

/** The rows within a dragged box, with those that thinning left undrawn. None if some cannot be found. */
export async function rowsInBox(chart: Chart, scale: TwoWayScale, from: Pixel, to: Pixel): Promise<number[]> {
  const x = spanning([from.x, to.x].map(scale.inverse.x));
  const y = spanning([from.y, to.y].map(scale.inverse.y));
  const found: number[][] = [];
  for (const mark of chart.marks) {
    if (mark.type !== 'points' || !mark.rows) continue;
    const isInside = (_: number, i: number): boolean =>
      isBetween(mark.x[i], x.min, x.max) && isBetween(mark.y[i], y.min, y.max);
    const drawn = mark.rows.filter(isInside);
    found.push(drawn);
    if (!mark.cloud || (mark.isRising && !drawn.length)) continue;
    const heights = spanning(mark.y.filter(isInside));
    const inCloud = (side: 'x' | 'y', range: Range): Range =>
      mark.cloudLogs?.includes(side) ? spanning([range.min, range.max].map(Math.log)) : range;
    const box = mark.isRising ? { x: heights, y: heights } : { x: inCloud('x', x), y: inCloud('y', y) };
    const hidden = await ask('rowsInBox', { cloud: mark.cloud, ...box });
    if (!hidden) return [];
    found.push(hidden);
  }
  return [...new Set(found.flat())];
}
