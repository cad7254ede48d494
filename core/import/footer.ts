import { lookOf } from './layout';
import { parseNumber } from './spelling/numbers';
import {
  isMedian,
  type Moments,
  momentsOf,
  roundsTo,
  type Statistic,
  statisticNamed,
  unitOf,
  valuesOf,
  varianceOf,
} from './summaries';

export const MOST_FOOTER_ROWS = 20;
export const NOTE = /^(```|[*#†©]|(source|note|generated|exported|end of)s?\b|\(\d+ rows?)/i;
/** Published totals are rounded apart from their rows. */
export const ROUNDING = 0.005;
/** A row with no label is a summary only if a record would match it this seldom. */
const MOST_CHANCE = 2e-4;
/** How often a record repeats a given other's value, and the least that one column's median counts for. */
const REPEATING = 0.02;
const LEAST_LUCK = 2 * MOST_CHANCE;
/** Such a label makes a summary as likely as no label does. */
const POOLED = /^(all|both|overall|combined|pooled)\b/i;
/** Short labels are also names and codes: Max, SD, N. */
const LONGEST_CODE = 3;

/** A column that holds numbers. They are worked out only if a row calls for them. */
export interface Amounts {
  position: number;
  values: () => Float64Array;
}

/** How many of the last rows are footnotes. `tail` runs from the last row up. */
export function countNotes(tail: readonly string[][], holdsAmounts: readonly boolean[]): number {
  let count = 0;
  for (const [i, row] of holdsAmounts.includes(true) ? tail.slice(0, MOST_FOOTER_ROWS).entries() : []) {
    const looks = row.map(lookOf);
    const isMarked = row.some((cell, column) => looks[column] === 'word' && NOTE.test(cell));
    const isSparse = looks.filter((look) => look !== 'empty').length <= row.length / 2;
    const isMisplaced = looks.some((look, column) => look === 'word' && holdsAmounts[column]);
    // Commas cut a sentence into cells.
    const isSentence = /^(source|note)s?:/i.test(row[0]) && isMisplaced;
    if (!isSentence && (looks.includes('amount') || !isSparse)) break;
    if (isMisplaced || isMarked) count = i + 1;
  }
  // Notes that run on above the last sure one leave every column of amounts empty.
  const isProse = (row?: string[]): boolean =>
    !!row && row.filter(Boolean).length === 1 && !row.some((cell) => lookOf(cell) === 'amount');
  while (count > 0 && count < MOST_FOOTER_ROWS && holdsAmounts.length > 2 && isProse(tail[count])) count++;
  return count;
}

/** One number of a last row, beside the rows that would remain above it. */
interface Figure {
  value: number;
  above: Float64Array;
  moments: Moments;
  /** The last digit that it was rounded to, and whether the rows above stop short of that. */
  unit: number;
  isFiner: boolean;
}

const isExactly = ({ value, unit, moments }: Figure, statistic: Statistic): boolean =>
  valuesOf(statistic, moments).some((exact) => roundsTo(exact, value, unit));

function isAbout({ value, moments, above }: Figure, statistic: Statistic): boolean {
  if (statistic === 'median') return isMedian(value, above);
  // A row of totals holds the mean of a rate, and subtotals among the rows double a sum.
  const others = statistic === 'sum' && moments.sum ? [moments.sum / 2] : [];
  const isRounded = (exact: number): boolean => roundsTo(exact, value, unitOf(value), ROUNDING);
  return [...valuesOf(statistic, moments), ...others].some(isRounded);
}

/** About how often a record would equal a given value in the midst of its column. */
const luckOf = ({ unit, moments }: Figure): number =>
  Math.min(1, unit / (2.5 * Math.sqrt(varianceOf(moments)))) || 1;

/** About how often a record would equal the median of those above it; 1 unless it does. An outlier would inflate the SD, so quartiles are used. */
function medianChanceOf({ value, unit, above, moments: { min, max, count } }: Figure): number {
  if (count < 4 || roundsTo((min + max) / 2, value, 0) || !isMedian(value, above)) return 1;
  const sorted = above.filter(Number.isFinite).sort();
  const [low, high] = [(count - 1) >> 1, count >> 1].map((place) => sorted[place]);
  if (!roundsTo((low + high) / 2, value, unit) || sorted.indexOf(value) < sorted.lastIndexOf(value)) return 1;
  const byLuck = unit / (2 * (sorted[count - 1 - (count >> 2)] - sorted[count >> 2]));
  return Math.min(1, Math.max(byLuck, sorted.includes(value) ? REPEATING : LEAST_LUCK));
}

/** About how often a record would equal the sum or mean of those above it. */
function chanceOf(figure: Figure): number {
  const { value, moments, above } = figure;
  const { min, max, sum, count, nonzero } = moments;
  const byLuck = luckOf(figure);
  if (isExactly(figure, 'sum')) {
    const isDoubling = roundsTo(sum / 2, above[above.length - 1], 0) && count > 3;
    if (nonzero < 3 || isDoubling) return 1;
    // A few small counts often add up to the next.
    const byLeaping = Math.max(10 ** -(count - 1), Math.abs(figure.unit / sum) ** 3);
    return value > max || value < min ? byLeaping : byLuck;
  }
  // An experiment's centre point is the mean by design.
  if (count < 4 || roundsTo((min + max) / 2, value, 0) || !isExactly(figure, 'mean')) return 1;
  // So may a value be that other rows hold too, as on a scale of 1 to 5.
  if (above.includes(value)) return 1;
  return figure.isFiner ? byLuck / 1000 : byLuck;
}

/** The sum of a centred column is only rounding error. */
const addsToZero = ({ value, moments: { sum, min, max } }: Figure): boolean =>
  Math.max(Math.abs(value), Math.abs(sum)) <= 1e-6 * (max - min);

const sizeOf = (cell: string): number => parseNumber(cell, 'point') || parseNumber(cell, 'comma');

const QUICK: Statistic[] = ['sum', 'mean', 'spread', 'count'];

interface Place {
  isTop: boolean;
  isLast: boolean;
  lacksLabel: boolean;
  /** Its figures that are no less than the rows just above them come to. */
  large: readonly (() => Figure)[];
}

/** Two columns add up to it, whatever the others hold, such as a rate worked out from those two. */
function hasSums(large: Place['large']): boolean {
  const sums =
    large.length < 2 ? [] : large.map((figure) => figure()).filter((figure) => isExactly(figure, 'sum'));
  return (
    sums.length > 1 && sums.reduce((product, figure) => product * chanceOf(figure), 1) <= MOST_CHANCE ** 2
  );
}

/** How strongly a row is shown to sum up those above: 2 settles it, 0 allows it, and undefined makes it a record. */
function weigh(
  labels: readonly string[],
  figures: readonly (() => Figure)[],
  { isTop, isLast, lacksLabel, large }: Place,
): number | undefined {
  const label = labels.find(statisticNamed);
  const statistic = label === undefined ? undefined : statisticNamed(label);
  if (label !== undefined && statistic) {
    const matches = figures
      .map((figure) => figure())
      .filter((figure) => figure.moments.count > (statistic === 'sum' ? 1 : 2))
      .filter(
        (figure) =>
          isAbout(figure, statistic) || (statistic === 'sum' && figure.isFiner && isExactly(figure, 'mean')),
      );
    if (label.length > LONGEST_CODE || statistic === 'sum' || statistic === 'mean')
      return matches.length ? 2 : 0;
    if (2 * matches.length <= figures.length) return 0;
    const chance = matches.reduce((product, figure) => product * luckOf(figure), 1);
    const isShown = matches.length === figures.length && matches.length > 2 && chance <= MOST_CHANCE;
    return statistic === 'extreme' && !isShown ? 1 : Math.min(2, matches.length);
  }
  if (!figures.length) return isTop ? undefined : 0;
  if (hasSums(large)) return 2;
  const isLone = isTop && isLast;
  const asMedian = (figure: Figure): number => (isLone ? medianChanceOf(figure) : 1);
  const isAny = (figure: Figure): boolean =>
    QUICK.some((kind) => isExactly(figure, kind)) ||
    // Many a record holds a column's least or greatest value.
    (!isLone && isExactly(figure, 'extreme')) ||
    addsToZero(figure) ||
    (isTop ? asMedian(figure) < 1 : isMedian(figure.value, figure.above));
  // Below two proven statistics, a label that is not known here is more likely a third.
  if (!figures.every((figure) => isAny(figure()))) return labels.length && !isTop ? -2 : undefined;
  const chance = figures
    .map((figure) => figure())
    .reduce(
      (product, figure) => product * Math.min(chanceOf(figure), asMedian(figure)),
      lacksLabel ? 0.01 : 1,
    );
  return chance <= MOST_CHANCE ? 2 : 0;
}

/**
 * How many of the last rows are the sums, means and the like of the rest: the cut that most of them bear out.
 * `tail` runs up from the last of `rowCount` rows.
 */
export function countSummaries(
  tail: readonly string[][],
  amounts: readonly Amounts[],
  rowCount: number,
): number {
  const deepest = Math.min(MOST_FOOTER_ROWS, tail.length, rowCount - 2);
  const upper = new Map<Amounts, Moments>();
  function figureAt(column: Amounts, row: number, cut: number): Figure {
    const values = column.values();
    const shared = upper.get(column) ?? momentsOf(values.subarray(0, rowCount - deepest));
    upper.set(column, shared);
    const moments = momentsOf(values.subarray(rowCount - deepest, cut), shared);
    const above = values.subarray(0, cut);
    const usual = Math.min(1, ...above.subarray(-12).filter(Number.isFinite).map(unitOf));
    const own = unitOf(values[row]);
    return { value: values[row], above, moments, unit: own, isFiner: own < usual };
  }
  const isAmountColumn = new Set(amounts.map(({ position }) => position));
  // pandas calls its quartiles 25%, 50% and 75%.
  const isDescribed = tail.some(([label]) => label === 'std');
  const isLabel = (cell: string, column: number): boolean =>
    (isDescribed && column === 0) ||
    lookOf(cell) === 'word' ||
    (lookOf(cell) === 'amount' && !isAmountColumn.has(column));
  const rows = tail.slice(0, deepest).map((cells, i) => {
    // Programs number a row of totals like any other.
    const isNumbered =
      amounts.length > 1 &&
      [1, 2].every((up) => cells[0] !== '' && Number(cells[0]) - up === Number(tail[i + up]?.[0]));
    const labels = cells.filter(isLabel);
    return {
      labels,
      // A label that the rows above also use is a level.
      isLevel: (label: string): boolean => tail.slice(i + 1).some((other) => other.includes(label)),
      filled: amounts.filter(
        ({ position }) =>
          lookOf(cells[position]) === 'amount' &&
          !isLabel(cells[position], position) &&
          (position > 0 || !isNumbered),
      ),
    };
  });
  const hasLabels = tail.filter((cells) => cells.some(isLabel)).length > tail.length / 2;

  let best = { count: 0, weight: 1 };
  for (let count = 1; count <= deepest; count++) {
    const { labels, isLevel } = rows[count - 1];
    const named = labels.filter(statisticNamed);
    if ((named.length ? named : labels).some(isLevel)) break;
    let weight = 0;
    for (let i = count - 1; i >= 0 && weight >= 0; i--) {
      const figureOf = (column: Amounts) => () => figureAt(column, rowCount - 1 - i, rowCount - count);
      const isLarge = ({ position }: Amounts): boolean => {
        const above = tail.slice(count).reduce((sum, cells) => sum + (sizeOf(cells[position]) || 0), 0);
        return above > 0 && sizeOf(tail[i][position]) >= (1 - ROUNDING) * above;
      };
      const isTop = i === count - 1;
      const large = count === 1 ? rows[i].filled.filter(isLarge).map(figureOf) : [];
      const lacksLabel = hasLabels && rows[i].labels.every((label) => POOLED.test(label));
      const place = { isTop, isLast: i === 0, lacksLabel, large };
      weight += weigh(rows[i].labels, rows[i].filled.map(figureOf), place) ?? -Infinity;
    }
    if (weight > best.weight) best = { count, weight };
  }
  return best.count;
}
