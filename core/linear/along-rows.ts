import type { Layout } from '../design/layout';
import { literal } from '../formula/expression';
import type { WideArray } from '../numeric/double-double';
import type { Data } from '../table/data';
import { type Coefficients, departureForm, MOST_ESTIMABLE_DEPARTURE } from './coefficients';
import { isSmall } from './parts';
import { evaluateForms, type RowForm } from './row-pass';

type Formed = Pick<Coefficients, 'layout' | 'isDelicate'>;

/** Double-double is used where it is cheap or needed. */
export const needsExactForms = ({ layout, isDelicate }: Formed, data: Data): boolean =>
  isDelicate || isSmall(layout, data.rows.length);

/** Each form's value on every row of `data`. */
export const formsOnRows = (formed: Formed, data: Data, forms: readonly RowForm[]): Float64Array[] =>
  evaluateForms(formed.layout, data, forms, needsExactForms(formed, data));

/** x′Mx, where M is packed and over the kept columns. */
export const spreadForm = ({ kept }: Coefficients, matrix: WideArray): RowForm => ({
  kind: 'quadratic',
  columns: kept,
  weights: matrix,
});

/** A row whose leverage is this close to 1 decides its own fitted value. */
const LEVERAGE_ONE = 1 - 1e-10;

/** Turns each x′(X′WX)⁻¹x into hᵢ, in place. */
export function spreadsToLeverages(h: Float64Array, weights?: Float64Array): Float64Array {
  for (let i = 0; i < h.length; i++) {
    if (weights) h[i] *= weights[i];
    if (h[i] > LEVERAGE_ONE) h[i] = 1;
  }
  return h;
}

export interface LinearValues {
  /** x′b. NaN for a row with a missing value, an unseen level or an empty cell. */
  fitted: Float64Array;
  /** x′Mx. Empty without a matrix. */
  spread: Float64Array;
}

/** With 0 for the response, which rows to predict need not have. */
export function withoutResponse(layout: Layout): Layout {
  const response = layout.columns[layout.columns.length - 2][0].index;
  return { ...layout, dense: layout.dense.with(response, { value: literal(0), contrasts: [], shift: 0 }) };
}

/** For any rows, in one pass. `data` needs the predictors' columns only. */
export function linearValues(coefficients: Coefficients, data: Data, matrix?: WideArray): LinearValues {
  const { kept, values, aliased, offset, isDelicate } = coefficients;
  const layout = withoutResponse(coefficients.layout);
  const forms: RowForm[] = [{ kind: 'linear', columns: kept, weights: values }];
  if (matrix) forms.push(spreadForm(coefficients, matrix));
  if (aliased.length) forms.push(departureForm(coefficients));
  const [fitted, ...others] = formsOnRows({ layout, isDelicate }, data, forms);
  const departure = aliased.length ? others.pop() : undefined;
  for (let i = 0; i < fitted.length; i++) {
    const isEstimable = !departure || Math.abs(departure[i]) <= MOST_ESTIMABLE_DEPARTURE;
    fitted[i] = isEstimable && Number.isFinite(fitted[i]) ? fitted[i] + offset : NaN;
  }
  return { fitted, spread: others[0] ?? new Float64Array() };
}
