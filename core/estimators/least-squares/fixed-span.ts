import { hasSpline } from '../../design/bases/bases';
import type { Distortion } from '../../design/learn';
import { learnsStandIns } from '../../model/stand-ins';
import { unlessRefused } from '../../notice/notice';
import { standardDeviation } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { LeastSquaresFit } from './fit';
import { solvePlan } from './solving';

const distort: Distortion = ({ centre, unit }, values) => ({
  centre: centre + 0.37 * standardDeviation(values),
  unit: 1.29 * unit,
});

/**
 * Whether other centres and units would give the same fitted values, as they do when lower-order terms are
 * present. If not, as with `I(center(x)^2)` alone, a spline's knots, filled gaps or lumped levels,
 * leaving rows out needs a real refit.
 */
export function hasFixedSpan(fit: LeastSquaresFit): boolean {
  if (learnsStandIns(fit)) return false;
  if (!fit.encoding.hasLearned) return true;
  if (hasSpline(fit.plan)) return false;
  return remember(hasFixedSpan, [fit], () => {
    const other = unlessRefused(() => solvePlan(fit.plan, fit.rows, distort));
    return other !== undefined && Math.abs(other.solution.sse - fit.solution.sse) <= 1e-11 * fit.solution.sse;
  });
}
