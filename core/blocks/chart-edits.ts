import { z } from 'zod';
import { addressKey } from './address';
import type { Block, ChartBlock } from './block';
import { type Axis, type Chart, isInterval, type Mark } from './chart';
import { type Feature, remarksText } from './remarks';

export const PIXELS_PER = { cm: 96 / 2.54, in: 96 };
export const FONT_SIZES = { min: 5, usual: 8.625, max: 24 };
export const LONGEST_TITLE = 300;
export const SIDES = ['x', 'y'] as const;

const titleSchema = z.string().max(LONGEST_TITLE).optional();
const axisEditsSchema = z.object({
  title: titleSchema,
  min: z.number().optional(),
  max: z.number().optional(),
});

/** What is absent is automatic. */
export const chartEditsSchema = z.object({
  title: titleSchema,
  x: axisEditsSchema.prefault({}),
  y: axisEditsSchema.prefault({}),
  unit: z.enum(['cm', 'in']).default('cm'),
  width: z.number().positive().optional(),
  height: z.number().positive().optional(),
  fontSize: z.number().min(FONT_SIZES.min).max(FONT_SIZES.max).optional(),
  isGrey: z.boolean().default(false),
  hidesPoints: z.boolean().default(false),
  hidesBands: z.boolean().default(false),
});

export type ChartEdits = z.output<typeof chartEditsSchema>;
type AxisEdits = ChartEdits['x'];

export const noEdits = (): ChartEdits => ({
  x: {},
  y: {},
  unit: 'cm',
  isGrey: false,
  hidesPoints: false,
  hidesBands: false,
});

export const isUnedited = (edits: ChartEdits): boolean =>
  Object.values({ ...edits, unit: false, x: false, y: false })
    .concat(Object.values(edits.x), Object.values(edits.y))
    .every((value) => value === undefined || value === false);

/** A chart's edits, with patterns for the automatic titles that it had when they were made. One that is absent matches nothing. */
export interface KeptEdits {
  key: string;
  edits: ChartEdits;
  was: Partial<Record<'title' | 'x' | 'y', string>>;
}

export const ownTitle = (chart: ChartBlock): string => chart.captioned?.ownTitle ?? chart.title;

/** The edits that still hold: those of an axis that now shows something else lie dormant, and the title with them. */
export function editsFor(chart: ChartBlock, kept: readonly KeptEdits[]): ChartEdits | undefined {
  const key = kept.length && chart.address && addressKey(chart.address);
  const found = kept.find((other) => other.key === key);
  if (!found) return undefined;
  const { edits, was } = found;
  const matches = (text: string, pattern?: string): boolean =>
    pattern !== undefined && new RegExp(`^${pattern}$`).test(text);
  const x = matches(chart.x.label, was.x);
  const y = matches(chart.y.label, was.y);
  // An automatic title may hold a figure, such as r or the confidence level, which the user's may have copied.
  const isTitled = x && y && (!/\d/.test(edits.title ?? '') || matches(ownTitle(chart), was.title));
  const of = (side: 'x' | 'y'): AxisEdits =>
    chart[side].categories ? { title: edits[side].title } : edits[side];
  return { ...edits, title: isTitled ? edits.title : undefined, x: x ? of('x') : {}, y: y ? of('y') : {} };
}

const isRows = (mark: Mark): boolean => mark.type === 'points' && mark.rows !== undefined;
const isShaded = (mark: Mark): boolean => mark.type === 'rects' && mark.shade !== undefined;

/** Points can go only if a fit, a box or a surface would be left. */
export const canHidePoints = ({ marks }: Chart): boolean =>
  marks.some(isRows) && marks.some((mark) => mark.type === 'rects' || (mark.type === 'line' && !mark.muted));

/** What each of a mark's pieces spans, as [x, x, y, y]. */
function spans(mark: Mark): number[][] {
  switch (mark.type) {
    case 'points':
      return mark.x.map((x, i) => [x, x, mark.y[i], mark.y[i]]);
    case 'line':
      return mark.x.map((x, i) => [x, mark.x[i + 1] ?? x, mark.y[i], mark.y[i + 1] ?? mark.y[i]]);
    case 'segments':
    case 'rects':
      return mark.x1.map((x, i) => [x, mark.x2[i], mark.y1[i], mark.y2[i]]);
    default:
      return [];
  }
}

const meets = ({ min = -Infinity, max = Infinity }: AxisEdits, a: number, b: number): boolean =>
  Math.max(a, b) > min && Math.min(a, b) < max;

const showsSomething = (marks: readonly Mark[], x: AxisEdits, y: AxisEdits): boolean =>
  marks.some((mark) => spans(mark).some(([x1, x2, y1, y2]) => meets(x, x1, x2) && meets(y, y1, y2)));

function shownMarks(chart: Chart, { hidesPoints, hidesBands }: ChartEdits): Mark[] {
  const dropsPoints = hidesPoints && canHidePoints(chart);
  const hasCells = chart.marks.some(isShaded);
  return chart.marks.filter(
    (mark) =>
      !(dropsPoints && (isRows(mark) || (mark.type === 'text' && !hasCells))) &&
      !(hidesBands && isInterval(mark)),
  );
}

