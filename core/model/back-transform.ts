import type { Encoding } from '../design/encoding';
import { probabilityOf } from '../design/outcome';
import { labelIn, type Plan } from '../design/plan';
import { directionOf, type Line, type ResponseScale } from '../design/response';
import { variableLabel } from '../formula/label';
import { takeExponentials } from '../numeric/exponentials';
import { countBelow, finiteOrNaN, mean, sumOfSquares } from '../numeric/sums';
import { takeLogs } from '../numeric/workspace';
import { BLOCK_ROWS } from '../table/evaluate';
import { extentOf } from '../table/table';
import type { Fit, Link } from './fit';
import type { BackTransform } from './method';
import { smearingGrid } from './smearing-grid';

/** The plain inverse, from z to y. A z beyond the transform's range gives that range's end, which may be infinite. */
function inverseOf({ inner, power, outer }: ResponseScale): (z: number) => number {
  return (z) => {
    const g = (z - outer.offset) / outer.slope;
    const u = power === 1 ? g : power === 0 ? Math.exp(g) : Math.max(g, 0) ** (1 / power);
    return (u - inner.offset) / inner.slope;
  };
}

const isLogOfY = ({ power, inner }: ResponseScale): boolean =>
  power === 0 && inner.offset === 0 && inner.slope > 0;

/** The link of a model that is linear in the response as its formula has it, or in the probability of its event. */
export const linkOf = ({ formula, labels }: Plan, { scale, outcome }: Encoding): Link => ({
  label: outcome ? variableLabel(probabilityOf(outcome, scale)) : labelIn({ labels }, formula.response),
  expression: outcome ? probabilityOf(outcome, scale) : formula.response,
  inverse: inverseOf(scale),
  reaches: (z) => scale.power === 0 || scale.power === 1 || (z - scale.outer.offset) / scale.outer.slope > 0,
  centre: scale.power === 1 ? 'mean' : 'median',
  ratio: isLogOfY(scale) ? { of: 'geometric mean', unit: scale.outer.slope } : undefined,
  direction: directionOf(scale),
  isLinear: scale.power === 1,
});

/** Σ log|dz/dy|, which moves a likelihood from z's scale to y's. */
export function logJacobian({ inner, power, outer }: ResponseScale, y: Float64Array): number {
  const constant = y.length * Math.log(Math.abs(outer.slope * inner.slope * (power || 1)));
  if (power === 1) return constant;
  const logs = new Float64Array(Math.min(y.length, BLOCK_ROWS));
  let sum = 0;
  for (let from = 0; from < y.length; from += logs.length)
    sum += sumOfLogs(y.subarray(from, from + logs.length), inner, logs);
  return constant + (power - 1) * sum;
}

function sumOfLogs(y: Float64Array, { slope, offset }: Line, logs: Float64Array): number {
  for (let i = 0; i < y.length; i++) logs[i] = slope * y[i] + offset;
  takeLogs(logs, y.length);
  let sum = 0;
  for (let i = 0; i < y.length; i++) sum += logs[i];
  return sum;
}

/** The method that a fit really uses: smearing takes no weights, grouped models take normal errors, and only the logarithm and the root have a formula for the mean. */
export function methodFor({ encoding, plan, smears }: Fit, asked: BackTransform): BackTransform {
  const { power } = encoding.scale;
  if (smears) return power === 1 || asked === 'naive' ? 'naive' : 'smearing';
  const allowed = asked === 'smearing' && plan.spec.weights !== undefined ? 'forecast' : asked;
  // An absorbed level's effect rests on few rows, and its leverage may be out of reach.
  const style = plan.formula.grouping?.style;
  const method = style === 'absorbed' || (style && asked !== 'naive') ? 'normal' : allowed;
  return power === 1 || (power !== 0 && power !== 0.5 && method !== 'smearing') ? 'naive' : method;
}

/** Whether predictions are medians of y rather than means. */
export const predictsMedian = (fit: Fit, asked: BackTransform): boolean =>
  fit.link.centre === 'median' && methodFor(fit, asked) === 'naive';

/** Whether predictions are means of y that differ from the plain inverse, which gives its medians. */
export const correctsToMean = (fit: Fit, asked: BackTransform): boolean => methodFor(fit, asked) !== 'naive';

/** Turns fitted values m into ŷ, in place. `variances` are v on the model's scale, where the method needs them. */
export type ToResponse = (values: Float64Array, variances?: Float64Array) => Float64Array;

