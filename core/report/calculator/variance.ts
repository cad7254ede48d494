import { randomGroup } from '../../formula/grouping';
import { covarianceFor, type Fit } from '../../model/fit';
import { weightsOf } from '../../model/observed';
import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { store, Wide, type WideArray, wideArray } from '../../numeric/double-double';
import { indices } from '../../numeric/sums';
import { packedIndex } from '../../numeric/symmetric';
import { checkpoint } from '../../runtime/host';
import { held, type Scope } from './arithmetic';
import type { Linear } from './linear';

/** The covariance takes half the square of this in cells. */
const MOST_COLUMNS = 500;

/** The variance of a row's own error. Its parts are found by asking the fit about one row with and without its group and weight. */
export function errorVariance(scope: Scope, fit: Fit, { isNewGroup }: Linear): string {
  const { workings } = scope;
  const { table, plan } = fit;
  const rows = fit.rows.subarray(0, 1);
  const varianceWith = (...names: (string | undefined)[]): number => {
    const columns = table.columns.filter(({ name }) => names.includes(name));
    return fit.errorVariances?.({ table: { ...table, columns }, rows })[0] ?? NaN;
  };
  const group = randomGroup(plan.formula);
  const { weights } = plan.spec;
  const usual = varianceWith(group);
  if (Number.isNaN(usual))
    throw new InputError('It leaves no residual variance with which to bring its predictions back.');
  let own = workings.step('Residual variance', usual);
  if (weights !== undefined) {
    const unit = varianceWith(group, weights) * (weightsOf(plan, { table, rows }) as Float64Array)[0];
    const weight = scope.column(weights);
    const atOne = workings.step('Residual variance at weight 1', unit);
    own = held(
      scope,
      'Residual variance at this weight',
      `IF(IFERROR(${weight},0)>0,${atOne}/${weight},${own})`,
    );
  }
  return isNewGroup
    ? `(${own}+IF(${isNewGroup},${workings.step('Variance between groups', varianceWith() - usual)},0))`
    : own;
}

/** The columns of L and the diagonal of D, where LDL′ is a packed matrix. */
function factored(matrix: WideArray, size: number): { columns: WideArray[]; diagonal: WideArray } {
  const columns = indices(size).map(() => wideArray(size));
  const diagonal = wideArray(size);
  const scaled = wideArray(size);
  const value = new Wide();
  for (let j = 0; j < size; j++) {
    checkpoint();
    for (let k = 0; k < j; k++)
      store(
        scaled,
        k,
        value.set(columns[k].hi[j], columns[k].lo[j]).multiply(diagonal.hi[k], diagonal.lo[k]),
      );
    for (let i = j; i < size; i++) {
      value.set(matrix.hi[packedIndex(i, j)], matrix.lo[packedIndex(i, j)]);
      for (let k = 0; k < j; k++)
        value.addProduct(-columns[k].hi[i], -columns[k].lo[i], scaled.hi[k], scaled.lo[k]);
      if (i === j) store(diagonal, j, value);
      if (diagonal.hi[j] > 0) store(columns[j], i, value.divide(diagonal.hi[j], diagonal.lo[j]));
    }
  }
  return { columns, diagonal };
}

/** x′Vx, as a sum of squares, in which nothing cancels. */
export function fittedVariance(scope: Scope, fit: Fit, { along }: Linear): string {
  const { kept } = fit.coefficients;
  if (kept.length > MOST_COLUMNS)
    throw new InputError(
      `Its back-transformation needs the covariance of ${countText(kept.length)} coefficients, and a calculator holds that of at most ${MOST_COLUMNS}. Choose another back-transformation.`,
    );
  const { matrix, scale } = covarianceFor(fit);
  const { columns, diagonal } = factored(matrix, kept.length);
  const squares = columns.map((weights, j) => ({
    formula: `${along(`Covariance ${j + 1}`, { columns: kept, weights })}^2`,
  }));
  const lists = [
    scope.workings.list('Squared part', squares),
    scope.workings.list(
      'Its variance',
      Array.from(diagonal.hi, (variance) => scale * variance),
    ),
  ];
  return held(scope, 'Variance of the fitted value', `SUMPRODUCT(${lists.join()})`);
}
