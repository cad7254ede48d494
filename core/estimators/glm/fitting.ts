import type { Plan } from '../../design/plan';
import { type Coefficients, dependenciesOf } from '../../linear/coefficients';
import { coefficientsOf, responseColumn } from '../../linear/system';
import { copyOf, store, Wide, type WideArray } from '../../numeric/double-double';
import { indices } from '../../numeric/sums';
import type { RowSet } from '../../table/rows';
import { columnNamed } from '../../table/table';
import { meanLink } from '../links';
import { covarianceOf } from './covariance';
import { familyOf } from './families/named';
import type { FamilyName } from './family';
import type { GlmFit } from './fit';
import { hasFoldShortcut, leaveFoldsOut } from './folds';
import { likelihoodOf } from './likelihood';
import { maximize, type Maximum, notConverged } from './maximize';
import { type Point, pointAt } from './newton';
import { limitsOf, linearOf, predictRows } from './predict';
import { picked, type Problem, problemOf } from './problem';
import { checkVaries, encodingFor } from '../responses';
import { withBestTheta } from './theta';

/** An earlier fit's coefficients on this problem's shifted columns, if they are finite and of the same columns. */
function startFrom(
  { problem: earlier, maximum }: GlmFit,
  { encoding, layout }: Problem,
): WideArray | undefined {
  const names = encoding.columns.map(({ name }) => name).join();
  if (maximum.directions.length || earlier.encoding.columns.map(({ name }) => name).join() !== names)
    return undefined;
  const values = copyOf(maximum.point.values);
  const intercept = new Wide().set(values.hi[0], values.lo[0]);
  encoding.columns.forEach((_, column) => {
    const [{ index }] = layout.columns[column];
    const shift = (layout.dense[index]?.shift ?? 0) - maximum.point.moments.shifts[column];
    intercept.addProduct(values.hi[column], values.lo[column], shift, 0);
  });
  store(values, 0, intercept);
  return values;
}

function expectedAt({ rest, restSpan, point }: Maximum): Point {
  if (familyOf(rest.family).isCanonical) return point;
  const at = (exact: boolean): Point => pointAt(rest, restSpan.kept, point.values, exact, 'expected');
  const tried = at(point.moments.exact);
  const expected = tried.solution.needsExact ? at(true) : tried;
  if (expected.solution.aliased.length) throw notConverged();
  return expected;
}

/** A coefficient is finite only if the rows that are not separated settle it alone. */
function coefficientsAt({ span, restSpan, rest, point, directions }: Maximum, expected: Point): Coefficients {
  const step = coefficientsOf({ ...rest, ...expected });
  const finite = {
    ...step,
    // The last step has no response left to speak of, so rounding in η is judged as for one of size 10.
    magnitudes: step.magnitudes.with(responseColumn(rest), 100 * step.totalWeight),
    values: picked(point.values, restSpan.kept),
    aliased: restSpan.aliased,
  };
  if (!directions.length) return finite;
  const lost = restSpan.aliased.filter(({ column }) => span.kept.includes(column));
  const involved = new Set(
    lost.flatMap((alias) => [alias.column, ...(rest.rows.length ? dependenciesOf(finite, alias) : [])]),
  );
  return { ...finite, unbounded: span.kept.filter((column) => involved.has(column)) };
}

/** `rows` must be usable ones, with a response that suits the family. `near` is a fit of the same plan to start from. */
export function fitRows(name: FamilyName, plan: Plan, rows: RowSet, near?: GlmFit): GlmFit {
  const key = { name, theta: Infinity };
  const encoding = encodingFor(familyOf(key), plan, rows);
  const problem = problemOf(plan, encoding, key, rows);
  checkVaries(plan, familyOf(key), problem.y);
  const plain = maximize(problem, indices(responseColumn(problem)), near && startFrom(near, problem));
  const maximum = name === 'negbin' ? withBestTheta(plain, near?.problem.family.theta) : plain;
  const expected = expectedAt(maximum);
  const family = familyOf(maximum.rest.family);
  const isShare = family.response === 'binomial' && !encoding.outcome;
  const fit: GlmFit = {
    table: plan.table,
    rows,
    plan,
    encoding,
    family,
    problem: { ...problem, family: maximum.rest.family },
    maximum,
    expected,
    coefficients: coefficientsAt(maximum, expected),
    link: meanLink(family, encoding),
    size: maximum.span.kept.length,
    trials: isShare && plan.spec.weights ? columnNamed(plan.table, plan.spec.weights) : undefined,
    linear: (data, matrix) => linearOf(fit, data, matrix),
    linearParts: () => ({ limits: limitsOf(fit) }),
    predict: (data) => predictRows(fit, data),
    refit: (others) => fitRows(name, plan, others, fit),
    covariance: (errors) => covarianceOf(fit, errors),
    likelihood: () => likelihoodOf(fit),
  };
  if (hasFoldShortcut(fit)) fit.leaveFoldsOut = (folds) => leaveFoldsOut(fit, folds);
  return fit;
}
