import { tukeyBox } from '../../numeric/quantiles';
import type { Mark } from '../chart';

/** The values of each group, by counting sort. */
export function splitByCode(values: Float64Array, codes: Int32Array, groupCount: number): Float64Array[] {
  const ends = new Uint32Array(groupCount + 1);
  for (let i = 0; i < codes.length; i++) ends[codes[i] + 1]++;
  for (let group = 0; group < groupCount; group++) ends[group + 1] += ends[group];
  const sorted = new Float64Array(values.length);
  for (let i = 0; i < codes.length; i++) sorted[ends[codes[i]]++] = values[i];
  return Array.from({ length: groupCount }, (_, group) =>
    sorted.subarray(group ? ends[group - 1] : 0, ends[group]),
  );
}

const HALF_WIDTH = 0.26;

/** Tukey's boxes at 0, 1, … */
export function boxMarks(groups: readonly Float64Array[]): Mark[] {
  const boxes = groups.flatMap((values, at) => {
    if (!values.length) return [];
    return [{ at, left: at - HALF_WIDTH, right: at + HALF_WIDTH, ...tukeyBox(values) }];
  });
  type Key = keyof (typeof boxes)[number];
  const of = (...keys: Key[]): number[] => boxes.flatMap((box) => keys.map((key) => box[key]));
  return [
    { type: 'rects', muted: true, x1: of('left'), x2: of('right'), y1: of('q1'), y2: of('q3') },
    {
      type: 'segments',
      muted: true,
      x1: of('at', 'at', 'left'),
      x2: of('at', 'at', 'right'),
      y1: of('low', 'q3', 'median'),
      y2: of('q1', 'high', 'median'),
    },
  ];
}

/** Level positions, spread sideways by a fixed sequence so that equal values do not hide each other. */
export function jittered(codes: Int32Array, width = 0.3): Float64Array {
  const x = new Float64Array(codes.length);
  for (let i = 0; i < x.length; i++) x[i] = codes[i] + width * (((i * 0.6180339887498949) % 1) - 0.5);
  return x;
}
