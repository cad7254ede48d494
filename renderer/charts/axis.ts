import type { XAXisComponentOption } from 'echarts';
import type { Axis, Chart, Mark } from '../../core/blocks/chart';
import { formatCell } from '../../core/blocks/format';
import { dateText, DAY_MS } from '../../core/table/cell-text';
import { shortened, textWidth, wrapped } from './plot';
import { logTicks, multiples, positionOn, roundStep, valueOn } from './ticks';
import { FONT_SIZE, LINE_HEIGHT, type Palette } from './palette';

export type Side = 'x' | 'y';
/** About how many pixels each axis spans. */
type Size = Record<Side, number>;

function coordinates(mark: Mark, side: Side): number[][] {
  switch (mark.type) {
    case 'band':
      return side === 'x' ? [mark.x] : [mark.lower, mark.upper];
    case 'segments':
    case 'rects':
      return side === 'x' ? [mark.x1, mark.x2] : [mark.y1, mark.y2];
    case 'rule':
      return [[mark[side] ?? NaN]];
    default:
      return [mark[side]];
  }
}

/** The marks' extent with a small margin, as positions. Zero is shown only when a mark reaches it. */
export function positionRange(chart: Chart, side: Side): [number, number] {
  const axis = chart[side];
  if (axis.categories) return [axis.min ?? -0.5, axis.max ?? axis.categories.length - 0.5];
  const position = positionOn(axis);
  const [min, max] = [axis.min, axis.max].map((end) =>
    end !== undefined && Number.isFinite(position(end)) ? position(end) : undefined,
  );
  let low = Infinity;
  let high = -Infinity;
  for (const values of chart.marks.flatMap((mark) => coordinates(mark, side)))
    for (const value of axis.log ? values.map(position) : values)
      if (Number.isFinite(value)) {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
  if (low > high) [low, high] = [0, 1];
  [low, high] = [min ?? low, max ?? high];
  const isFlat = high - low <= 1e-12 * Math.abs(high);
  const margin = isFlat ? Math.abs(high) / 10 || 1 : (high - low) * (side === 'x' ? 0.03 : 0.06);
  const rects = chart.marks.filter((mark) => mark.type === 'rects');
  if (!isFlat && rects.some(({ shade }) => shade)) return [low, high];
  const standsOnZero = !isFlat && !axis.log && low === 0 && rects.length > 0;
  return [min ?? (standsOnZero ? 0 : low - margin), max ?? high + margin];
}

/** The values at an axis's two ends. */
export function axisRange(chart: Chart, side: Side): [number, number] {
  const [low, high] = positionRange(chart, side).map(valueOn(chart[side]));
  return [low, high];
}

/** Round dates between two days: the starts of years or months, or else whole days. */
function dateTicks([low, high]: [number, number], count: number): { days: number[]; trim: number } {
  const gap = (high - low) / count;
  if (gap < 20) return { days: multiples(low, high, Math.ceil(gap)), trim: 0 };
  const months = [1, 2, 3, 6, 12, 24, 60].find((step) => step * 30.44 >= gap) ?? 120 * Math.ceil(gap / 3652);
  const days = multiples(low / 30.4369, high / 30.4369, months).map(
    (month) => Date.UTC(1970, month) / DAY_MS,
  );
  return { days, trim: months < 12 ? 3 : 6 };
}

/** Thousands are grouped on an axis that `reach`es five digits, so that years stay plain. */
function tickText(value: number, reach: number): string {
  const rounded = Number(value.toPrecision(13));
  const size = Math.abs(rounded);
  if (reach >= 1e4 && size < 1e7 && Number.isInteger(rounded)) return formatCell(rounded, 'count');
  const text = size !== 0 && (size < 1e-4 || size >= 1e7) ? rounded.toExponential() : String(rounded);
  return text.replace('+', '').replaceAll('-', '−');
}

/** Labels that would be cut to the same text lose the words that they all start with instead. */
export function shortenedApart(texts: readonly string[], most: number): string[] {
  const plain = texts.map((text) => shortened(text, most));
  if (new Set(plain).size === new Set(texts).size) return plain;
  let shared = texts[0];
  for (const text of texts) while (!text.startsWith(shared)) shared = shared.slice(0, -1);
  const start = shared.replace(/[\p{L}\p{N}.−]*$/u, '').length;
  return start ? texts.map((text) => shortened(`…${text.slice(start)}`, most)) : plain;
}

/** An axis's title keeps the event or the unit that ends it, as in "P(Voted in… = Yes)". */
export function shortenedTitle(title: string, most: number): string {
  const [ending] = /(?: = [^=]*| \([^()]*)\)$/.exec(title) ?? [''];
  if (ending.length > 0.6 * most) return shortened(title, most);
  return shortened(title.slice(0, title.length - ending.length), most - ending.length) + ending;
}

/** Roughly how many characters fit in a length. */
export const charactersIn = (pixels: number): number => pixels / (0.58 * FONT_SIZE);

const SLANT = 40;

/** Levels along the foot: wrapped if they fit in three lines, and otherwise slanted. `extra` is their height beyond a line. */
export function footLevels(
  categories: readonly string[],
  length: number,
): { texts: string[]; rotate: number; extra: number } {
  const room = length / categories.length - 5;
  const lines = room > 8 ? shortenedApart(categories, 48).map((text) => wrapped(text, room)) : undefined;
  if (lines?.every((own) => own.length <= 3 && own.every((line) => textWidth(line) <= room))) {
    const extra = LINE_HEIGHT * (Math.max(1, ...lines.map((own) => own.length)) - 1);
    return { texts: lines.map((own) => own.join('\n')), rotate: 0, extra };
  }
  const texts = shortenedApart(categories, length > 380 ? 28 : 18);
  const longest = texts.reduce((most, text) => Math.max(most, textWidth(text)), 0);
  return { texts, rotate: SLANT, extra: Math.round(longest * Math.sin((SLANT * Math.PI) / 180)) };
}

/** A title that is too long for its axis takes a second line, so that it keeps its unit. */
export function titleLines({ label, remark }: Axis, side: Side, length: number): string[] {
  const room = length + (side === 'x' ? 40 : 20);
  const text = remark ? `${label} (${remark})` : label;
  if (text.length <= charactersIn(room)) return [text];
  const [first, ...rest] = wrapped(text, room);
  const lines = rest.length ? [first, rest.join(' ')] : [first];
  return lines.map((line) => (textWidth(line) > room ? shortenedTitle(line, charactersIn(room)) : line));
}

function labels(axis: Axis, side: Side, range: [number, number], size: Size, gap: number): object {
  const length = size[side];
  const { categories } = axis;
  if (categories) {
    const { texts, rotate } =
      side === 'x'
        ? footLevels(categories, length)
        : { texts: shortenedApart(categories, charactersIn(0.5 * size.x)), rotate: 0 };
    const step = Math.ceil(categories.length / (length / (rotate ? 20 : 14)));
    return {
      customValues: categories.map((_, k) => k).filter((k) => k % step === 0),
      formatter: (k: number) => texts[k] ?? '',
      rotate,
      hideOverlap: false,
    };
  }
  if (axis.log)
    return {
      formatter: (position: number) => tickText(Number((10 ** position).toPrecision(11)), 10 ** range[1]),
    };
  const isRound = (end: number): boolean => Math.abs(end / gap - Math.round(end / gap)) < 1e-9;
  if (!axis.dates)
    return {
      formatter: (value: number) => tickText(value, Math.max(-range[0], range[1])),
      showMinLabel: isRound(range[0]),
      showMaxLabel: isRound(range[1]),
    };
  const { days, trim } = dateTicks(range, Math.max(2, length / 90));
  return {
    customValues: days.filter((day) => day >= range[0] && day <= range[1]),
    formatter: (day: number) => dateText(day).slice(0, -trim || undefined),
  };
}

export function axisOption(chart: Chart, side: Side, size: Size, palette: Palette): XAXisComponentOption {
  const length = size[side];
  const axis = chart[side];
  const range = positionRange(chart, side);
  const isPlain = !axis.categories && !axis.dates;
  const splitNumber = Math.max(3, Math.round(length / (side === 'x' ? 90 : 45)));
  const step = roundStep((range[1] - range[0]) / splitNumber);
  const ticks = axis.log && { customValues: logTicks(range, splitNumber).map(Math.log10) };
  return {
    type: 'value',
    min: range[0],
    max: range[1],
    inverse: side === 'y' && !!axis.categories,
    splitNumber,
    ...(isPlain && { minInterval: step, maxInterval: step }),
    name: titleLines(axis, side, length).join('\n'),
    nameLocation: 'middle',
    nameGap: 26,
    nameTextStyle: { color: palette.text, fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT },
    axisLine: { show: side === 'x', onZero: false, lineStyle: { color: palette.muted, width: 0.75 } },
    axisTick: { show: false, ...ticks },
    axisLabel: {
      color: palette.text,
      fontSize: FONT_SIZE,
      lineHeight: LINE_HEIGHT,
      hideOverlap: true,
      ...ticks,
      ...labels(axis, side, range, size, step),
    },
    splitLine: { show: isPlain, showMinLine: false, showMaxLine: false, lineStyle: { color: palette.grid } },
  };
}
