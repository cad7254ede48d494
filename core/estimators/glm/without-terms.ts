import type { EncodedTerm } from '../../design/encoding';
import { responseColumn } from '../../linear/system';
import type { WideArray } from '../../numeric/double-double';
import { factorize, invert } from '../../numeric/factorize';
import { indices } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { GlmFit } from './fit';
import { type Maximum, maximize } from './maximize';
import { LOOSE_TOLERANCE, promiseOf } from './newton';
import { withinSpan } from './problem';

/** The full fit's η, regressed on the columns that stay. Its cross-products give that without a pass over the rows. */
function startWithout({ maximum }: GlmFit, columns: readonly number[]): WideArray {
  const { values, moments } = maximum.point;
  const staying = new Set(columns);
  const order = [...columns, ...maximum.restSpan.kept.filter((column) => !staying.has(column))];
  const factor = factorize(moments.sums, order, moments.exact, (column) => staying.has(column));
  const aliased = invert(factor).coefficients.map((combination, k) => ({
    column: factor.remainders[k].column,
    combination,
  }));
  return withinSpan(values, { kept: factor.kept, aliased });
}

export interface Submodel {
  rank: number;
  deviance: number;
  /** How many rows it separates. */
  separated: number;
}

const submodelOf = (fit: GlmFit, { rest, point }: Maximum, rank: number): Submodel => ({
  rank,
  deviance: point.deviance - promiseOf(point),
  separated: fit.rows.length - rest.rows.length,
});

/** The fit without the columns of some terms. θ counts as known. */
export function withoutTerms(fit: GlmFit, terms: readonly EncodedTerm[]): Submodel {
  const { maximum, problem } = fit;
  const dropped = new Set(terms.flatMap((term) => term.columns));
  const stays = (column: number): boolean => !dropped.has(column);
  if (!dropped.size) return submodelOf(fit, maximum, fit.size);
  return remember(withoutTerms, [fit, [...dropped].join()], () => {
    // Otherwise the same rows stay separated, and no aliased column can take a dropped one's place.
    if (maximum.span.aliased.length || !(fit.coefficients.unbounded ?? []).every(stays)) {
      const afresh = maximize(
        problem,
        indices(responseColumn(fit)).filter(stays),
        undefined,
        LOOSE_TOLERANCE,
      );
      return submodelOf(fit, afresh, afresh.span.kept.length);
    }
    const columns = maximum.restSpan.kept.filter(stays);
    const near = maximize(maximum.rest, columns, startWithout(fit, columns), LOOSE_TOLERANCE);
    return submodelOf(fit, near, fit.size - dropped.size);
  });
}
