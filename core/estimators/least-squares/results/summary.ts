import type { SentenceBlock, TableBlock } from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { isUntransformed } from '../../../design/response';
import { overallTest } from '../../../infer/wald';
import { covarianceFor } from '../../../model/fit';
import { criteria } from '../../../model/likelihood';
import { countText } from '../../../notice/phrases';
import { straightLineNotices } from '../../../results/checks/yes-or-no';
import { errorsPhrase } from '../../../results/errors';
import type { Context, Result } from '../../../results/result';
import { explainedLabel, explainedPhrases, headline } from '../../../results/summary/headline';
import { fewerRowsNote, summaryResult } from '../../../results/summary/summary';
import { responseLabel } from '../../../results/wording';
import { residualQuartiles } from '../checks/influence';
import type { LeastSquaresFit } from '../fit';
import * as statistics from '../statistics';
import { coefficientsWithEffects } from './screen/own-effects';
import { withLenth } from './screen/screen';

export function summaryTable(fit: LeastSquaresFit, context: Context): TableBlock {
  const test = statistics.overallF(fit);
  const errors = context.standardErrors;
  const robust = errors && overallTest(fit, covarianceFor(fit, errors));
  const degrees = `(${countText(test.df)}, ${countText(covarianceFor(fit, errors).df)})`;
  const testColumns = errors
    ? [
        figureColumn(
          'f_robust',
          `Robust F ${degrees}`,
          `Wald’s test that no term matters, with errors that are ${errorsPhrase(errors)}.`,
          'statistic',
        ),
        figureColumn('p_robust', 'Robust p', 'The chance of a robust F this large if no term mattered.', 'p'),
      ]
    : [
        figureColumn(
          'f',
          `F ${degrees}`,
          'Explained against unexplained variation, per degree of freedom. It assumes equal variances.',
          'statistic',
        ),
        figureColumn('p', 'p', 'The chance of an F this large if no term mattered.', 'p'),
      ];
  const z = responseLabel(fit);
  const { intercept, scale } = fit.encoding;
  const ownScale = isUntransformed(scale)
    ? ''
    : ` It does not compare with an R² of ${scale.label}: use the leaderboard.`;
  const r2 = intercept
    ? {
        label: 'R²',
        help: `The share of the variation in ${explainedLabel(fit)} that the model accounts for.${ownScale}`,
      }
    : {
        label: 'R² (uncentred)',
        help: 'Without an intercept R² is measured about zero, not the mean, so it runs high.',
      };
  return {
    type: 'table',
    id: 'summary',
    title: 'Summary',
    layout: 'figures',
    columns: [
      { key: 'r2', format: 'proportion', ...r2 },
      figureColumn('adj_r2', 'Adjusted R²', 'R² with a penalty for each coefficient.', 'proportion'),
      figureColumn('sigma', 'Residual SD', `The typical distance of ${z} from its fitted value.`),
      ...testColumns,
      figureColumn('n', 'Rows used', 'The rows on which the response and every term are defined.', 'count'),
    ],
    rows: [
      {
        model: context.modelId,
        n: fit.rows.length,
        rank: fit.size,
        df_residual: test.residualDf,
        sigma: statistics.residualDeviation(fit),
        r2: statistics.rSquared(fit),
        adj_r2: statistics.adjustedRSquared(fit),
        f: test.f,
        p: test.p,
        ...(robust && { f_robust: robust.f, p_robust: robust.p }),
        aic: criteria(fit).aic,
        bic: criteria(fit).bic,
      },
    ],
    note: fewerRowsNote(fit, context),
  };
}

export function residualQuartilesTable(fit: LeastSquaresFit, context: Context): TableBlock {
  return {
    type: 'table',
    id: 'residual_quartiles',
    title: fit.plan.spec.weights === undefined ? 'Residuals' : 'Weighted residuals',
    columns: [
      figureColumn('min', 'Minimum', 'The row furthest below its fitted value.'),
      figureColumn('q1', 'Lower quartile', 'A quarter of the residuals lie below this.'),
      figureColumn('median', 'Median', 'Near zero when the residuals are symmetric.'),
      figureColumn('q3', 'Upper quartile', 'A quarter of the residuals lie above this.'),
      figureColumn('max', 'Maximum', 'The row furthest above its fitted value.'),
    ],
    rows: [{ model: context.modelId, ...residualQuartiles(fit) }],
  };
}

export const leastSquaresHeadline = (fit: LeastSquaresFit, context: Context): SentenceBlock =>
  headline(fit, context, () => explainedPhrases(fit, context, statistics.rSquared(fit)));

const USUAL_SUMMARY = summaryResult<LeastSquaresFit>({
  notices: straightLineNotices,
  headline: leastSquaresHeadline,
  summaryTable,
  coefficientsTable: coefficientsWithEffects,
  more: (fit, context) => [residualQuartilesTable(fit, context)],
  tables: { residual_quartiles: residualQuartilesTable },
});

export const SUMMARY: Result<LeastSquaresFit> = {
  ...USUAL_SUMMARY,
  blocks: (fit, context) => withLenth(USUAL_SUMMARY.blocks(fit, context), fit, context),
};
