import type { ResponseScale } from '../design/response';
import type { LeastSquaresFit } from '../estimators/least-squares/fit';
import { scorer } from '../estimators/least-squares/likelihood';
import { momentsWith } from '../estimators/least-squares/solving';
import { residualDf } from '../estimators/least-squares/statistics';
import { transformed } from '../formula/edit/variable';
import { binary, call, type Expression, literal } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { isSquarable } from '../linear/moments';
import { regress } from '../linear/solve';
import { responseColumn } from '../linear/system';
import { InputError } from '../notice/notice';
import { firstRowsText } from '../notice/phrases';
import { normalQuantile } from '../numeric/distributions';
import { evenlySpaced, mean } from '../numeric/sums';
import { sharedFloats } from '../runtime/shared';
import { evaluate } from '../table/evaluate';
import { filterRows } from '../table/rows';
import type { OnProgress } from './effort';

export const LAMBDA_LIMIT = 3;
/** In order of preference. */
const ROUND_LAMBDAS = [1, 0, 0.5, -1, 2, -0.5, -2];
const COARSE_STEP = 0.5;
const COLUMNS_PER_PASS = 7;
const MOST_ROWS_FOR_FINE_CURVE = 50_000;

interface ProfilePoint {
  lambda: number;
  /** On y's own scale. */
  logLikelihood: number;
  aic: number;
}

export interface BoxCox {
  /** What is raised to the power: y, with any shift that the model's own transform gives it. */
  base: Expression;
  best: ProfilePoint;
  /** NaN for an end beyond the limit. */
  lower: number;
  upper: number;
  /** The log-likelihood at the interval's ends. */
  cutoff: number;
  /** The power to adopt. */
  round: number;
  /** The usual powers and `round`, in increasing order. */
  choices: ProfilePoint[];
  curve: ProfilePoint[];
}

function shiftedBase({ base, inner: { slope, offset } }: ResponseScale): Expression {
  const scaled = slope === 1 ? base : binary(literal(slope), '*', base);
  return offset ? binary(scaled, offset > 0 ? '+' : '-', literal(Math.abs(offset))) : scaled;
}

/** The response as a formula writes it. With an intercept it fits as (y^λ − 1)/λ does. */
export function powerOf(base: Expression, lambda: number): Expression {
  const named = new Map([
    [1, 'none'],
    [0, 'log'],
    [0.5, 'sqrt'],
    [-1, 'reciprocal'],
  ] as const).get(lambda as 0);
  return named ? transformed(base, named) : call('I', binary(base, '^', literal(lambda)));
}

/** On many rows the interval is so narrow that it can miss a usual power which would serve as well. */
const NEAR_ENOUGH = 0.05;

/** No transform or the log if the interval allows, then the nearest usual power, then the fewest decimals. */
function roundLambda(best: number, isInside: (lambda: number) => boolean): number {
  const usual = ROUND_LAMBDAS.filter((lambda) => isInside(lambda) || Math.abs(lambda - best) <= NEAR_ENOUGH);
  if (usual[0] === 1 || usual[0] === 0) return usual[0];
  usual.sort((a, b) => Math.abs(a - best) - Math.abs(b - best));
  const rounded = [1, 4, 10, 100].map((parts) => Math.round(best * parts) / parts);
  return usual[0] ?? rounded.find(isInside) ?? rounded[3];
}

interface Point {
  lambda: number;
  sse: number;
}

/** The lowest point of the parabola through the best point and its neighbours. */
function vertexOf(points: readonly Point[]): number {
  const k = points.reduce((best, { sse }, i) => (sse < points[best].sse ? i : best), 0);
  const middle = Math.min(Math.max(k, 1), points.length - 2);
  const [a, b, c] = points.slice(middle - 1, middle + 2);
  const [left, right] = [(b.sse - a.sse) / (b.lambda - a.lambda), (c.sse - b.sse) / (c.lambda - b.lambda)];
  const vertex = (a.lambda + b.lambda) / 2 - (left * (c.lambda - a.lambda)) / (2 * (right - left));
  return right > left ? Math.min(Math.max(vertex, a.lambda), c.lambda) : points[k].lambda;
}

/** Where the SSE passes `limit`, going outward from the best point. The root of its excess is nearly straight in λ. */
function crossing(outward: readonly Point[], limit: number): number {
  const k = outward.findIndex(({ sse }) => sse > limit);
  if (k < 1) return NaN;
  const root = (sse: number): number => Math.sqrt(Math.max(0, sse - outward[0].sse));
  const [inside, outside] = [outward[k - 1], outward[k]];
  const share = (root(limit) - root(inside.sse)) / (root(outside.sse) - root(inside.sse));
  return inside.lambda + share * (outside.lambda - inside.lambda);
}

/**
 * The profile likelihood of λ. With u = y over its geometric mean the Jacobian of (u^λ − 1)/λ is 1, so the SSE
 * alone decides. Each pass over the rows tries several powers as extra columns beside the design.
 */
