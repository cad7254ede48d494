import type { Layout } from '../design/layout';
import { columnsIn, type Expression, literal } from '../formula/expression';
import { printExpression } from '../formula/print';
import { store, Wide, wideArray, type WideArray } from '../numeric/double-double';
import { seededRandom } from '../numeric/random';
import { createMemo } from '../runtime/memo';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { columnNamed } from '../table/table';
import { type Fit, isSmall, responseColumn, weightsOf } from './fit';
import { MOST_PLAIN_INFLATION } from './least-squares';
import { totalWeight } from './moments';
import { evaluateForms, type RowForm } from './row-pass';

/** A row whose leverage is this close to 1 decides its own fitted value. */
const LEVERAGE_ONE = 1 - 1e-10;

const MOST_KEPT_VALUES = 24e6;
/** However long they are, the few arrays that one model's scores need must stay together. */
const LEAST_KEPT_ARRAYS = 5;
const kept = createMemo<Float64Array>(MOST_KEPT_VALUES, ({ length }) =>
  Math.min(length + 20_000, MOST_KEPT_VALUES / LEAST_KEPT_ARRAYS),
);

/** Values that belong to a fit, one per row. Remembered, and not to be written to. */
export const rememberPerRow = (fit: Fit, name: string, compute: () => Float64Array): Float64Array =>
  kept([fit, name], compute);

export function formsOnRows(fit: Fit, layout: Layout, data: Data, forms: readonly RowForm[]): Float64Array[] {
  const exact = isSmall(layout, data.rows.length) || fit.solution.inflation > MOST_PLAIN_INFLATION;
  return evaluateForms(layout, data, forms, exact);
}

/** column − Σ combination × kept columns. */
function remainderForm(fit: Fit, column: number, combination: WideArray): RowForm {
  const negated = (values: Float64Array, last: number): Float64Array =>
    Float64Array.of(...values.map((value) => -value), last);
  return {
    kind: 'linear',
    columns: [...fit.solution.kept, column],
    weights: { hi: negated(combination.hi, 1), lo: negated(combination.lo, 0) },
  };
}

const spreadForm = ({ solution }: Fit): RowForm => ({
  kind: 'quadratic',
  columns: solution.kept,
  weights: solution.inverse,
});

/** Models of one response on the same rows share these. */
function valuesOf(expression: Expression, { table, rows }: Data): Float64Array {
  const columns = columnsIn(expression).map((name) => columnNamed(table, name));
  return kept([printExpression(expression), rows, ...columns], () => evaluate(expression, table, rows));
}

/** z, the response on the model's scale. */
export const modelledValues = (fit: Fit): Float64Array => valuesOf(fit.encoding.response, fit);

/** y, the response on its own scale. */
export const observedValues = (fit: Fit): Float64Array => valuesOf(fit.encoding.scale.base, fit);

const residualForm = (fit: Fit): RowForm =>
  remainderForm(fit, responseColumn(fit), fit.solution.coefficients);
const unlessPerfect = (fit: Fit, values: Float64Array): Float64Array =>
  fit.solution.sse ? values : values.fill(0);

/** z − fitted, not weighted. */
export const residuals = (fit: Fit): Float64Array =>
  rememberPerRow(fit, 'residuals', () =>
    unlessPerfect(fit, formsOnRows(fit, fit.layout, fit, [residualForm(fit)])[0]),
  );

/** On the model's scale. */
export const fittedValues = (fit: Fit): Float64Array =>
  rememberPerRow(fit, 'fitted', () => {
    const [z, e] = [modelledValues(fit), residuals(fit)];
    const fitted = new Float64Array(z.length);
    for (let i = 0; i < z.length; i++) fitted[i] = z[i] - e[i];
    return fitted;
  });

