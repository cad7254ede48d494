import type { EncodedTerm } from '../../design/encoding';
import type { RobustErrors } from '../../design/spec';
import type { AnovaType } from '../../infer/settings';
import { averagedOverLevels, hasEveryMargin } from '../../infer/type-three';
import { relativesOf, termsBefore, type WaldTest, waldTest } from '../../infer/wald';
import { type Hypothesis, hypothesisDf, hypothesisDistance } from '../../linear/hypothesis';
import { covarianceFor } from '../../model/fit';
import { sum } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import { withEffectCoding } from './effect-coding';
import type { LeastSquaresFit } from './fit';
import {
  absorbedSquares,
  explainedSquares,
  fTest,
  residualDf,
  residualVariance,
  type SquaresLine,
  squaresLine,
} from './statistics';

export interface TermTest {
  term: EncodedTerm;
  df: number;
  squares: number;
  f: number;
  p: number;
  /** With robust errors, if they were asked for. Type I has none. */
  robust?: WaldTest;
}

function testTerms(
  fit: LeastSquaresFit,
  hypothesisOf: (term: EncodedTerm) => Hypothesis,
  errors?: RobustErrors,
): TermTest[] {
  const { terms } = fit.encoding;
  return terms.map((term, t) => {
    checkpoint({ label: 'Testing the terms', fraction: t / terms.length });
    const hypothesis = hypothesisOf(term);
    const squares = hypothesisDistance(fit.coefficients, hypothesis, fit.solution.inverse);
    const robust = errors && waldTest(fit, hypothesis, covarianceFor(fit, errors));
    return { term, squares, ...fTest(squares, hypothesisDf(hypothesis), fit), robust };
  });
}

function sequential(fit: LeastSquaresFit): TermTest[] {
  const parts = new Map(fit.solution.kept.map((column, k) => [column, fit.solution.sequential[k]]));
  return fit.encoding.terms.map((term) => {
    const own = term.columns.flatMap((column) => parts.get(column) ?? []);
    const squares = own.length ? sum(own) : NaN;
    return { term, squares, ...fTest(squares, own.length, fit) };
  });
}

function typeThree(fit: LeastSquaresFit, errors?: RobustErrors): TermTest[] {
  if (hasEveryMargin(fit)) return testTerms(fit, (term) => averagedOverLevels(fit, term), errors);
  const isAdditive = fit.encoding.terms.every((term) => term.variables.length === 1);
  const recoded = isAdditive && fit.encoding.intercept ? fit : withEffectCoding(fit);
  return testTerms(recoded, (term) => termsBefore(recoded, [term], []), errors);
}

/** One test per term. With aliased columns each compares two models, so a term may lose degrees of freedom. */
export function anova(fit: LeastSquaresFit, type: AnovaType, errors?: RobustErrors): TermTest[] {
  return remember(anova, [fit, type, errors], () => {
    if (type === 1) return sequential(fit);
    return type === 2
      ? testTerms(fit, (term) => termsBefore(fit, [term], relativesOf(fit.encoding, term)), errors)
      : typeThree(fit, errors);
  });
}

interface Breakdown {
  /** Partial η² is the term's sum over that and the residuals' together. */
  terms: (TermTest & SquaresLine & { partialEtaSquared: number })[];
  residual: SquaresLine;
  total: SquaresLine;
  /** Whether the terms' and the residuals' sums miss the total. */
  isOverlapping: boolean;
}

/** A term's sum that is only rounding is 0. */
export function squaresBreakdown(fit: LeastSquaresFit, type: AnovaType, errors?: RobustErrors): Breakdown {
  const total = explainedSquares(fit) + fit.solution.sse;
  const terms = anova(fit, type, errors).map((test) => {
    const squares = test.squares < 1e-26 * total ? 0 : test.squares;
    const partialEtaSquared = squares / (squares + fit.solution.sse);
    return { ...test, ...squaresLine({ df: test.df, squares }), partialEtaSquared };
  });
  const gap = terms.reduce((rest, { squares }) => rest - squares, total - fit.solution.sse);
  return {
    terms,
    residual: { df: residualDf(fit), squares: fit.solution.sse, meanSquare: residualVariance(fit) },
    total: squaresLine({
      df: fit.rows.length - Number(fit.encoding.intercept),
      squares: total + absorbedSquares(fit),
    }),
    isOverlapping: Math.abs(gap) > 1e-6 * total,
  };
}
