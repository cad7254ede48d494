import { columnsIn } from '../../formula/expression';
import { printExpression } from '../../formula/print';
import { formsOnRows, spreadForm, spreadsToLeverages } from '../../linear/along-rows';
import type { RowForm } from '../../linear/row-pass';
import { responseColumn } from '../../linear/system';
import { modelledValues, weightsOf } from '../../model/observed';
import type { WideArray } from '../../numeric/double-double';
import { remember } from '../../runtime/remember';
import { columnNamed } from '../../table/table';
import { groupSpreads, hasSpreads } from './absorbed/spread';
import type { LeastSquaresFit } from './fit';

// One value per row of the fit. They are remembered, and not to be written to.

/** Of the columns that were solved, from which any absorbed factors have been swept. */
export const formsOnOwnRows = (fit: LeastSquaresFit, forms: readonly RowForm[]): Float64Array[] =>
  formsOnRows({ layout: fit.layout, isDelicate: fit.coefficients.isDelicate }, fit, forms);

/** column − Σ combination × kept columns. */
function remainderForm(fit: LeastSquaresFit, column: number, combination: WideArray): RowForm {
  const negated = (values: Float64Array, last: number): Float64Array =>
    Float64Array.of(...values.map((value) => -value), last);
  return {
    kind: 'linear',
    columns: [...fit.solution.kept, column],
    weights: { hi: negated(combination.hi, 1), lo: negated(combination.lo, 0) },
  };
}

export const residualForm = (fit: LeastSquaresFit): RowForm =>
  remainderForm(fit, responseColumn(fit), fit.solution.coefficients);
const unlessPerfect = (fit: LeastSquaresFit, values: Float64Array): Float64Array =>
  fit.solution.sse ? values : values.fill(0);

/** z − fitted, not weighted. */
export const residuals = (fit: LeastSquaresFit): Float64Array =>
  remember(residuals, [fit], () => unlessPerfect(fit, formsOnOwnRows(fit, [residualForm(fit)])[0]));

/** On the model's scale. */
export const fittedValues = (fit: LeastSquaresFit): Float64Array =>
  remember(fittedValues, [fit], () => {
    const [z, e] = [modelledValues(fit), residuals(fit)];
    const fitted = new Float64Array(z.length);
    for (let i = 0; i < z.length; i++) fitted[i] = z[i] - e[i];
    return fitted;
  });

/** The same for least-squares fits that differ only in their response, such as y and log y. No other kind may share it. */
function designKey({ encoding, plan, table, rows }: LeastSquaresFit): (string | object)[] {
  const { intercept, terms, variables } = encoding;
  const values = variables.flatMap((variable) =>
    variable.kind === 'numeric' ? variable.values : [variable.source.expression],
  );
  const design = [
    intercept,
    terms.map(({ name }) => name),
    values.map((value) => printExpression(value)),
    plan.spec.weights,
    plan.formula.grouping,
  ];
  const read = [...columnsIn(...plan.needed), plan.spec.weights ?? []].flat();
  return [JSON.stringify(design), rows, ...read.map((name) => columnNamed(table, name))];
}

/** Without them, `leverages` gives NaN. */
export const hasLeverages = ({ absorbed }: LeastSquaresFit): boolean =>
  !absorbed || hasSpreads(absorbed.pairs);

/** hᵢ = wᵢxᵢ′(X′WX)⁻¹xᵢ. Residuals come with the same pass, so ask for leverages first when both are needed. */
export function leverages(fit: LeastSquaresFit): Float64Array {
  return remember(leverages, designKey(fit), () => {
    const [h, e] = formsOnOwnRows(fit, [
      spreadForm(fit.coefficients, fit.solution.inverse),
      residualForm(fit),
    ]);
    remember(residuals, [fit], () => unlessPerfect(fit, e));
    const pairs = fit.absorbed?.pairs;
    if (pairs)
      groupSpreads(
        pairs,
        pairs.factors.map(({ codes }) => codes),
      ).forEach((more, i) => (h[i] += more));
    return spreadsToLeverages(h, weightsOf(fit.plan, fit));
  });
}
