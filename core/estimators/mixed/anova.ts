import { type EncodedTerm, factorsOf } from '../../design/encoding';
import { columnsIn } from '../../formula/expression';
import { averagedOverLevels, hasEveryMargin } from '../../infer/type-three';
import { termsBefore, type WaldTest, waldTest } from '../../infer/wald';
import { type Hypothesis, hypothesisDf } from '../../linear/hypothesis';
import { momentsOf } from '../../linear/moments';
import { covarianceFor } from '../../model/fit';
import { factorize } from '../../numeric/factorize';
import { indices } from '../../numeric/sums';
import { packedIndex } from '../../numeric/symmetric';
import type { Coding } from '../../design/spec';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import type { MixedFit } from './fit';
import { fitRows } from './fitting';

export interface TermTest extends WaldTest {
  term: EncodedTerm;
  df: number;
}

function recoded(fit: MixedFit, coding: Coding): MixedFit {
  const own = factorsOf(fit.encoding);
  if (own.every((factor) => factor.coding === coding)) return fit;
  const factors = own.map(({ expression, levels, reference }) => ({
    column: columnsIn(expression)[0],
    reference: levels[reference],
    coding,
  }));
  return fitRows({ ...fit.plan, spec: { ...fit.plan.spec, factors } }, fit.groupedBy, fit.rows);
}

/** Combined degrees of freedom depend on how a hypothesis is spelt. For a lone term lmerTest takes the rows of L′ in X′X = LDL′. */
function sequentially(fit: MixedFit): Hypothesis {
  const { layout, moments, solution } = fit.problem.system;
  const { sums } = fit.plan.spec.weights === undefined ? moments : momentsOf(layout, fit, moments.exact);
  const { triangle } = factorize(sums, solution.kept, moments.exact, () => true);
  const places = indices(solution.kept.length);
  const restrictions = places
    .slice(Number(fit.encoding.intercept))
    .map(
      (k) =>
        new Map(
          places.slice(k).map((later) => [later, later === k ? 1 : triangle.hi[packedIndex(later, k)]]),
        ),
    );
  return { restrictions, given: [] };
}

/** Spelling a hypothesis out in full costs the fourth power of its size. */
const MOST_SPELT_OUT = 100;

function hypothesesOf(fit: MixedFit): { tested: MixedFit; of: (term: EncodedTerm) => Hypothesis } {
  const isLone = fit.encoding.terms.length === 1 && fit.size <= MOST_SPELT_OUT;
  const hasMargins = hasEveryMargin(fit);
  const isAdditive =
    fit.encoding.intercept && fit.encoding.terms.every(({ variables }) => variables.length === 1);
  const tested = recoded(fit, isLone || hasMargins || isAdditive ? 'treatment' : 'effect');
  if (isLone) return { tested, of: () => sequentially(tested) };
  return {
    tested,
    of: (term) => (hasMargins ? averagedOverLevels(tested, term) : termsBefore(tested, [term], [])),
  };
}

/** Type III. */
export function termTests(fit: MixedFit): TermTest[] {
  return remember(termTests, [fit], () => {
    const { tested, of } = hypothesesOf(fit);
    const covariance = covarianceFor(tested);
    return tested.encoding.terms.map((term, t, terms) => {
      checkpoint({ label: 'Testing the terms', fraction: t / terms.length });
      const hypothesis = of(term);
      return { term, df: hypothesisDf(hypothesis), ...waldTest(tested, hypothesis, covariance) };
    });
  });
}
