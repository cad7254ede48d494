import type { Plan } from '../../design/plan';
import { variableLabel } from '../../formula/label';
import { coefficientsOf } from '../../linear/system';
import { linkOf } from '../../model/back-transform';
import type { Likelihood } from '../../model/fit';
import { sharedGroups } from '../../model/groups';
import { weightsOf } from '../../model/observed';
import { solveModel } from '../../model/solving';
import { InputError } from '../../notice/notice';
import { sum } from '../../numeric/sums';
import type { Groups } from '../../resample/groups';
import { remember } from '../../runtime/remember';
import { filterRows, type RowSet } from '../../table/rows';
import { columnNamed } from '../../table/table';
import { covarianceAt } from './covariance';
import { groupCodes, groupEffects } from './effects';
import type { MixedFit } from './fit';
import { errorVariances, linearOf, predictRows, rowVariances } from './predict';
import { type Problem, problemOf } from './problem';
import { bestPoint, devianceAt, divisorOf, type Point, shareLeftToGroups } from './profile';

function checkGroups(name: string, groups: Groups): void {
  if (groups.count < 2)
    throw new InputError(
      `${name} has only one group (${groups.label(0)}) in the rows used, so there is no variation between groups to measure. Remove the random intercept.`,
    );
  if (groups.count === groups.codes.length)
    throw new InputError(
      `Every ${name} has only one row, so variation between groups cannot be told from variation within them. Remove the random intercept, or choose a column whose groups have several rows.`,
    );
}

/** Below this, what the terms leave of the groups' differences is rounding. */
const LEAST_SHARE_LEFT = 1e-9;

function estimated(problem: Problem, { formula }: Plan, name: string): Point {
  if (shareLeftToGroups(problem) < LEAST_SHARE_LEFT)
    throw new InputError(
      `The terms already give every ${name} a mean of its own, which leaves nothing for a random intercept. Remove either it or the terms that tell the groups apart.`,
    );
  const point = problem.withinSquares ? bestPoint(problem, 'reml') : undefined;
  if (point) return point;
  throw new InputError(
    `Within each ${name}, ${variableLabel(formula.response)} does not vary beyond what the terms explain, so there is no residual variance to estimate. Use one row for each ${name}, or remove the random intercept.`,
  );
}

/** At its own maximum: REML's likelihoods do not compare between models with different terms. */
function likelihoodOf(fit: MixedFit): Likelihood {
  const point = bestPoint(fit.problem, 'ml');
  const logWeights = sum(weightsOf(fit.plan, fit)?.map(Math.log) ?? []);
  return {
    measure: 'density',
    logLikelihood: point ? (logWeights - devianceAt(fit.problem, point, 'ml')) / 2 : NaN,
    parameters: fit.size + 2,
  };
}

/** `rows` must be usable ones. */
export function fitRows(plan: Plan, groupedBy: string, rows: RowSet): MixedFit {
  const { table } = plan;
  const groups = sharedGroups(columnNamed(table, groupedBy), rows);
  checkGroups(groupedBy, groups);
  const problem = problemOf(solveModel(plan, rows), groups, weightsOf(plan, { table, rows }));
  const point = estimated(problem, plan, groupedBy);
  const { encoding, solution } = problem.system;
  const residualVariance = point.squares / divisorOf(problem, 'reml');
  const fit: MixedFit = {
    table,
    rows,
    plan,
    encoding,
    groupedBy,
    groups,
    problem,
    point,
    residualVariance,
    groupVariance: point.ratio * residualVariance,
    coefficients: { ...coefficientsOf(problem.system), values: point.values },
    link: linkOf(plan, encoding),
    size: solution.kept.length,
    linear: (data, matrix) => linearOf(fit, data, matrix),
    linearParts: () => ({ groups: [{ name: groupedBy, effects: groupEffects(fit) }] }),
    predict: (data, method) => predictRows(fit, data, method),
    refit: (others) => fitRows(plan, groupedBy, others),
    covariance: () => remember(covarianceAt, [fit], () => covarianceAt(problem, point)),
    likelihood: () => remember(likelihoodOf, [fit], () => likelihoodOf(fit)),
    rowsInNewGroups(data) {
      const codes = groupCodes(fit, data);
      return filterRows(data.rows, (_, i) => codes[i] < 0);
    },
    errorVariances: (data) => errorVariances(fit, data),
    rowVariances: (data) => rowVariances(fit, data),
  };
  return fit;
}
