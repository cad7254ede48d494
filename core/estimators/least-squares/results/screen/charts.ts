import type { ChartBlock } from '../../../../blocks/block';
import type { Mark, Toggle } from '../../../../blocks/chart';
import { normalQuantile } from '../../../../numeric/distributions';
import { noteOf, numberText } from '../../../../results/wording';
import type { Effects } from '../../screening/effects';
import type { ChartLabels, Listed } from './listing';

const MOST_BARS = 31;
const MOST_LABELS = 10;
const HALF_BAR = 0.36;

interface Placed extends Listed {
  x: number;
  y: number;
}

/** One mark for the effects that the model has, and a grey one for the rest. */
const byKeeping = (placed: readonly Placed[], markOf: (some: Placed[]) => Mark): Mark[] =>
  [true, false].flatMap((isKept) => {
    const some = placed.filter((effect) => effect.isKept === isKept);
    return some.length
      ? [{ ...markOf(some), series: isKept ? 'In the model' : 'Left out', muted: !isKept }]
      : [];
  });

const toggleOf = ({ x, y, label, longLabel, effect, isKept, toggle }: Placed): Toggle => ({
  ...toggle,
  x,
  y,
  name: label,
  text: `${longLabel}: ${numberText(effect)}`,
  isOn: isKept,
});

/** A half-normal plot and a Pareto chart of `listed`, which has the clearest first. */
export function effectCharts(
  listed: readonly Listed[],
  { df, areEquallyPrecise }: Effects,
  labels: ChartLabels,
  response: string,
  width?: 'half',
): ChartBlock[] {
  const [first] = listed;
  // Effects of unequal precision can only be compared through their t.
  const isScaled = !areEquallyPrecise && Number.isFinite(first.t);
  const sizeOf = ({ effect, t }: Listed): number => Math.abs(isScaled ? t : effect);
  const error = isScaled ? 1 : first.error;
  const margin = (first.margin / first.error) * error;
  const max = 1.08 * Math.max(sizeOf(first), margin || 0) || 1;
  const x = { label: isScaled ? 'Size of t' : `Size of the effect on ${response}`, min: 0, max };
  const rule: Mark[] = margin ? [{ type: 'rule', x: margin }] : [];
  const ruleNote =
    margin > 0 &&
    `An effect stands out beyond the dashed line, at ${df ? '' : 'Lenth’s margin of '}${numberText(margin, 3)}.`;
  const points = listed.map((effect, k) => ({
    ...effect,
    x: sizeOf(effect),
    y: normalQuantile(1 - (k + 0.5) / (2 * listed.length)),
  }));
  const named = points.filter(({ standsOut }, k) => (standsOut || (k < 3 && !margin)) && k < MOST_LABELS);
  const top = 1.1 * points[0].y;
  const bars = listed.slice(0, MOST_BARS).map((effect, k) => ({ ...effect, x: sizeOf(effect), y: k }));
  return [
    {
      type: 'chart',
      id: 'half-normal',
      title: 'Half-normal plot of the effects',
      width,
      x,
      y: { label: 'Half-normal score', min: 0, max: top },
      marks: [
        ...(error ? [{ type: 'line' as const, x: [0, error * top], y: [0, top], muted: true }] : []),
        ...rule,
        ...byKeeping(points, (some) => ({
          type: 'points',
          x: some.map((each) => each.x),
          y: some.map((each) => each.y),
        })),
        {
          type: 'text',
          x: named.map((each) => each.x),
          y: named.map((each) => each.y),
          text: named.map(labels.of),
        },
      ],
      toggles: points.map(toggleOf),
      note: noteOf(error > 0 && 'Effects that are only noise lie near the solid line.', labels.key),
    },
    {
      type: 'chart',
      id: 'pareto',
      title: 'Pareto chart of the effects',
      width,
      x,
      y: { label: '', categories: bars.map(labels.of) },
      marks: [
        ...byKeeping(bars, (some) => ({
          type: 'rects',
          x1: some.map(() => 0),
          x2: some.map((each) => each.x),
          y1: some.map(({ y }) => y - HALF_BAR),
          y2: some.map(({ y }) => y + HALF_BAR),
        })),
        ...rule,
      ],
      toggles: bars.map(toggleOf),
      note: noteOf(
        ruleNote,
        listed.length > MOST_BARS && `The largest ${MOST_BARS} of ${listed.length} are shown.`,
        labels.key,
      ),
    },
  ];
}
