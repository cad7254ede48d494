import { layoutFor } from '../../../design/design-rows';
import { columnOf } from '../../../formula/edit/variable';
import { perRow } from '../../../infer/checks/diagnostics';
import { graded, type Graded } from '../../../infer/checks/grade';
import { explainedByExtras, likelySquares, powersOf } from '../../../infer/checks/squares';
import { momentsOf } from '../../../linear/moments';
import { remember } from '../../../runtime/remember';
import { evaluate } from '../../../table/evaluate';
import type { GlmFit } from '../fit';
import { linearPredictors, scores, workingWeights } from '../per-row';
import { chiSquareTest, type ChiSquareTest, deviance, dispersion } from '../statistics';
import { overdispersionOf } from './dispersion';

/** Single yeses and noes leave much deviance that no model could take up, so a smaller share of it matters. */
const LEAST_SHARE = { ofOutcomes: 0.002, ofOthers: 0.01 };

export interface ScoreTest extends ChiSquareTest {
  /** About how much of the deviance the added column would take up. */
  share: number;
}

interface CurvatureTests {
  /** Of adding the square of η less its offset, Pregibon's link test. */
  link: ScoreTest;
  /** Of the predictor whose square would help most. Its p is multiplied by the number that were screened. */
  square?: ScoreTest & { column: string; label: string };
}

/** Rao's tests, from one regression of the working residuals. Any overdispersion is divided out. Not for a separated fit. */
export function curvatureTests(fit: GlmFit): CurvatureTests {
  return remember(curvatureTests, [fit], () => {
    const weights = workingWeights(fit);
    const score = scores(fit);
    const { best, screened } = likelySquares(fit, score);
    const { offsets } = fit.problem;
    const ownPart = linearPredictors(fit).map((eta, i) => eta - (offsets?.[i] ?? 0));
    const extras = [ownPart, ...best.map(({ values }) => evaluate(values[0], fit.table, fit.rows))];
    const residuals = perRow(score.length, (i) => score[i] / weights[i]);
    const layout = layoutFor(fit.encoding, [residuals, ...extras.map((x) => powersOf(fit, x, 2))], fit);
    const moments = momentsOf(layout, fit, fit.expected.moments.exact, weights);
    const scale = dispersion(fit) * Math.max(1, overdispersionOf(fit)?.ratio ?? 1);
    const [link, ...squares] = extras.map((_, k): ScoreTest => {
      const { explained, df } = explainedByExtras(fit, moments, [k]);
      return { ...chiSquareTest(df ? explained / scale : NaN, df), share: explained / deviance(fit) };
    });
    const [square] = best
      .map(({ expression, label }, k) => ({
        ...squares[k],
        p: Math.min(1, squares[k].p * screened),
        column: columnOf(expression) ?? '',
        label,
      }))
      .filter(({ df }) => df)
      .sort((a, b) => b.share - a.share);
    return { link, square };
  });
}

/** A square is named only if it accounts for much of what the link test sees. */
export function judgeCurvature(fit: GlmFit): Graded & { share: number } & Pick<CurvatureTests, 'square'> {
  const { link, square: best } = curvatureTests(fit);
  const least = fit.encoding.outcome ? LEAST_SHARE.ofOutcomes : LEAST_SHARE.ofOthers;
  const square = best && best.p < 0.05 && best.share >= Math.max(least, link.share / 3) ? best : undefined;
  const { p, share } = square ?? link;
  return { ...graded(p, share >= least), share, square };
}
