import type { BackTransform } from '../model/method';
import { R_SQUARED, RMSE } from '../model/metrics';
import { observedMean, observedValues, trialCounts } from '../model/observed';
import { comparable } from '../model/scores';
import { checkpoint } from '../runtime/host';
import { allRows, filterRows, type RowSet, subtractRows } from '../table/rows';
import type { Judge } from './judges';
import type { Board, Entry } from './leaderboard';
import { mixesMeasures } from './measures';

export interface Judged<Model> extends Entry<Model> {
  /** Over the judged rows. */
  mse: number;
  rmse: number;
  /** Against the mean of all the board's rows. */
  r2: number;
}

export interface Verdict<Model> {
  /** The rows that every judged model can predict when they are left out. */
  rows: RowSet;
  /** How many rows were left out in turn, if not all of the board's. */
  testedCount?: number;
  /** The best predictor first. Empty if there are too few rows to judge any. */
  judged: Judged<Model>[];
  /** Models that can predict too few left-out rows to be judged. */
  unjudged: Entry<Model>[];
  /** The smallest of the simpler models whose error is within a standard error of the best's. */
  simpler?: Judged<Model>;
  /** The second best, if it is within a standard error and makes different predictions. */
  runnerUp?: Judged<Model>;
  /** The contender, if it is judged and is not first, and whether it is within a standard error. */
  passedOver?: Judged<Model> & { isClose: boolean };
}

/** Closer than this, two figures differ only by rounding. */
const TIE = 1e-9;
const LEAST_JUDGED_ROWS = 3;

/** One unpredictable row must not disqualify a model, so all are judged without it, while half the rows remain. */
function judgeable<Model>(
  { entries, rows: shared }: Board<Model>,
  judge: Judge,
): { entries: Entry<Model>[]; rows: RowSet } {
  const failures = entries.map((entry, k) => {
    checkpoint({ label: 'Comparing predictions', fraction: k / entries.length });
    return { entry, failed: judge.summary(entry.fit).failed };
  });
  const kept = new Set<Entry<Model>>();
  const all = judge.rows ?? shared;
  let rows = all;
  for (const { entry, failed } of failures.sort((a, b) => a.failed.length - b.failed.length)) {
    const rest = subtractRows(rows, failed);
    if (rest.length < Math.max(LEAST_JUDGED_ROWS, all.length / 2)) continue;
    kept.add(entry);
    rows = rest;
  }
  return { entries: entries.filter((entry) => kept.has(entry)), rows };
}

function placesOf(rows: RowSet, among: RowSet): RowSet {
  let next = 0;
  const every = allRows(among.length);
  return rows === among ? every : filterRows(every, (place) => among[place] === rows[next] && ++next > 0);
}

function meanAt(places: RowSet, value: (place: number) => number): number {
  let sum = 0;
  for (let i = 0; i < places.length; i++) sum += value(places[i]);
  return sum / places.length;
}

/** Of the mean of the paired differences a − b. A group's rows count as one. */
function standardError(a: Float64Array, b: Float64Array, places: RowSet, { groups }: Judge): number {
  const centre = meanAt(places, (i) => a[i] - b[i]);
  const totals = new Float64Array(groups?.count ?? a.length);
  for (const i of places) totals[groups ? groups.codes[i] : i] += a[i] - b[i] - centre;
  let squares = 0;
  for (let k = 0; k < totals.length; k++) squares += totals[k] ** 2;
  const units = groups?.count ?? places.length;
  return Math.sqrt((squares * units) / (units - 1)) / places.length;
}

/** A tie goes to the smaller model, and between models of one size to `favourite`. */
export function verdictOf<Model>(
  board: Board<Model>,
  judge: Judge,
  favourite?: Model,
  contender?: Model,
): Verdict<Model> {
  const { entries, rows } = judgeable(board, judge);
  const unjudged = board.entries.filter((entry) => !entries.includes(entry));
  if (!entries.length) return { rows, judged: [], unjudged };
  const places = placesOf(rows, board.rows);
  const y = observedValues(entries[0].fit);
  const centre = observedMean(entries[0].fit);
  const trials = trialCounts(entries[0].fit);
  const trialsPerRow = trials ? meanAt(places, (i) => trials[i]) : 1;
  const baseline = meanAt(places, (i) => (trials ? trials[i] : 1) * (y[i] - centre) ** 2) / trialsPerRow;
  const isTied = (a: Judged<Model>, b: Judged<Model>): boolean =>
    Math.abs(a.mse - b.mse) <= TIE * Math.min(a.mse, b.mse) + TIE ** 2 * baseline;
  const breakTie = (a: Judged<Model>, b: Judged<Model>): number =>
    a.fit.size - b.fit.size || Number(b.model === favourite) - Number(a.model === favourite);
  const judged = entries
    .map((entry): Judged<Model> => {
      const losses = rows === board.rows ? undefined : judge.losses(entry.fit);
      const mse = losses ? meanAt(places, (i) => losses[i]) / trialsPerRow : judge.summary(entry.fit).mse;
      const means = { count: 1, squared: mse, baseline };
      return { ...entry, mse, rmse: RMSE.of(means), r2: R_SQUARED.of(means) };
    })
    .sort((a, b) => (isTied(a, b) ? breakTie(a, b) : a.mse - b.mse));
  const [best, ...others] = judged;
  let own: Float64Array | undefined;
  const isClose = (other: Judged<Model>): boolean =>
    (other.mse - best.mse) * trialsPerRow <=
    standardError(judge.losses(other.fit), (own ??= judge.losses(best.fit)), places, judge);
  const simpler = others
    .filter(({ fit }) => fit.size < best.fit.size)
    .sort((a, b) => a.fit.size - b.fit.size)
    .find(isClose);
  const next = others.find((other) => !isTied(other, best));
  const beaten = others.find(({ model }) => model === contender);
  return {
    rows,
    testedCount: judge.rows?.length,
    judged,
    unjudged,
    simpler,
    runnerUp: next && !simpler && isClose(next) ? next : undefined,
    passedOver: beaten && { ...beaten, isClose: isClose(beaten) },
  };
}

export type Criterion = 'r2' | 'aic' | 'bic';

/** The model that a figure of fit prefers, and that figure. In a tie it is `favourite`. Likelihoods of different measures prefer none. */
export function preferredBy<Model>(
  { entries }: Board<Model>,
  criterion: Criterion,
  method: BackTransform,
  favourite?: Entry<Model>,
): { entry: Entry<Model>; value: number } | undefined {
  if (criterion !== 'r2' && mixesMeasures(entries)) return undefined;
  const sign = criterion === 'r2' ? -1 : 1;
  const scored = entries
    .map((entry) => ({ entry, value: comparable(entry.fit, method)[criterion] }))
    .filter(({ value }) => Number.isFinite(value))
    .sort((a, b) => sign * (a.value - b.value));
  const tied = scored.filter(({ value }) => Math.abs(value - scored[0].value) <= TIE * (1 + Math.abs(value)));
  return tied.find(({ entry }) => entry.model === favourite?.model) ?? tied[0];
}
