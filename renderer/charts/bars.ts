import type { Chart } from '../../core/blocks/chart';
import { ask } from '../state/live.svelte';
import type { Pixel, Scale } from './picking';

/** A bar that stands for table rows, in pixels. `x` and `y` are its middle. */
export interface Bar extends Pixel, Record<'left' | 'right' | 'base' | 'top', number> {
  /** The name of its set of bars, and its place there. */
  name: string;
  place: number;
}

/** From left to right. */
export function barsOf(chart: Chart, scale: Scale): Bar[] {
  return chart.marks
    .flatMap((mark) => {
      if (mark.type !== 'rects' || !mark.bars) return [];
      const name = mark.bars;
      return mark.x1.map((_, place): Bar => {
        const [left, right] = [mark.x1[place], mark.x2[place]].map((value) => scale.x(value));
        const [base, top] = [mark.y1[place], mark.y2[place]].map((value) => scale.y(value));
        return { name, place, left, right, base, top, x: (left + right) / 2, y: (base + top) / 2 };
      });
    })
    .filter(({ x, y }) => Number.isFinite(x + y))
    .sort((a, b) => a.x - b.x);
}

const overlap = (a: number[], b: number[]): boolean =>
  Math.max(...a) >= Math.min(...b) && Math.max(...b) >= Math.min(...a);

/** Whether any of a bar is in the box between two corners. */
export const touches = ({ left, right, base, top }: Bar, from: Pixel, to: Pixel): boolean =>
  overlap([left, right], [from.x, to.x]) && overlap([base, top], [from.y, to.y]);

/** None, if some cannot be found. */
export async function rowsInBars(bars: readonly Bar[]): Promise<number[]> {
  const found: number[][] = [];
  for (const name of new Set(bars.map((bar) => bar.name))) {
    const chosen = bars.filter((bar) => bar.name === name).map(({ place }) => place);
    const rows = await ask('rowsInBars', { bars: name, chosen });
    if (!rows) return [];
    found.push(Array.from(rows));
  }
  return found.flat();
}
