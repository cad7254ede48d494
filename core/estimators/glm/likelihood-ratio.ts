import type { EncodedTerm } from '../../design/encoding';
import type { RobustErrors } from '../../design/spec';
import { nestedIn } from '../../infer/nesting';
import { relativesOf, termsBefore, waldTest, type WaldTest } from '../../infer/wald';
import type { Hypothesis } from '../../linear/hypothesis';
import { covarianceFor } from '../../model/fit';
import { unlessRefused } from '../../notice/notice';
import { checkpoint } from '../../runtime/host';
import type { GlmFit } from './fit';
import { likelihoodOf } from './likelihood';
import { chiSquareTest, type ChiSquareTest, deviance, dispersion, nullDeviance, theta } from './statistics';
import { withoutTerms } from './without-terms';

export interface RatioTest extends ChiSquareTest {
  /** Wald's test with robust errors, if they were asked for. A separated fit has none. */
  robust?: WaldTest;
}

/** A fall in deviance, over the dispersion of the larger model. */
const testOf = (gain: number, df: number, full: GlmFit): ChiSquareTest =>
  chiSquareTest(df > 0 && dispersion(full) > 0 ? Math.max(0, gain) / dispersion(full) : NaN, df);

const robustTest = (
  fit: GlmFit,
  hypothesis: () => Hypothesis,
  errors?: RobustErrors,
): WaldTest | undefined =>
  errors && !fit.coefficients.unbounded ? waldTest(fit, hypothesis(), covarianceFor(fit, errors)) : undefined;

/** That no term matters. */
export const overallRatioTest = (fit: GlmFit): ChiSquareTest =>
  testOf(nullDeviance(fit) - deviance(fit), fit.size - Number(fit.encoding.intercept), fit);

/** Type II: each term after all the others but those that contain it. NaN where a smaller model does not converge. */
export function termTests(fit: GlmFit, errors?: RobustErrors): (RatioTest & { term: EncodedTerm })[] {
  const { terms } = fit.encoding;
  return terms.map((term, t) => {
    checkpoint({ label: 'Testing the terms', fraction: t / terms.length });
    const relatives = relativesOf(fit.encoding, term);
    const test = unlessRefused(() => {
      const larger = withoutTerms(fit, relatives);
      const smaller = withoutTerms(fit, [term, ...relatives]);
      return testOf(smaller.deviance - larger.deviance, larger.rank - smaller.rank, fit);
    });
    const robust = robustTest(fit, () => termsBefore(fit, [term], relatives), errors);
    return { term, ...(test ?? chiSquareTest(NaN, NaN)), robust };
  });
}

/** A model against one with at least as many coefficients, on the same rows, or why there is no test. Each has its own θ. */
export function nestedRatioTest(
  reduced: GlmFit,
  full: GlmFit,
  errors?: RobustErrors,
): RatioTest | { reason: string } {
  const found = nestedIn(reduced, full);
  if ('reason' in found) return found;
  const gain =
    theta(full) > 0
      ? 2 * (likelihoodOf(full).logLikelihood - likelihoodOf(reduced).logLikelihood)
      : deviance(reduced) - deviance(full);
  const robust = robustTest(full, () => ({ restrictions: found.restrictions(), given: [] }), errors);
  return { ...testOf(gain, found.df, full), robust };
}
