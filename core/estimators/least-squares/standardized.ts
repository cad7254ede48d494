import { spelledOut, withLineage } from '../../design/inputs';
import { isScaling } from '../../design/learn';
import { readPolynomial } from '../../design/bases/polynomial';
import { constantValue } from '../../design/response';
import type { RobustErrors } from '../../design/spec';
import { binary, call, type Expression, unwrapped } from '../../formula/expression';
import { coefficients, type Estimate } from '../../infer/estimates';
import { centredProduct } from '../../linear/moments';
import { responseColumn } from '../../linear/system';
import { covarianceFor } from '../../model/fit';
import { modelledValues } from '../../model/observed';
import { unlessRefused } from '../../notice/notice';
import { standardDeviation } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { LeastSquaresFit } from './fit';
import { fitRows } from './fitting';

interface Standardized {
  /** One per design column. */
  estimates: Estimate[];
  /** Set where centring would change the model, so that each column is standardized as it stands. */
  isByColumn: boolean;
}

/** With `scale()` around each number that a power or product is made from. */
function standardize(expression: Expression): Expression {
  const node = unwrapped(expression);
  if (node.type === 'call' && readPolynomial(node)) {
    const [of, ...others] = node.args;
    return { ...node, args: [{ ...of, value: standardize(of.value) }, ...others] };
  }
  if (node.type === 'binary') {
    const [left, right] = [node.left, node.right].map(constantValue);
    if (node.operator === '^' && Number.isInteger(right) && right > 1)
      return binary(standardize(node.left), '^', node.right);
    if (node.operator === '*' && Number.isNaN(left) && Number.isNaN(right))
      return binary(standardize(node.left), '*', standardize(node.right));
    // A change of units, as in x²/100, is lost in standardizing.
    if ((node.operator === '*' || node.operator === '/') && right > 0) return standardize(node.left);
    if (node.operator === '*' && left > 0) return standardize(node.right);
  }
  return isScaling(node) ? standardize(node.args[0].value) : call('scale', node);
}

const isSingle = (expression: Expression): boolean => isScaling(standardize(expression));

/** The same model on standardized numbers, unless that is another model. */
function standardizedFit(fit: LeastSquaresFit): LeastSquaresFit | undefined {
  const { plan, encoding } = fit;
  const changed = new Map(
    encoding.variables.map(({ kind, expression }) => [
      expression,
      kind === 'factor' ? expression : standardize(spelledOut(plan, expression)),
    ]),
  );
  const terms = plan.formula.terms.map((term) => term.map((variable) => changed.get(variable) ?? variable));
  const variables = [...changed.values()];
  const other = unlessRefused(() =>
    fitRows(
      { ...plan, formula: { ...plan.formula, terms }, variables, table: withLineage(plan, plan.table) },
      fit.rows,
    ),
  );
  if (!other || other.solution.kept.join() !== fit.solution.kept.join()) return undefined;
  return Math.abs(other.solution.sse - fit.solution.sse) <= 1e-9 * fit.solution.sse ? other : undefined;
}

const times = (estimate: Estimate, factor: number): Estimate => ({
  ...estimate,
  estimate: estimate.estimate * factor,
  standardError: estimate.standardError * factor,
  lower: estimate.lower * factor,
  upper: estimate.upper * factor,
});

/**
 * In standard deviations of the response. Numbers are standardized first and multiplied afterwards, so that no
 * shift of a variable changes the answer. Factors keep their coding.
 */
export function standardized(fit: LeastSquaresFit, confidence: number, errors?: RobustErrors): Standardized {
  const { columns, terms, variables } = fit.encoding;
  const members = (column: number): typeof variables =>
    terms[columns[column].term]?.variables.map((own) => variables[own]) ?? [];
  const hasProducts = terms.some(({ columns: [column], variables: { length } }) =>
    members(column).some(
      ({ kind, expression }) =>
        kind === 'numeric' && (length > 1 || !isSingle(spelledOut(fit.plan, expression))),
    ),
  );
  const needsRefit = hasProducts || fit.plan.spec.weights !== undefined;
  const other = needsRefit ? remember(standardized, [fit], () => standardizedFit(fit)) : undefined;
  const root = Math.sqrt(fit.rows.length - 1);
  const spread = (column: number): number => Math.sqrt(centredProduct(fit.moments, column, column)) / root;
  const responseSpread =
    other || fit.plan.offset ? standardDeviation(modelledValues(fit)) : spread(responseColumn(fit));
  const unit = (column: number): number => {
    if (!other) return members(column).some(({ kind }) => kind === 'numeric') ? spread(column) : 1;
    // An orthogonal polynomial's columns have norm 1.
    return (
      root ** -members(column).filter(({ expression }) => readPolynomial(expression)?.raw === false).length
    );
  };
  const used = other ?? fit;
  const estimates = coefficients(used, confidence, covarianceFor(used, errors));
  return {
    estimates: estimates.map((estimate, column) => times(estimate, unit(column) / responseSpread)),
    isByColumn: needsRefit && !other,
  };
}
