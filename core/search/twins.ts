import { indices, standardDeviation } from '../numeric/sums';
import { remember } from '../runtime/remember';
import { withDependents, withSources } from '../table/computed';
import type { Data } from '../table/data';
import type { Column } from '../table/table';

const SAMPLED_ROWS = 500;
const LEAST_DISTINCT = 6;
/** With fewer distinct values, it takes this many rows to rule out chance. */
const LEAST_ROWS_IF_COARSE = 30;
/** A logarithm rounded to two decimals still passes; a good predictor does not. */
const LEAST_R_SQUARED = 0.9999;
const LEAST_MIDDLE_R_SQUARED = 0.9;
const FORMS = [
  (y: number): number => y,
  Math.log,
  Math.log1p,
  Math.sqrt,
  (y: number): number => 1 / y,
  (y: number): number => y * y,
];

/** Over the places where both are finite. Sums are taken about the first such pair, so an offset costs no digits. */
function squaredCorrelation(a: Float64Array, b: Float64Array): number {
  let first = -1;
  let count = 0;
  let xSum = 0;
  let ySum = 0;
  let xSquares = 0;
  let ySquares = 0;
  let products = 0;
  for (let i = 0; i < a.length; i++) {
    if (!Number.isFinite(a[i] + b[i])) continue;
    if (first < 0) first = i;
    const x = a[i] - a[first];
    const y = b[i] - b[first];
    count++;
    xSum += x;
    ySum += y;
    xSquares += x * x;
    ySquares += y * y;
    products += x * y;
  }
  const covariance = count * products - xSum * ySum;
  return covariance ** 2 / ((count * xSquares - xSum ** 2) * (count * ySquares - ySum ** 2));
}

/** One place for each value, in increasing order. */
const distinctPlaces = (values: Float64Array, places: readonly number[]): number[] =>
  [...new Map(places.map((i) => [values[i], i])).values()].sort((i, j) => values[i] - values[j]);

function isOnOneLine(a: Float64Array, b: Float64Array): boolean {
  if (!(squaredCorrelation(a, b) > LEAST_R_SQUARED)) return false;
  const places = indices(a.length).filter((i) => Number.isFinite(a[i] + b[i]));
  const distinct = distinctPlaces(a, places);
  const otherCount = distinctPlaces(b, places).length;
  if (Math.min(distinct.length, otherCount) < LEAST_DISTINCT)
    return distinct.length === otherCount && places.length >= LEAST_ROWS_IF_COARSE;
  // One remote row puts any two columns on a line, so the middle half must agree too.
  const quarter = Math.floor(distinct.length / 4);
  const middle = Float64Array.from(distinct.slice(quarter, -quarter));
  return (
    squaredCorrelation(
      middle.map((i) => a[i]),
      middle.map((i) => b[i]),
    ) > LEAST_MIDDLE_R_SQUARED
  );
}

/** Whether either is the other in other units, or its log, root, reciprocal or square. Each is given in every form. */
const mirror = (a: readonly Float64Array[], b: readonly Float64Array[]): boolean =>
  a.some((form) => isOnOneLine(form, b[0])) || b.slice(1).some((form) => isOnOneLine(a[0], form));

/** So many rows on each side of a cut, within so many SDs, are not all on their right side by chance. */
const CLOSE_CUT = { rows: 10, width: 0.5 };

/** Whether a two-valued `outcome` only tells on which side of some value `values` lie, as a low birth weight does. */
function isCutOf(outcome: Float64Array, values: Float64Array): boolean {
  const places = indices(values.length).filter((i) => Number.isFinite(outcome[i] + values[i]));
  places.sort((i, j) => values[i] - values[j]);
  const cut = places.findIndex((i) => outcome[i] !== outcome[places[0]]);
  if (cut !== places.findLastIndex((i) => outcome[i] === outcome[places[0]]) + 1) return false;
  const sorted = Float64Array.from(places, (i) => values[i]);
  const width = sorted[cut + CLOSE_CUT.rows - 1] - sorted[cut - CLOSE_CUT.rows];
  return sorted[cut - 1] < sorted[cut] && width < CLOSE_CUT.width * standardDeviation(sorted);
}

function findTwins({ table, rows }: Data, responses: readonly string[]): string[] {
  const count = Math.min(rows.length, SAMPLED_ROWS);
  const sample = Float64Array.from(indices(count), (i) => rows[Math.floor((i * rows.length) / count)]);
  const formsOf = (column: Column): Float64Array[] => {
    if (column.kind === 'categorical')
      return [sample.map((row) => (column.codes[row] < 0 ? NaN : column.codes[row]))];
    const sampled = sample.map((row) => column.values[row]);
    return FORMS.map((form) => sampled.map(form));
  };
  // Two levels count as 0 and 1, as they do in a response.
  const numeric = new Map(
    table.columns
      .filter((column) =>
        column.kind === 'categorical' ? column.levels.length === 2 : column.kind === 'numeric',
      )
      .map((column) => [column.name, formsOf(column)]),
  );
  const twins = new Set(withSources(table, responses));
  for (const name of twins) {
    const own = numeric.get(name);
    if (!own) continue;
    const isYesNo = new Set(own[0].filter(Number.isFinite)).size === 2;
    // What follows from a twin gives it away already, and its other inputs tell nothing.
    const known = withDependents(table, twins);
    for (const [other, forms] of numeric)
      if (!known.has(other) && (mirror(own, forms) || (isYesNo && isCutOf(own[0], forms[0]))))
        for (const source of withSources(table, [other])) twins.add(source);
  }
  return [...twins];
}

/**
 * The responses and the columns that give them away: those that they are computed from, those that mirror any
 * of these on the rows given, and so on. Columns computed from twins are left to `withDependents`.
 */
export const twinsOf = (data: Data, responses: readonly string[]): readonly string[] =>
  remember(twinsOf, [data.table, data.rows, ...responses], () => findTwins(data, responses));
