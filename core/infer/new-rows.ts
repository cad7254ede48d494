import type { RobustErrors } from '../design/spec';
import type { Gap } from '../design/usable-rows';
import { columnsIn } from '../formula/expression';
import { randomGroup } from '../formula/grouping';
import { covarianceFor, type Fit } from '../model/fit';
import { predictorNamed, type PredictorOf } from '../model/grid';
import type { BackTransform } from '../model/method';
import { rowsTaking, type StandIn, standInsOf } from '../model/stand-ins';
import { whyUnpredictable } from '../model/unpredictable';
import { remember } from '../runtime/remember';
import { allRows, filterRows, rowSet, type RowSet, subtractRows } from '../table/rows';
import { columnNamed, extentOf, type Table } from '../table/table';
import { type Interval, type Intervals, intervalsFor } from './intervals';

export interface Extrapolation {
  rows: RowSet;
  /** The predictor whose range they leave. Without one, each value is in range but their combination is remote. */
  predictor?: PredictorOf<'number'>;
}

export interface NewRows {
  /** ŷ on y's own scale, with its intervals. */
  predicted: Float64Array;
  mean: Intervals['mean'];
  observation: Interval;
  /** The rows without a prediction, and why. */
  failed: RowSet;
  gaps: Gap[];
  /** The rows that are predicted from beyond the fitting rows, and how. */
  beyond: RowSet;
  extrapolations: Extrapolation[];
  /** The predicted rows that have a gap, or a rare or unseen level, by what stands in for it. */
  standIns: { standIn: StandIn; rows: RowSet }[];
  /** Under a random intercept, the predicted rows whose group the model has not seen. */
  newGroups?: { column: string; rows: RowSet };
}

/** The largest x′Vx among the fitting rows: their leverage, without the weight. */
const reachOf = (fit: Fit): number =>
  remember(reachOf, [fit], () => extentOf(fit.linear(fit, covarianceFor(fit).matrix).spread).max);

/** Of `rows`, which were predicted. The margins let a fitting row pass after rounding. */
function extrapolationsOf(fit: Fit, table: Table, rows: RowSet, spread: Float64Array): Extrapolation[] {
  const isOutside = new Uint8Array(table.rowCount);
  // An offset has no coefficient to be wrong about, so any exposure is in range.
  const ranges = columnsIn(...fit.plan.variables).flatMap((name) => {
    const predictor = predictorNamed(fit, name);
    const column = columnNamed(table, name);
    if (predictor.kind === 'factor' || column.kind === 'categorical') return [];
    const margin = 1e-12 * (predictor.max - predictor.min);
    const [low, high, { values, extent }] = [predictor.min - margin, predictor.max + margin, column];
    if (extent.min >= low && extent.max <= high) return [];
    const outside = filterRows(rows, (row) => values[row] < low || values[row] > high);
    for (const row of outside) isOutside[row] = 1;
    return [{ predictor, rows: outside }];
  });
  const reach = reachOf(fit) * (1 + 1e-8);
  const remote = filterRows(rows, (row) => spread[row] > reach && !isOutside[row]);
  return [...ranges, { rows: remote }].filter((found) => found.rows.length);
}

/** Predicts every row of a table that has the model's predictors, and says which predictions are absent or doubtful. */
export function predictNewRows(
  fit: Fit,
  table: Table,
  method: BackTransform,
  confidence: number,
  errors?: RobustErrors,
): NewRows {
  const every = allRows(table.rowCount);
  const predicted = fit.predict({ table, rows: every }, method);
  const ordinary = intervalsFor(fit, { table, rows: every }, confidence);
  const { mean, observation } = errors
    ? intervalsFor(fit, { table, rows: every }, confidence, covarianceFor(fit, errors))
    : ordinary;
  const failed = filterRows(every, (row) => Number.isNaN(predicted[row]));
  const rows = subtractRows(every, failed);
  const extrapolations = extrapolationsOf(fit, table, rows, ordinary.spread);
  const column = randomGroup(fit.plan.formula);
  const unseen = fit.rowsInNewGroups?.({ table, rows });
  return {
    predicted,
    mean,
    observation: observation(),
    failed,
    gaps: failed.length ? whyUnpredictable(fit, { table, rows: failed }) : [],
    beyond: rowSet(extrapolations.flatMap((found) => Array.from(found.rows))),
    extrapolations,
    standIns: standInsOf(fit)
      .map((standIn) => ({ standIn, rows: rowsTaking(standIn, { table, rows }) }))
      .filter((found) => found.rows.length),
    newGroups: column !== undefined && unseen?.length ? { column, rows: unseen } : undefined,
  };
}