/** Why the ranges cannot be drawn, if they cannot. */
export function rangeProblem(chart: Chart, edits: ChartEdits): string | undefined {
  for (const side of SIDES) {
    const { min, max } = edits[side];
    const name = side === 'x' ? 'horizontal' : 'vertical';
    if (min !== undefined && max !== undefined && min >= max)
      return `The ${name} axis must start ${chart[side].dates ? 'before' : 'below'} its end, but From is ${min > max ? 'past' : 'the same as'} To.`;
    if (chart[side].log && Math.min(min ?? 1, max ?? 1) <= 0)
      return `The ${name} axis is logged, so its ends must be above 0.`;
  }
  const hasRange = SIDES.some((side) => (edits[side].min ?? edits[side].max) !== undefined);
  if (hasRange && !showsSomething(shownMarks(chart, edits), edits.x, edits.y))
    return 'Nothing that the chart draws lies within these ranges, so it would be empty.';
  return undefined;
}

function editedAxis(axis: Axis, { title, min, max }: AxisEdits, takesRange: boolean): Axis {
  const titled = title === undefined ? axis : { ...axis, label: title, remark: undefined };
  if (!takesRange) return titled;
  return { ...titled, min: min ?? axis.min, max: max ?? axis.max };
}

/** Points beyond the axes go, so that they cannot be selected unseen. */
function within(mark: Mark, x: Axis, y: Axis): Mark {
  if (mark.type !== 'points') return mark;
  const holds = ({ min = -Infinity, max = Infinity }: Axis, value: number): boolean =>
    value >= min && value <= max;
  return { ...mark, y: mark.y.map((value, i) => (holds(x, mark.x[i]) && holds(y, value) ? value : NaN)) };
}

/** The chart as the user wants it. Its words no longer speak of what is hidden, and ranges that would leave it empty are ignored. */
export function editedChart(chart: ChartBlock, edits: ChartEdits | undefined): ChartBlock {
  if (!edits) return chart;
  const takesRanges = !rangeProblem(chart, edits);
  const x = editedAxis(chart.x, edits.x, takesRanges);
  const y = editedAxis(chart.y, edits.y, takesRanges);
  const pixels = (length?: number): number | undefined => length && length * PIXELS_PER[edits.unit];
  const lacking: Feature[] = [];
  if (edits.hidesBands) lacking.push('bands');
  if (edits.hidesPoints && canHidePoints(chart)) lacking.push('points');
  if (edits.isGrey) lacking.push('colour');
  const automaticTitle = (edits.hidesBands && chart.bareTitle) || chart.title;
  return {
    ...chart,
    title: chart.captioned?.isTyped ? chart.title : edits.title || automaticTitle,
    note: remarksText(chart.note, lacking),
    x,
    y,
    marks: shownMarks(chart, edits).map((mark) => within(mark, x, y)),
    width: edits.width ? undefined : chart.width,
    look: {
      width: pixels(edits.width),
      height: pixels(edits.height),
      fontSize: edits.fontSize,
      isGrey: edits.isGrey,
      isUntitled: edits.title === '',
    },
  };
}

export const withEdits = (blocks: readonly Block[], kept: readonly KeptEdits[]): Block[] =>
  blocks.map((block) => (block.type === 'chart' ? editedChart(block, editsFor(block, kept)) : block));

const LARGEST_CM = 60;
/** In pixels at the usual font size. */
export const SMALLEST = { width: 170, height: 130 };

/** Panels stand two or three abreast, or as many as this width holds at the usual font size. */
export function panelGrid(count: number, width: number): { columns: number; rows: number } {
  const columns = Math.max(1, Math.min(count === 4 ? 2 : 3, count, Math.floor(width / SMALLEST.width)));
  return { columns, rows: Math.ceil(count / columns) };
}

/** Why the size cannot be drawn, if it cannot. */
export function sizeProblem(
  edits: ChartEdits,
  { panels }: Pick<ChartBlock, 'panels'> = {},
): string | undefined {
  const { unit, fontSize = FONT_SIZES.usual, width = Infinity } = edits;
  const { rows } = panelGrid(panels?.length ?? 1, (width * PIXELS_PER[unit] * FONT_SIZES.usual) / fontSize);
  const smallest = { ...SMALLEST, height: rows * SMALLEST.height };
  for (const side of ['width', 'height'] as const) {
    const length = edits[side];
    const least = Math.ceil((10 * smallest[side] * fontSize) / FONT_SIZES.usual / PIXELS_PER[unit]) / 10;
    const most = Math.ceil((LARGEST_CM * PIXELS_PER.cm) / PIXELS_PER[unit] - 1e-9);
    if (length === undefined) continue;
    if (length < least)
      return `At this font size the ${side} must be at least ${least} ${unit}, to leave room for the axes.`;
    if (length > most) return `The ${side} can be at most ${most} ${unit}.`;
  }
  return undefined;
}
