import { type Fit, weightsOf } from '../fit/fit';
import { leverages, modelledValues, rememberPerRow, residuals } from '../fit/per-row';
import { residualDf, residualVariance } from '../fit/statistics';
import { BLOCK_ROWS } from '../table/evaluate';
import { backTransformer, methodFor, needsVariances } from './back-transform';
import type { BackTransform } from './method';

/** Hands out ŷ for a fit's own rows a block at a time, so that scoring a model allocates nothing per row. */
export type PredictionBlocks = (visit: (predicted: Float64Array, from: number) => void) => void;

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
    const inflation = h[i] < 1 ? 1 / (1 - h[i]) : NaN;
    const weight = weights ? weights[i] : 1;
    const squares = sse - weight * e[i] * e[i] * inflation;
    m[k] = z[i] - e[i] * inflation;
    v[k] = ((squares > 0 ? squares : 0) * (isForecast ? inflation : 1)) / (df * weight);
  }
}

/** From the fit itself or, by the one-pass formulas, from the fit without each row. */
export function predictionBlocks(fit: Fit, asked: BackTransform, isLeftOut: boolean): PredictionBlocks {
  const method = methodFor(fit, asked);
  const isForecast = method === 'forecast';
  const h = isLeftOut || isForecast ? leverages(fit) : undefined;
  const sources = { h, e: residuals(fit), z: modelledValues(fit), weights: weightsOf(fit.plan, fit) };
  const toResponse = backTransformer(fit, method);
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

export function gathered(blocks: PredictionBlocks, count: number): Float64Array {
  const all = new Float64Array(count);
  blocks((predicted, from) => all.set(predicted, from));
  return all;
}

/** ŷ on y's own scale for the fit's own rows. NaN where the back-transformation has no value. */
export const predictedValues = (fit: Fit, method: BackTransform): Float64Array =>
  rememberPerRow(fit, `predicted ${methodFor(fit, method)}`, () =>
    gathered(predictionBlocks(fit, method, false), fit.rows.length),
  );
