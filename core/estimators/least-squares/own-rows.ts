import { methodFor, needsVariances } from '../../model/back-transform';
import type { BackTransform } from '../../model/method';
import type { PredictionBlocks } from '../../model/metrics';
import { modelledValues, weightsOf } from '../../model/observed';
import { BLOCK_ROWS } from '../../table/evaluate';
import type { LeastSquaresFit } from './fit';
import { leverages, residuals } from './per-row';
import { toResponseOf } from './predict';
import { residualDf, residualVariance } from './statistics';

const MANY_ROWS = 100_000;
const FEW_COLUMNS = 64;

interface Sources {
  z: Float64Array;
  e: Float64Array;
  /** Only where the method or leaving out needs them. */
  h: Float64Array | undefined;
  weights: Float64Array | undefined;
}

function fullFit(
  { z, e, h, weights }: Sources,
  variance: number,
  from: number,
  m: Float64Array,
  v: Float64Array,
): void {
  for (let k = 0, i = from; k < m.length; k++, i++) {
    m[k] = z[i] - e[i];
    v[k] = (variance * (h ? 1 + h[i] : 1)) / (weights ? weights[i] : 1);
  }
}

/** m₍ᵢ₎ = zᵢ − eᵢ/(1 − hᵢ) and s²₍ᵢ₎ = (SSE − wᵢeᵢ²/(1 − hᵢ))/(df − 1), so no refit is needed. */
function leftOut(
  { z, e, h, weights }: Sources,
  sse: number,
  df: number,
  isForecast: boolean,
  from: number,
  m: Float64Array,
  v: Float64Array,
): void {
  for (let k = 0, i = from; h && k < m.length; k++, i++) {
    // With the global NaN here, V8 would allocate a number for every row.
    const inflation = h[i] < 1 ? 1 / (1 - h[i]) : Number.NaN;
    const weight = weights ? weights[i] : 1;
    const squares = sse - weight * e[i] * e[i] * inflation;
    m[k] = z[i] - e[i] * inflation;
    v[k] = ((squares > 0 ? squares : 0) * (isForecast ? inflation : 1)) / (df * weight);
  }
}

/** From the fit itself or, by the one-pass formulas, from the fit without each row. */
export function predictionBlocks(
  fit: LeastSquaresFit,
  asked: BackTransform,
  isLeftOut: boolean,
): PredictionBlocks {
  const method = methodFor(fit, asked);
  const isForecast = method === 'forecast';
  // The jackknife is nearly always wanted too. On many rows, taking the leverages now lets one pass serve both.
  const isEager = fit.rows.length >= MANY_ROWS && fit.layout.dense.length <= FEW_COLUMNS && !fit.absorbed;
  const h = isLeftOut || isForecast || isEager ? leverages(fit) : undefined;
  const sources = {
    h: isLeftOut || isForecast ? h : undefined,
    e: residuals(fit),
    z: modelledValues(fit),
    weights: weightsOf(fit.plan, fit),
  };
  const toResponse = toResponseOf(fit, method);
  const [count, df, variance] = [fit.rows.length, residualDf(fit), residualVariance(fit)];
  return (visit) => {
    const [fitted, v] = [0, 1].map(() => new Float64Array(Math.min(count, BLOCK_ROWS)));
    for (let from = 0; from < count; from += BLOCK_ROWS) {
      const m = fitted.subarray(0, count - from);
      if (isLeftOut) leftOut(sources, fit.solution.sse, df > 1 ? df - 1 : NaN, isForecast, from, m, v);
      else fullFit(sources, variance, from, m, v);
      visit(toResponse(m, needsVariances(method) ? v : undefined), from);
    }
  };
}