/** The mean of y when z has mean m + `lift` and variance v: for y itself, its logarithm or its square root. */
function means({ inner, power, outer }: ResponseScale, lift = 0): ToResponse {
  const perZ = 1 / outer.slope;
  return (values, variances) => {
    applyLine(values, lift - outer.offset, perZ);
    if (power === 0.5) squareRoots(values);
    if (variances && power !== 1) addMultiple(values, variances, perZ * perZ * (power ? 1 : 0.5));
    if (power === 0) exponentiate(values);
    applyLine(values, -inner.offset, 1 / inner.slope);
    return values;
  };
}

// A loop each: V8 compiles one loop with a branch per case several times slower.
function applyLine(values: Float64Array, shift: number, factor: number): void {
  if (shift === 0 && factor === 1) return;
  for (let i = 0; i < values.length; i++) values[i] = (values[i] + shift) * factor;
}

function addMultiple(values: Float64Array, others: Float64Array, factor: number): void {
  for (let i = 0; i < values.length; i++) values[i] += factor * others[i];
}

/** A negative root counts as 0, so that a prediction never rises as its root falls. */
function squareRoots(values: Float64Array): void {
  for (let i = 0; i < values.length; i++) values[i] = values[i] < 0 ? 0 : values[i] * values[i];
}

function exponentiate(values: Float64Array): void {
  takeExponentials(values);
  for (let i = values.indexOf(Infinity); i >= 0; i = values.indexOf(Infinity, i)) values[i] = NaN;
}

const eachBy =
  (change: (m: number) => number): ToResponse =>
  (values) => {
    for (let i = 0; i < values.length; i++) values[i] = finiteOrNaN(change(values[i]));
    return values;
  };

/** Σe and Σe² over the k largest, for every k. */
function leadingSums(errors: Float64Array): Record<'sorted' | 'sums' | 'squares', Float64Array> {
  const sorted = errors.toSorted();
  const sums = new Float64Array(sorted.length + 1);
  const squares = new Float64Array(sorted.length + 1);
  for (let k = 0; k < sorted.length; k++) {
    const error = sorted[sorted.length - 1 - k];
    sums[k + 1] = sums[k] + error;
    squares[k + 1] = squares[k] + error * error;
  }
  return { sorted, sums, squares };
}

/** The mean of max(g + eᵢ, 0)². The residuals are sorted only if some g + eᵢ is negative. */
function smearedRoot({ inner, outer }: ResponseScale, errors: Float64Array): ToResponse {
  const scaled = outer.slope === 1 ? errors : errors.map((error) => error / outer.slope);
  const centre = mean(scaled);
  const variance = sumOfSquares(scaled, centre) / scaled.length;
  const least = extentOf(scaled).min;
  let leading: ReturnType<typeof leadingSums> | undefined;
  const meanSquare = (g: number): number => {
    if (!(g + least < 0)) return (g + centre) ** 2 + variance;
    leading ??= leadingSums(scaled);
    const k = scaled.length - countBelow(leading.sorted, -g);
    return Math.max(0, k * g * g + 2 * g * leading.sums[k] + leading.squares[k]) / scaled.length;
  };
  return eachBy((m) => (meanSquare((m - outer.offset) / outer.slope) - inner.offset) / inner.slope);
}

/** Duan's estimate: the mean of the inverse of m + eᵢ. */
export function smeared(scale: ResponseScale, errors: Float64Array): ToResponse {
  const { power, outer } = scale;
  if (power === 0.5) return smearedRoot(scale, errors);
  if (power === 0) {
    let sum = 0;
    for (let i = 0; i < errors.length; i++) sum += Math.exp(errors[i] / outer.slope);
    return means(scale, outer.slope * Math.log(sum / errors.length));
  }
  const inverse = inverseOf(scale);
  const over = (sample: Float64Array, m: number): number =>
    sample.reduce((sum, e) => sum + inverse(m + e), 0) / sample.length;
  const { sample: groups, step } = smearingGrid(errors);
  if (!step) return eachBy((m) => over(groups, m));
  const knots = new Map<number, number>();
  const knot = (k: number): number => knots.get(k) ?? (knots.set(k, over(groups, k * step)).get(k) as number);
  return eachBy((m) => {
    const k = Math.floor(m / step);
    return knot(k) + (m / step - k) * (knot(k + 1) - knot(k));
  });
}

export const needsVariances = (method: BackTransform): boolean =>
  method === 'forecast' || method === 'normal';

/** Under `forecast` pass v = s²(1/w + x′(X′WX)⁻¹x), under `normal` v = s²/w, and otherwise none. */
export function backTransformer(fit: Fit, asked: BackTransform, residuals: () => Float64Array): ToResponse {
  const { scale } = fit.encoding;
  if (methodFor(fit, asked) === 'smearing') return smeared(scale, residuals());
  return [0, 0.5, 1].includes(scale.power) ? means(scale) : eachBy(inverseOf(scale));
}
