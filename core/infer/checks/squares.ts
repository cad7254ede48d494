import type { NumericVariable } from '../../design/encoding';
import { columnOf, layersOf } from '../../formula/edit/variable';
import type { Moments } from '../../linear/moments';
import { responseColumn } from '../../linear/system';
import { type Fit, rank } from '../../model/fit';
import { factorize } from '../../numeric/factorize';
import { mean, sumOfSquares } from '../../numeric/sums';
import { packedIndex } from '../../numeric/symmetric';
import { sharedFloats } from '../../runtime/shared';
import { evaluate } from '../../table/evaluate';

/** The sum of squares that some of the extra columns of `moments` add to the design's. One that the model all but holds already does not count. */
export function explainedByExtras(
  fit: Fit,
  moments: Moments,
  extras: number[],
): { explained: number; df: number } {
  const response = responseColumn(fit);
  const { kept, triangle, remainders } = factorize(
    moments.sums,
    [...fit.coefficients.kept, ...extras.map((extra) => response + 1 + extra), response],
    moments.exact,
    (column, leftOver) =>
      column < response || (column > response && leftOver > 1e-11 * moments.magnitudes[column]),
  );
  const { coordinates } = remainders[remainders.length - 1];
  let explained = 0;
  for (let k = rank(fit); k < kept.length; k++)
    explained += coordinates.hi[k] ** 2 * triangle.hi[packedIndex(k, k)];
  return { explained, df: kept.length - rank(fit) };
}

/** In units of their spread, and centred where an intercept makes that harmless, so that high powers stay apart. */
export function powersOf(fit: Fit, values: Float64Array, power: 2 | 3): Float64Array {
  const centre = fit.encoding.intercept ? mean(values) : 0;
  const spread = Math.sqrt(sumOfSquares(values, centre) / values.length) || 1;
  const powers = sharedFloats(values.length);
  for (let i = 0; i < values.length; i++) {
    const z = (values[i] - centre) / spread;
    powers[i] = power === 2 ? z * z : z * z * z;
  }
  return powers;
}

const MOST_SCREENED_ROWS = 20_000;

/** Numbers that enter as main effects, with no power of them in the model. */
function straightVariables({ encoding }: Fit): NumericVariable[] {
  const curved = new Set(
    encoding.variables.flatMap(({ expression }) => {
      const { power, basis } = layersOf(expression);
      return power > 1 || basis ? [columnOf(expression)] : [];
    }),
  );
  const seen = new Set<string | undefined>([undefined, ...curved]);
  return encoding.terms
    .flatMap(({ variables }) => (variables.length === 1 ? [encoding.variables[variables[0]]] : []))
    .filter((variable) => variable.kind === 'numeric')
    .filter(({ expression }) => seen.size < seen.add(columnOf(expression)).size);
}

/** The squared covariance of the residuals with what a straight line leaves of x², per unit of that. */
function bend(x: Float64Array, e: Float64Array): number {
  const centre = mean(x);
  const variance = sumOfSquares(x, centre) / x.length;
  let cubes = 0;
  for (let i = 0; i < x.length; i++) cubes += (x[i] - centre) * (x[i] - centre) * (x[i] - centre);
  const skew = cubes / x.length / variance;
  let size = 0;
  let product = 0;
  for (let i = 0; i < x.length; i++) {
    const rest = (x[i] - centre) * (x[i] - centre - skew) - variance;
    size += rest * rest;
    product += rest * e[i];
  }
  return size > 1e-12 * x.length * variance ** 2 ? (product / x.length) ** 2 / size : 0;
}

/** The three predictors whose squares follow the residuals most closely on a sample of the rows, and how many were screened. */
export function likelySquares(
  fit: Fit,
  residuals: Float64Array,
): { best: NumericVariable[]; screened: number } {
  const step = Math.ceil(fit.rows.length / MOST_SCREENED_ROWS) | 1;
  const count = Math.ceil(fit.rows.length / step);
  const [rows, e] = [new Uint32Array(count), new Float64Array(count)];
  for (let k = 0; k < count; k++) {
    rows[k] = fit.rows[k * step];
    e[k] = residuals[k * step];
  }
  const screened = straightVariables(fit)
    .map((variable) => ({ variable, size: bend(evaluate(variable.values[0], fit.table, rows), e) }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size);
  return { best: screened.slice(0, 3).map(({ variable }) => variable), screened: screened.length };
}
