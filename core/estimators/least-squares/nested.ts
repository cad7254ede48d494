import type { RobustErrors } from '../../design/spec';
import { nestedIn } from '../../infer/nesting';
import { waldTest, type WaldTest } from '../../infer/wald';
import { covarianceFor } from '../../model/fit';
import { absorbedColumns } from '../../model/groups';
import type { LeastSquaresFit } from './fit';
import { fTest, type FTest } from './statistics';

export interface NestedTest extends FTest {
  squares: number;
  robust?: WaldTest;
}

/** The F test of a model against one with at least as many coefficients, on the same rows, or why there is none. */
export function nestedTest(
  reduced: LeastSquaresFit,
  full: LeastSquaresFit,
  errors?: RobustErrors,
): NestedTest | { reason: string } {
  if (absorbedColumns(reduced).toSorted().join() !== absorbedColumns(full).toSorted().join())
    return { reason: 'they absorb different factors' };
  const found = nestedIn(reduced, full);
  if ('reason' in found) return found;
  const gain = reduced.solution.sse - full.solution.sse;
  const squares = gain > 2 ** -50 * full.solution.sse ? gain : 0;
  const robust =
    errors && waldTest(full, { restrictions: found.restrictions(), given: [] }, covarianceFor(full, errors));
  return { squares, ...fTest(squares, found.df, full), robust };
}
