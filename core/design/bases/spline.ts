import { binary, call, type Expression, literal, numberIn } from '../../formula/expression';
import { hingeAt } from '../../formula/hinge';
import { variableLabel } from '../../formula/label';
import { InputError } from '../../notice/notice';
import { quantiles } from '../../numeric/quantiles';
import { indices } from '../../numeric/sums';
import { evaluate } from '../../table/evaluate';
import { movedTo, piecewise, readPiecewise } from '../../table/piecewise';
import { extentOf } from '../../table/table';
import type { Basis } from './basis';
import { naturalCubics } from './natural-cubics';
import { hasMoreValuesThan } from './polynomial';

export const MOST_SPLINE_DF = 30;

export const splineOf = (of: Expression, df: number): Expression => call('ns', of, literal(df));

/** The ends of the values, and between them the knots that R's `ns` takes: quantiles at even steps. */
function knotsFor(values: Float64Array, df: number, given?: readonly number[]): number[] {
  const { min, max } = extentOf(values);
  const shares = indices(df - 1).map((k) => (k + 1) * (1 / df));
  return [min, ...(given ?? quantiles(values, shares)), max];
}

/** Two knots may meet, as in R, and the curve stays smooth. Three make a corner, and one at an end has no room. */
const crowdedKnot = (knots: readonly number[]): number | undefined =>
  knots
    .slice(1, -1)
    .find((knot, k) => knot <= knots[0] || knot >= knots[knots.length - 1] || knot === knots[k + 3]);

/** Whether `ns(x, df)` can be learned from these values of x. */
export const allowsSpline = (values: Float64Array, df: number): boolean =>
  hasMoreValuesThan(values, df) && crowdedKnot(knotsFor(values, df)) === undefined;

const shown = (value: number): number => Number(value.toPrecision(7));

function refusal(values: Float64Array, df: number, label: string, given?: readonly number[]): string {
  const knots = knotsFor(values, df, given);
  const crowded = shown(crowdedKnot(knots) ?? NaN);
  const hasEnough = hasMoreValuesThan(values, df);
  if (given && hasEnough)
    return `The knots of a spline must lie inside the values of ${label}, which run from ${shown(knots[0])} to ${shown(knots[df])} in the rows used, but one is at ${crowded}.`;
  const cause = hasEnough
    ? `So many rows have ${label} = ${crowded} that the knots of a spline with ${df} degrees of freedom are tied there.`
    : `A spline with ${df} degree${df > 1 ? 's' : ''} of freedom needs at least ${df + 1} different values of ${label}, but the rows used have ${new Set(values).size}.`;
  const fewer = indices(df).findLast((other) => other > 1 && allowsSpline(values, other));
  return `${cause} ${fewer ? `Use ${fewer} degrees of freedom.` : `Use ${label} as it is${hasEnough ? ', or bend the line at a point with hinge()' : ''}.`}`;
}

/** The numbers of `c(10, 20)` in order. Undefined unless they are all numbers, and differ. */
function givenKnots(written: Expression): number[] | undefined {
  const list =
    written.type === 'call' && written.name === 'c' ? written.args.map(({ value }) => value) : [written];
  const knots = [...new Set(list.flatMap((each) => numberIn(each) ?? []))].sort((a, b) => a - b);
  return knots.length === list.length ? knots : undefined;
}

/** `ns(x, df)` or `ns(x, knots = c(10, 20))`, if that is what the variable is. */
export function readSpline(variable: Expression): Basis | undefined {
  if (variable.type !== 'call' || variable.name !== 'ns') return undefined;
  const [first, second, ...others] = variable.args;
  const given = second?.name === 'knots' ? givenKnots(second.value) : undefined;
  const df = given ? given.length + 1 : second && (second.name ?? 'df') === 'df' && numberIn(second.value);
  if (
    !df ||
    !Number.isInteger(df) ||
    df < 1 ||
    df > MOST_SPLINE_DF ||
    others.length ||
    (first.name ?? 'x') !== 'x'
  )
    throw new InputError(
      `Write ns(x, 4), with a whole number of degrees of freedom from 1 to ${MOST_SPLINE_DF}, or ns(x, knots = c(10, 20)), with knots that differ.`,
      variable.span,
    );
  const label = variableLabel(first.value);
  return {
    of: first.value,
    size: df,
    learns: 'curves',
    label: (part) => `${label} (spline ${part + 1} of ${df})`,
    learn(bound, { table, rows }) {
      const values = evaluate(bound, table, rows);
      const knots = knotsFor(values, df, given);
      if (!hasMoreValuesThan(values, df) || crowdedKnot(knots) !== undefined)
        throw new InputError(refusal(values, df, label, given), variable.span);
      return naturalCubics(knots).map((pieces) => piecewise(bound, pieces));
    },
  };
}

/** Below this share of a column, whose size is about 1, a change at a knot is only rounding. */
const LEAST_CHANGE = 1e-11;

/**
 * A spline's learned column as plain arithmetic, a + b(x − k₀) + Σ cⱼ hinge(x, kⱼ)³, with a square too where two knots meet.
 * It holds beyond the ends as well. Any other expression comes back as it is, so this suits `rewrite`.
 */
export function inTruncatedPowers(column: Expression): Expression {
  const spline = readPiecewise(column);
  if (!spline) return column;
  const { x, pieces } = spline;
  const [line, ...rest] = pieces;
  const [height, slope] = line.coefficients.map(literal);
  const changes = rest.flatMap(({ origin, coefficients }, k) => {
    const before = movedTo(origin, pieces[k]).coefficients;
    const width = Math.max(origin - pieces[k].origin, (rest[k + 1]?.origin ?? origin) - origin);
    return [2, 3].flatMap((power) => {
      const change = coefficients[power] - before[power];
      const raised = binary(hingeAt(x, literal(origin)), '^', literal(power));
      return Math.abs(change) * width ** power > LEAST_CHANGE ? [binary(literal(change), '*', raised)] : [];
    });
  });
  const straight = binary(height, '+', binary(slope, '*', binary(x, '-', literal(line.origin))));
  return changes.reduce((all, change) => binary(all, '+', change), straight);
}
