import type { Axis, Chart, Mark } from '../../core/blocks/chart';

const same = (value: number): number => value;

/** From a value to its position, which is proportional to distance along the axis. */
export const positionOn = ({ log }: Axis): ((value: number) => number) =>
  log ? (value) => Math.log10(Math.max(0, value)) : same;

export const valueOn = ({ log }: Axis): ((position: number) => number) =>
  log ? (position) => 10 ** position : same;

const COORDINATES = { x: 'x', x1: 'x', x2: 'x', y: 'y', y1: 'y', y2: 'y', lower: 'y', upper: 'y' } as const;

/** A mark with positions for its values. */
export function positioned(mark: Mark, chart: Chart): Mark {
  const moved: Record<string, unknown> = { ...mark };
  for (const [key, side] of Object.entries(COORDINATES)) {
    const values = moved[key] as number[] | number | undefined;
    if (!chart[side].log || values === undefined) continue;
    const position = positionOn(chart[side]);
    moved[key] = Array.isArray(values) ? values.map(position) : position(values);
  }
  return moved as unknown as Mark;
}

/** 1, 2 or 5 times a power of ten. ECharts would also step by 3, which passes over 0.5 and 1. */
export function roundStep(gap: number): number {
  const power = Math.floor(Math.log10(gap));
  const size = gap / 10 ** power;
  return Number(`${size < 1.5 ? 1 : size < 3.75 ? 2 : size < 7 ? 5 : 10}e${power}`);
}

export const multiples = (from: number, to: number, step: number): number[] =>
  Array.from({ length: Math.floor((to - from) / step) + 2 }, (_, i) => (Math.floor(from / step) + i) * step);

/** About `count` round values between two powers of ten. Within a narrow range they are evenly spaced. */
export function logTicks([low, high]: [number, number], count: number): number[] {
  const gap = (high - low) / count;
  const leads = gap > 0.6 ? [1] : gap > 0.42 ? [1, 3] : gap > 0.22 ? [1, 2, 5] : [1, 2, 3, 5, 7];
  const values =
    high - low < 0.8
      ? multiples(10 ** low, 10 ** high, roundStep((10 ** high - 10 ** low) / count))
      : multiples(low, high, Math.max(1, Math.round(gap))).flatMap((power) =>
          leads.map((lead) => Number(`${lead}e${power}`)),
        );
  return values.filter((value) => Math.log10(value) >= low && Math.log10(value) <= high);
}
