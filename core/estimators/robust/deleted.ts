import { designColumns } from '../../design/design-rows';
import { withoutResponse } from '../../linear/along-rows';
import { MOST_PLAIN_INFLATION, solve } from '../../linear/solve';
import { responseColumn } from '../../linear/system';
import { backTransformer } from '../../model/back-transform';
import type { BackTransform } from '../../model/method';
import { modelledValues, weightsOf } from '../../model/observed';
import { learnsStandIns } from '../../model/stand-ins';
import { packedIndex } from '../../numeric/symmetric';
import { dot, subtract } from '../../numeric/vectors';
import { remember } from '../../runtime/remember';
import type { RobustFit } from './fit';
import { areFew, FAINT_DAMPING, HUBER_K, scaleOf, TOLERANCE } from './huber';
import { weightedResiduals } from './per-row';
import { stepMoments } from './reweighting';

// The fit without one row lies so near the whole that the whole's curvature H serves for every step to it.

const MOST_STEPS = 60;
/** While the rows that leave the limit hold less of H than this, the rest settle every coefficient. */
const MOST_LOST_LEVERAGE = 0.7;

interface Curvature {
  roots: Float64Array;
  /** The columns of √w·X, and of √w·X·H⁻¹. */
  columns: Float64Array[];
  solved: Float64Array[];
  /** Each row's share of H. 0 beyond the limit. */
  leverages: Float64Array;
}

function curvatureOf(fit: RobustFit): Curvature | undefined {
  const { start, coefficients, encoding, rows, limit } = fit;
  const { kept, layout, shifts, isDelicate } = coefficients;
  const isLearned = encoding.hasLearned || learnsStandIns(fit);
  if (!fit.scale || isDelicate || isLearned || areFew(rows.length - 1, fit.size)) return undefined;
  const residuals = weightedResiduals(fit);
  const roots = weightsOf(fit.plan, fit)?.map(Math.sqrt) ?? new Float64Array(rows.length).fill(1);
  const weighting = { residuals, rootWeights: roots, limit, damping: FAINT_DAMPING };
  const moments = stepMoments(withoutResponse(layout), fit, weighting, false);
  const { inverse, aliased, inflation } = solve(moments, kept, responseColumn(start));
  if (aliased.length || inflation > MOST_PLAIN_INFLATION) return undefined;
  const design = designColumns(encoding, fit);
  const columns = kept.map((column) => design[column].map((x, i) => (x - shifts[column]) * roots[i]));
  const solved = kept.map((_, a) => {
    const values = new Float64Array(rows.length);
    columns.forEach((column, b) => subtract(values, -inverse.hi[packedIndex(a, b)], column));
    return values;
  });
  const leverages = residuals.map((r, i) =>
    Math.abs(r) > limit ? 0 : columns.reduce((total, column, k) => total + column[i] * solved[k][i], 0),
  );
  return { roots, columns, solved, leverages };
}

function others(values: Float64Array, place: number): Float64Array {
  return values
    .slice()
    .copyWithin(place, place + 1)
    .subarray(0, -1);
}

/** Every row's √w·e in the fit without one of them, unless that fit is out of reach or might not be unique. */
function residualsWithout(fit: RobustFit, curvature: Curvature, place: number): Float64Array | undefined {
  const { columns, solved, leverages } = curvature;
  const r = weightedResiduals(fit).slice();
  const [pulls, before] = [r.slice(), r.slice()];
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const scale = scaleOf(others(r, place));
    const limit = HUBER_K * scale;
    for (let i = 0; i < r.length; i++) pulls[i] = r[i] > limit ? limit : r[i] < -limit ? -limit : r[i];
    pulls[place] = 0;
    before.set(r);
    columns.forEach((column, k) => subtract(r, dot(solved[k], pulls), column));
    subtract(before, 1, r);
    if (!(dot(before, before) < (TOLERANCE * scale) ** 2)) continue;
    let lost = 0;
    for (let i = 0; i < r.length; i++) if (i === place || Math.abs(r[i]) > limit) lost += leverages[i];
    return lost < MOST_LOST_LEVERAGE ? r : undefined;
  }
  return undefined;
}

export function predictWithoutRow(fit: RobustFit, place: number, method: BackTransform): number | undefined {
  const curvature = remember(curvatureOf, [fit], () => curvatureOf(fit));
  const e = curvature && residualsWithout(fit, curvature, place);
  if (!curvature || !e) return undefined;
  for (let i = 0; i < e.length; i++) e[i] /= curvature.roots[i];
  const fitted = Float64Array.of(modelledValues(fit)[place] - e[place]);
  return backTransformer(fit, method, () => others(e, place))(fitted)[0];
}