/** The same for fits that differ only in their response, such as y and log y. */
function designKey({ encoding, plan, table, rows }: Fit): (string | object)[] {
  const { intercept, terms, variables } = encoding;
  const values = variables.flatMap((variable) =>
    variable.kind === 'numeric' ? variable.values : [variable.source.expression],
  );
  const design = [
    intercept,
    terms.map(({ name }) => name),
    values.map((value) => printExpression(value)),
    plan.spec.weights,
  ];
  const read = [...plan.predictors, plan.spec.weights ?? []].flat();
  return [JSON.stringify(design), rows, ...read.map((name) => columnNamed(table, name))];
}

/** hᵢ = wᵢxᵢ′(X′WX)⁻¹xᵢ. Residuals come with the same pass, so ask for leverages first when both are needed. */
export function leverages(fit: Fit): Float64Array {
  return kept(designKey(fit), () => {
    const [h, e] = formsOnRows(fit, fit.layout, fit, [spreadForm(fit), residualForm(fit)]);
    rememberPerRow(fit, 'residuals', () => unlessPerfect(fit, e));
    return spreadsToLeverages(h, weightsOf(fit.plan, fit));
  });
}

function spreadsToLeverages(h: Float64Array, weights?: Float64Array): Float64Array {
  for (let i = 0; i < h.length; i++) {
    if (weights) h[i] *= weights[i];
    if (h[i] > LEVERAGE_ONE) h[i] = 1;
  }
  return h;
}

/** Above this, a row breaks one of the dependencies among the columns, so the fit says nothing about it. */
export const MOST_ESTIMABLE_DEPARTURE = 1e-6;

/** An arbitrary mixture of the dependencies among the columns, each in its own units: 0 for every estimable row. */
export function departureForm(fit: Fit): RowForm {
  const { kept: columns, aliased } = fit.solution;
  const weights = wideArray(columns.length + aliased.length);
  const random = seededRandom(1);
  const value = new Wide();
  aliased.forEach(({ column, combination }, a) => {
    const shift = Math.abs(fit.moments.shifts[column]);
    const spread = Math.sqrt(fit.moments.magnitudes[column] / totalWeight(fit.moments));
    const share = (1 + random.uniform()) / (spread ? Math.max(spread, 1e-8 * shift) : shift || 1);
    weights.hi[columns.length + a] = share;
    for (let k = 0; k < columns.length; k++)
      store(
        weights,
        k,
        value.set(weights.hi[k], weights.lo[k]).addProduct(-share, 0, combination.hi[k], combination.lo[k]),
      );
  });
  return { kind: 'linear', columns: [...columns, ...aliased.map(({ column }) => column)], weights };
}

export interface FittedRows {
  /** On the model's scale. NaN for a row with a missing value, an unseen level or an empty cell. */
  fitted: Float64Array;
  /** x′(X′WX)⁻¹x: times s², the variance of the fitted value. Empty unless asked for. */
  spread: Float64Array;
}

/** Fitted values for any rows. `data` needs the predictors' columns only. */
export function fitNewRows(fit: Fit, data: Data, withSpread = true): FittedRows {
  const { kept: columns, coefficients, aliased } = fit.solution;
  const response = fit.layout.columns[responseColumn(fit)][0].index;
  const layout = {
    ...fit.layout,
    dense: fit.layout.dense.with(response, { value: literal(0), contrasts: [], shift: 0 }),
  };
  const forms: RowForm[] = [{ kind: 'linear', columns, weights: coefficients }];
  if (withSpread) forms.push(spreadForm(fit));
  if (aliased.length) forms.push(departureForm(fit));
  const [fitted, ...others] = formsOnRows(fit, layout, data, forms);
  const departure = aliased.length ? others.pop() : undefined;
  const { shift } = fit.layout.dense[response];
  for (let i = 0; i < fitted.length; i++) {
    const isEstimable = !departure || Math.abs(departure[i]) <= MOST_ESTIMABLE_DEPARTURE;
    fitted[i] = isEstimable && Number.isFinite(fitted[i]) ? fitted[i] + shift : NaN;
  }
  return { fitted, spread: others[0] ?? new Float64Array() };
}
