import { type Cells, rowsWithText } from './cells';
import { type Amounts, ROUNDING } from './footer';
import {
  mayNameTotal,
  momentsOf,
  roundsTo,
  type Statistic,
  statisticNamed,
  unitOf,
  valuesOf,
} from './summaries';

/** Labels stand in the first columns. */
export const LABEL_COLUMNS = 3;
/** A few totals may be off, by rounding or by a suppressed row. A level that is called Average is off nearly always. */
const LEAST_BORNE_OUT = 0.8;
/** Of the rows that a subtotal with no telling label sums up. */
const SHORTEST_RUN = 3;
const LONGEST_RUN = 10_000;
const MOST_CHANCE_OF_WHOLE = 1e-5;

function labelledRows(columns: readonly Cells[], rowCount: number): Map<number, Statistic> {
  const labelled = new Map<number, Statistic>();
  for (const cells of columns.slice(0, LABEL_COLUMNS)) {
    if (!cells.texts.some(mayNameTotal)) continue;
    const named = cells.texts.map((text) => (mayNameTotal(text) ? statisticNamed(text) : undefined));
    for (const statistic of ['mean', 'sum'] as const)
      for (const row of rowsWithText(cells, (code) => named[code] === statistic))
        if (row < rowCount) labelled.set(row, statistic);
  }
  return labelled;
}

/** Whatever their labels: rows that cut the whole table into runs, each being in two columns the exact sum of its run. */
function closingRows(amounts: readonly Amounts[], rowCount: number): number[] {
  if (amounts.length < 2) return [];
  const columns = [amounts[0].values(), amounts[1].values()];
  const [run, all] = [new Float64Array(2), new Float64Array(2)];
  const isSum = (sums: Float64Array, row: number): boolean =>
    columns.every((values, k) => sums[k] > 0 && roundsTo(sums[k], values[row], 0));
  const rows: number[] = [];
  let row = 0;
  for (let start = 0; row < rowCount && row - start <= LONGEST_RUN; row++) {
    if (row - start >= SHORTEST_RUN && isSum(run, row)) {
      rows.push(row);
      start = row + 1;
      run.fill(0);
    } else if (row === start && row === rowCount - 1 && rows.length > 1 && isSum(all, row)) rows.push(row);
    else
      columns.forEach((values, k) => {
        run[k] += values[row] || 0;
        all[k] += values[row] || 0;
      });
  }
  return rows.length > 1 && rows.at(-1) === rowCount - 1 ? rows : [];
}

/** The row that is exactly the sum of all the others in a column of amounts, and how often a record would be so. */
function wholeIn(values: Float64Array): { row: number; chance: number; shares: Float64Array } | undefined {
  const { sum, min, max, nonzero } = momentsOf(values);
  const unit = unitOf(max);
  if (min < 0 || nonzero <= SHORTEST_RUN + 1 || !roundsTo(sum - max, max, unit)) return;
  // In a series of doublings, each value is about the sum of those before.
  if (values.some((value) => roundsTo(max / 2, value, unit))) return;
  return { row: values.indexOf(max), chance: unit / max, shares: values.map((value) => value / max) };
}

/** Whatever its label and place: the whole among its parts, as a country above its states. */
function wholeRows(amounts: readonly Amounts[], rowCount: number): number[] {
  if (rowCount > LONGEST_RUN) return [];
  const wholes = amounts.flatMap(({ values }) => wholeIn(values().subarray(0, rowCount)) ?? []);
  // A column that is a multiple of another is no further evidence.
  const borneOut = wholes.find((own) =>
    wholes.some(
      ({ row, chance, shares }) =>
        row === own.row &&
        chance * own.chance <= MOST_CHANCE_OF_WHOLE &&
        shares.some((share, r) => Math.abs(share - own.shares[r]) > ROUNDING * share),
    ),
  );
  return borneOut ? [borneOut.row] : [];
}

/** Rows anywhere in the table that are called a total or mean, and are that of the run above, of the run below, or of all. */
export function subtotalRows(
  columns: readonly Cells[],
  amounts: readonly Amounts[],
  rowCount: number,
): number[] {
  const labelled = labelledRows(columns, rowCount);
  const rows = [...labelled.keys()].sort((a, b) => a - b);
  if (!rows.length) {
    const closing = closingRows(amounts, rowCount);
    return closing.length ? closing : wholeRows(amounts, rowCount);
  }
  if (rows.length > rowCount / 2) return [];
  const starts = [0, ...rows.map((row) => row + 1)];
  const filled = new Uint32Array(rows.length);
  const matches = new Uint32Array(rows.length);
  for (const column of amounts) {
    const values = column.values();
    const runs = starts.map((start, k) => values.subarray(start, rows[k] ?? rowCount));
    const ofRuns = runs.map((run) => momentsOf(run));
    const ofAll = runs.reduce((before, run) => momentsOf(run, before), momentsOf(new Float64Array()));
    rows.forEach((row, k) => {
      const value = values[row];
      if (Number.isNaN(value)) return;
      filled[k]++;
      const statistic = labelled.get(row) ?? 'sum';
      // One row called Average, amid others, is more often a grade than a mean.
      const least =
        statistic === 'sum' ? (rows.length > 1 ? 1 : 2) : rows.length > 1 || row === 0 ? 2 : Infinity;
      const exacts = [ofRuns[k], ofRuns[k + 1], ofAll]
        .filter(({ count }) => count >= least)
        .flatMap((moments) => valuesOf(statistic, moments));
      if (exacts.some((exact) => roundsTo(exact, value, unitOf(value), ROUNDING))) matches[k]++;
    });
  }
  const borneOut = rows.filter((_, k) => matches[k] > 0 && 2 * matches[k] >= filled[k]);
  return borneOut.length >= LEAST_BORNE_OUT * rows.length ? borneOut : [];
}
