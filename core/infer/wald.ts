import type { EncodedTerm, Encoding } from '../design/encoding';
import { dropping, type Hypothesis, hypothesisDf, hypothesisDistance } from '../linear/hypothesis';
import type { Covariance, Fit } from '../model/fit';
import { fUpperTail } from '../numeric/distributions';
import { denominatorDf } from './degrees';

export interface WaldTest {
  f: number;
  p: number;
  denominatorDf: number;
}

/** Wald's statistic over its degrees of freedom, against F. With least squares' ordinary covariance it is the usual F. */
export function waldTest(fit: Fit, hypothesis: Hypothesis, covariance: Covariance): WaldTest {
  const { matrix, scale, clusters = Infinity } = covariance;
  const df = hypothesisDf(hypothesis);
  const f =
    scale > 0 && df < clusters ? hypothesisDistance(fit.coefficients, hypothesis, matrix) / scale / df : NaN;
  const below = denominatorDf(hypothesis, covariance);
  return { f, p: fUpperTail(f, df, below), denominatorDf: below };
}

/** That no term matters. */
export function overallTest(fit: Fit, covariance: Covariance): WaldTest {
  const restrictions = dropping(fit.coefficients, (column) => fit.encoding.columns[column].term >= 0);
  return waldTest(fit, { restrictions, given: [] }, covariance);
}

/** The terms that hold every variable of `term`, and more. */
export const relativesOf = ({ terms }: Encoding, { variables }: EncodedTerm): EncodedTerm[] =>
  terms.filter(
    (other) =>
      other.variables.length > variables.length && variables.every((own) => other.variables.includes(own)),
  );

function droppingTerms(fit: Fit, terms: readonly EncodedTerm[]): Hypothesis['restrictions'] {
  const columns = new Set(terms.flatMap((term) => term.columns));
  return columns.size ? dropping(fit.coefficients, (column) => columns.has(column)) : [];
}

/** Type II: `terms` are tested after all the others, but before their `relatives`. */
export const termsBefore = (
  fit: Fit,
  terms: readonly EncodedTerm[],
  relatives: readonly EncodedTerm[],
): Hypothesis => ({
  restrictions: droppingTerms(fit, [...relatives, ...terms]),
  given: droppingTerms(fit, relatives),
});