export function boxCox(fit: LeastSquaresFit, confidence: number, report: OnProgress): BoxCox {
  const base = shiftedBase(fit.encoding.scale);
  const logs = evaluate(base, fit.table, fit.rows).slice();
  const n = logs.length;
  const notPositive = filterRows(fit.rows, (_, i) => !(logs[i] > 0));
  if (notPositive.length)
    throw new InputError(
      `Box-Cox needs a response above zero, but ${variableLabel(base)} is zero or negative in ${firstRowsText(notPositive, 5)}. Add a constant to it, as in log(y + 1), or exclude those rows.`,
    );
  if (residualDf(fit) < 2)
    throw new InputError('Box-Cox needs at least two more rows than the model has coefficients.');
  for (let i = 0; i < n; i++) logs[i] = Math.log(logs[i]);
  const centre = mean(logs);

  const points: Point[] = [];
  const buffers: Float64Array[] = [];
  const near = (lambda: number): Point | undefined =>
    points.find((point) => Math.abs(point.lambda - lambda) < 1e-7);
  function visit(wanted: readonly number[]): void {
    const fresh = [...new Set(wanted)].filter((lambda) => Math.abs(lambda) <= LAMBDA_LIMIT && !near(lambda));
    while (fresh.length) {
      const lambdas = fresh.splice(0, COLUMNS_PER_PASS);
      const extras = lambdas.map((lambda, k) => {
        report(Math.min(0.95, (points.length + k) / 40));
        const z = (buffers[k] ??= sharedFloats(n));
        for (let i = 0; i < n; i++)
          z[i] = lambda ? Math.expm1(lambda * (logs[i] - centre)) / lambda : logs[i] - centre;
        return z;
      });
      const moments = momentsWith(fit, extras);
      lambdas.forEach((lambda, k) => {
        const column = responseColumn(fit) + 1 + k;
        // A power too large to square is far from the best.
        if (isSquarable(moments, column))
          points.push({ lambda, sse: regress(moments, fit.solution.kept, column).sse });
      });
    }
    points.sort((a, b) => a.lambda - b.lambda);
  }

  visit(evenlySpaced(-LAMBDA_LIMIT, LAMBDA_LIMIT, (2 * LAMBDA_LIMIT) / COARSE_STEP + 1));
  if (points.length < 3 || points.every(({ sse }) => Math.abs(sse - points[0].sse) <= 1e-9 * sse))
    throw new InputError(
      `Box-Cox cannot tell one power of ${variableLabel(base)} from another on these rows.`,
    );
  const lowest = (): Point => points.reduce((best, point) => (point.sse < best.sse ? point : best));
  for (const step of [0.1, 0.01, 0.001, 0]) {
    const vertex = vertexOf(points);
    visit([vertex - step, vertex, vertex + step]);
  }
  const best = lowest();
  if (!best.sse)
    throw new InputError(
      `The model fits ${variableLabel(powerOf(base, best.lambda))} exactly, so there is no likelihood to profile.`,
    );
  const drop = normalQuantile((1 + confidence) / 2) ** 2 / 2;
  const limit = best.sse * Math.exp((2 * drop) / n);
  const ends = (): number[] => {
    const k = points.indexOf(best);
    return [crossing(points.slice(0, k + 1).reverse(), limit), crossing(points.slice(k), limit)];
  };
  for (const step of [0.02, 0.001]) visit(ends().flatMap((end) => [end - step, end + step]));
  const [lower, upper] = ends();
  const [from, to] = [
    lower >= -LAMBDA_LIMIT ? lower : -LAMBDA_LIMIT,
    upper <= LAMBDA_LIMIT ? upper : LAMBDA_LIMIT,
  ];
  const round = roundLambda(best.lambda, (lambda) => lambda >= from && lambda <= to) + 0;
  const margin = Math.max(to - from, 0.01);
  const [left, right] = [Math.max(-LAMBDA_LIMIT, from - margin), Math.min(LAMBDA_LIMIT, to + margin)];
  visit([round, ...evenlySpaced(left, right, n <= MOST_ROWS_FOR_FINE_CURVE ? 35 : 6)]);

  const score = scorer(fit.plan, fit.rows);
  const rank = fit.solution.kept.length;
  const jacobian = n * (Math.log(Math.abs(fit.encoding.scale.inner.slope)) - centre);
  const profiled = ({ lambda, sse }: Point): ProfilePoint => {
    const { aic } = score({ rank, sse }, jacobian);
    return { lambda, aic, logLikelihood: rank + 1 - aic / 2 };
  };
  const choices = [...new Set([...ROUND_LAMBDAS, round])].sort((a, b) => a - b);
  return {
    base,
    best: profiled(best),
    lower,
    upper,
    cutoff: profiled(best).logLikelihood - drop,
    round,
    choices: choices.flatMap((lambda) =>
      near(lambda) ? [profiled({ ...(near(lambda) as Point), lambda })] : [],
    ),
    curve: points.filter(({ lambda }) => lambda >= left && lambda <= right).map(profiled),
  };
}
