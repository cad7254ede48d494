import { spelledOut } from '../../design/inputs';
import { literal } from '../../formula/expression';
import { weightedSum } from '../../linear/coefficients';
import type { Fit } from '../../model/fit';
import type { PredictorOf, Setting } from '../../model/grid';
import { evenlySpaced, indices } from '../../numeric/sums';
import type { Estimate } from '../estimates';
import { adjustedRows, averagedParts, averagedRows } from '../reference-grid';
import { blankWeights, type Certainty, estimateWeights, tangent } from './combinations';
import { derivative } from './derivative';

type NumberPredictor = PredictorOf<'number'>;

/** The slope of each of `adjustedRows` in a number. By the product rule, a term is summed over its variables' slopes. */
export function slopeRows(fit: Fit, name: string, settings: readonly Setting[]): Float64Array[] {
  const sloped = averagedParts(fit).flatMap((term) =>
    term.variables.flatMap((variable, k) => {
      if (variable.kind === 'factor') return [];
      const slopes = variable.values.map((value) => derivative(spelledOut(fit.plan, value), name));
      const values = slopes.map((slope) => slope ?? literal(0));
      return slopes.some(Boolean)
        ? [{ ...term, variables: term.variables.with(k, { ...variable, values }) }]
        : [];
    }),
  );
  const blank = blankWeights(fit);
  const parts = sloped.map((term) => averagedRows(fit, [term], settings));
  const count = settings.reduce((cells, { values }) => cells * values.length, 1);
  return indices(count).map((i) => blank.map((_, j) => parts.reduce((total, rows) => total + rows[i][j], 0)));
}

/** As emmeans' `emtrends`: on the model's scale, at each value of `at`, over the other predictors' reference grid. */
export function slopesAt(fit: Fit, name: string, at: Setting, certainty: Certainty): Estimate[] {
  // The slope of log(x) has a value at −1, where the model has none.
  const isDefined = adjustedRows(fit, at).map((row) => row.every(Number.isFinite));
  const rows = slopeRows(fit, name, [at]).map((row, k) => (isDefined[k] ? row : row.fill(NaN)));
  return estimateWeights(fit, rows, certainty);
}

/** The estimate and its interval are in the column's own units, by the delta method. */
export interface TurningPoint extends Pick<Estimate, 'estimate' | 'standardError' | 'lower' | 'upper'> {
  /** Of y. */
  kind: 'peak' | 'trough';
  isInside: boolean;
  /** That there is no curvature. Unless it is small, the turn may be anywhere. */
  curvatureP: number;
}

/** A coordinate u in which the model may be quadratic: x(u), and dx/du. */
const COORDINATES = [
  { of: (x: number): number => x, back: (u: number): number => u, stretch: (): number => 1 },
  { of: Math.log, back: Math.exp, stretch: Math.exp },
];
const PROBES = 17;

/** Whether each weight runs in a straight line from the first row to the last. */
function isStraight(rows: readonly Float64Array[]): boolean {
  const last = rows[PROBES - 1];
  return rows[0].every((start, j) => {
    const tolerance = 1e-9 * (Math.abs(start) + Math.abs(last[j]));
    return rows.every(
      (row, i) => Math.abs(start + ((last[j] - start) * i) / (PROBES - 1) - row[j]) <= tolerance,
    );
  });
}

/** Where the slope is 0, at each value of any `by`. None unless the model is quadratic in the number or in its logarithm. */
export function turningPoints(
  fit: Fit,
  { name, min, max }: NumberPredictor,
  by: Setting | undefined,
  certainty: Certainty,
): TurningPoint[] {
  for (const { of, back, stretch } of COORDINATES) {
    const places = evenlySpaced(of(min), of(max), PROBES);
    const all = slopeRows(fit, name, [{ name, values: places.map(back) }, ...(by ? [by] : [])]);
    const groups = indices(all.length / PROBES).map((group) =>
      places.map((u, i) => all[group * PROBES + i].map((weight) => weight * stretch(u))),
    );
    const bends = groups.map((rows) =>
      rows[PROBES - 1].map((end, j) => (end - rows[0][j]) / (of(max) - of(min))),
    );
    const isCurved = groups.every((rows) =>
      rows[0].some((start, j) => Math.abs(rows[PROBES - 1][j] - start) > 1e-9 * Math.abs(start)),
    );
    if (!isCurved || !groups.every(isStraight)) continue;
    return groups.map(([start], group) => {
      const [curvature] = estimateWeights(fit, [bends[group]], certainty);
      const step = -weightedSum(fit.coefficients, start) / curvature.estimate;
      const gradient = start.map((weight, j) => -(weight + step * bends[group][j]) / curvature.estimate);
      const [u] = estimateWeights(fit, [tangent(fit, of(min) + step, gradient)], certainty);
      const estimate = back(u.estimate);
      return {
        estimate,
        standardError: u.standardError * stretch(u.estimate),
        lower: back(u.lower),
        upper: back(u.upper),
        kind: curvature.estimate * fit.link.direction < 0 ? 'peak' : 'trough',
        isInside: estimate >= min && estimate <= max,
        curvatureP: curvature.p,
      };
    });
  }
  return [];
}
