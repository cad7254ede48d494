import type { Gap } from '../design/usable-rows';
import { type Fit, weightsOf } from '../fit/fit';
import { leverages } from '../fit/per-row';
import { createMemo } from '../runtime/memo';
import { allRows, filterRows, rowSet, type RowSet, subtractRows } from '../table/rows';
import { columnNamed, type Table } from '../table/table';
import { predictorsOf, type PredictorOf } from './grid';
import type { BackTransform } from './method';
import { type PredictionsWithIntervals, predictWithIntervals } from './predict';
import { whyUnpredictable } from './unpredictable';

export interface Extrapolation {
  rows: RowSet;
  /** The predictor whose range they leave. Without one, each value is in range but their combination is remote. */
  predictor?: PredictorOf<'number'>;
}

export interface NewRows extends PredictionsWithIntervals {
  /** The rows without a prediction, and why. */
  failed: RowSet;
  gaps: Gap[];
  /** The rows that are predicted from beyond the fitting rows, and how. */
  beyond: RowSet;
  extrapolations: Extrapolation[];
}

const reaches = createMemo<number>(50);

/** The largest x′(X′WX)⁻¹x among the fitting rows: their leverage, without the weight. */
const reachOf = (fit: Fit): number =>
  reaches([fit], () => {
    const [h, weights] = [leverages(fit), weightsOf(fit.plan, fit)];
    let most = 0;
    for (let i = 0; i < h.length; i++) most = Math.max(most, weights ? h[i] / weights[i] : h[i]);
    return most;
  });

/** Of `rows`, which were predicted. The margins let a fitting row pass after rounding. */
function extrapolationsOf(fit: Fit, table: Table, rows: RowSet, spread: Float64Array): Extrapolation[] {
  const isOutside = new Uint8Array(table.rowCount);
  const ranges = predictorsOf(fit).flatMap((predictor) => {
    const column = columnNamed(table, predictor.name);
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
export function predictNewRows(fit: Fit, table: Table, method: BackTransform, confidence: number): NewRows {
  const every = allRows(table.rowCount);
  const predictions = predictWithIntervals(fit, { table, rows: every }, method, confidence);
  const failed = filterRows(every, (row) => Number.isNaN(predictions.predicted[row]));
  const extrapolations = extrapolationsOf(fit, table, subtractRows(every, failed), predictions.spread);
  return {
    ...predictions,
    failed,
    gaps: failed.length ? whyUnpredictable(fit, { table, rows: failed }) : [],
    beyond: rowSet(extrapolations.flatMap(({ rows }) => Array.from(rows))),
    extrapolations,
  };
}
