import { tidy } from './spelling/words';

/** The statistics that people put below a column of numbers. */
export type Statistic = 'sum' | 'mean' | 'median' | 'spread' | 'count' | 'extreme' | 'other';

const words = (pattern: string): RegExp => new RegExp(`(?<![\\p{L}\\d])(${pattern})(?![\\p{L}\\d])`, 'iu');
const whole = (pattern: string): RegExp => new RegExp(`^(${pattern})[.:]?$`, 'iu');

const MEAN = 'average|avg|mean|mittel(wert)?|durchschnitt|moyenne|promedio|m[ée]dia|gemiddelde?|ø|x̄|平均';
const SUM =
  '(sub|sous)?-?tota(le?s?|al)|sum|(zwischen|gesamt)?summe|(ins)?gesamt(ergebnis)?|ergebnis|somme|suma|soma|итого|合计|合計';

const LABELS: [Statistic, RegExp][] = [
  [
    'spread',
    words(
      'st(an)?d(ard)?[. _]*(dev|err)\\w*|st\\.? ?dev\\w*|varian(ce|z)|standardabweichung|stabw|[ée]cart.type',
    ),
  ],
  ['mean', words(MEAN)],
  ['sum', words(SUM)],
  ['sum', whole('all|overall')],
  ['median', whole('median[ae]?|médiane|50 ?%')],
  ['spread', whole('s\\.?d|s\\.?e\\.?m?|std|var')],
  ['count', whole('n|count|anzahl|obs(ervations)?')],
  ['extreme', whole('min|max|m[ií]nim\\w+|m[aá]xim\\w+')],
  [
    'other',
    whole(
      'range|mode|iqr|q[13]|[27]5 ?%|(1st|3rd) qu\\w*|%? ?(cv|rsd) ?\\(?%?\\)?|corr(elation)?|slope|intercept|r[2²]|(95 ?% )?ci|skew(ness)?|kurt(osis)?',
    ),
  ],
];
const LONGEST_LABEL = 40;

export const statisticNamed = (label: string): Statistic | undefined =>
  label.length > LONGEST_LABEL ? undefined : LABELS.find(([, pattern]) => pattern.test(tidy(label)))?.[0];

/** Without word boundaries, which would slow a pass over a million identifiers. */
const TOTAL = new RegExp(`${MEAN}|${SUM}`, 'i');
const HAS_WORD = /[a-z]{3}|[^ -~]/i;
export const mayNameTotal = (label: string): boolean => HAS_WORD.test(label) && TOTAL.test(label);

export interface Moments {
  count: number;
  nonzero: number;
  sum: number;
  /** Of the distances from `origin`, the first value, which keeps their digits. */
  squares: number;
  origin: number;
  min: number;
  max: number;
}

const NONE: Moments = { count: 0, nonzero: 0, sum: 0, squares: 0, origin: 0, min: Infinity, max: -Infinity };

function withValues(before: Moments, values: Float64Array): Moments {
  let { count, nonzero, sum, squares, origin, min, max } = before;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== value) continue;
    if (count++ === 0) origin = value;
    if (value !== 0) nonzero++;
    sum += value;
    squares += (value - origin) * (value - origin);
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { count, nonzero, sum, squares, origin, min, max };
}

/** V8 optimizes a loop that builds an object after it only between calls. */
const VALUES_PER_CALL = 2_048;

export function momentsOf(values: Float64Array, before = NONE): Moments {
  let moments = before;
  for (let from = 0; from < values.length; from += VALUES_PER_CALL)
    moments = withValues(moments, values.subarray(from, from + VALUES_PER_CALL));
  return moments;
}

export const varianceOf = ({ count, sum, squares, origin }: Moments): number =>
  (squares - (sum - count * origin) ** 2 / count) / (count - 1);

/** The place of a number's last digit, or 1 for a whole number. */
export function unitOf(value: number): number {
  const [digits, power] = Number(value.toPrecision(12)).toExponential().split('e');
  return Math.min(1, 10 ** (Number(power) - (digits.split('.')[1]?.length ?? 0)));
}

/** What a statistic may come to: with either divisor, for a spread. */
export function valuesOf(statistic: Statistic, moments: Moments): number[] {
  const { count, sum, min, max } = moments;
  if (statistic === 'sum') return sum ? [sum] : [];
  if (statistic === 'mean') return [sum / count];
  if (statistic === 'count') return [count];
  if (statistic === 'extreme') return [min, max];
  if (statistic !== 'spread') return [];
  const variances = [1, (count - 1) / count].map((factor) => factor * varianceOf(moments));
  return [...variances, ...variances.map(Math.sqrt), Math.sqrt(variances[0] / count)];
}

/** Whether `value` is `exact` rounded to `unit`, give or take a share of it. */
export const roundsTo = (exact: number, value: number, unit: number, share = 1e-9): boolean =>
  Math.abs(exact - value) <= unit / 2 + share * Math.abs(exact);

/** Counts the values below `low`, those up to `high`, and those above. */
function countAround(values: Float64Array, low: number, high: number, counts: Int32Array): void {
  for (let row = 0; row < values.length; row++)
    if (values[row] === values[row]) counts[Number(values[row] >= low) + Number(values[row] > high)]++;
}

/** Whether half the values lie on either side, give or take rounding. */
export function isMedian(value: number, values: Float64Array): boolean {
  const margin = unitOf(value) / 2;
  const counts = new Int32Array(3);
  countAround(values, value - margin, value + margin, counts);
  return Math.abs(counts[0] - counts[2]) <= counts[1];
}
