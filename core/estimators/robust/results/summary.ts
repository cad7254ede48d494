import { sentence, type SentenceBlock, type TableBlock } from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { overallTest } from '../../../infer/wald';
import { covarianceFor } from '../../../model/fit';
import { countText } from '../../../notice/phrases';
import type { Context } from '../../../results/result';
import { coefficientsTable } from '../../../results/summary/coefficients';
import { findings } from '../../../results/summary/findings';
import { fewerRowsNote, summaryResult } from '../../../results/summary/summary';
import { responseLabel } from '../../../results/wording';
import type { RobustFit } from '../fit';
import { rowsBelow } from '../per-row';
import { smearingNotices, zeroScaleNotices } from './notices';
import { weighedDownPhrases } from './weights';

function headline(fit: RobustFit, context: Context): SentenceBlock {
  const found = fit.encoding.terms.length ? findings(fit, context) : undefined;
  return sentence(
    ...(found ? [`${found} `] : []),
    `This robust fit aims at the typical ${responseLabel(fit)}, not its mean. `,
    ...weighedDownPhrases(fit, context),
  );
}

function summaryTable(fit: RobustFit, context: Context): TableBlock {
  const covariance = covarianceFor(fit);
  const { f, p } = overallTest(fit, covariance);
  const tested = fit.size - Number(fit.encoding.intercept);
  const testColumns = [
    figureColumn(
      'f',
      `F (${countText(tested)}, ${countText(covariance.df)})`,
      'Wald’s test that no term matters.',
      'statistic',
    ),
    figureColumn('p', 'p', 'The chance of an F this large if no term mattered.', 'p'),
  ];
  return {
    type: 'table',
    id: 'summary',
    title: 'Summary',
    layout: 'figures',
    columns: [
      figureColumn(
        'sigma',
        'Robust scale',
        `The typical distance of ${responseLabel(fit)} from its fitted value: a residual SD that outliers do not inflate.`,
      ),
      figureColumn(
        'weighed_down',
        'Weighed down',
        'The rows that count for less than the others. With normal errors, about one in six.',
        'count',
      ),
      ...(tested ? testColumns : []),
      figureColumn('n', 'Rows used', 'The rows on which the response and every term are defined.', 'count'),
    ],
    rows: [
      {
        model: context.modelId,
        n: fit.rows.length,
        rank: fit.size,
        df_residual: covariance.df,
        sigma: fit.scale,
        weighed_down: rowsBelow(fit, 1).length,
        f,
        p,
      },
    ],
    note: fewerRowsNote(fit, context),
  };
}

export const SUMMARY = summaryResult<RobustFit>({
  headline,
  summaryTable,
  coefficientsTable,
  notices: (fit, context) => [...zeroScaleNotices(fit, context), ...smearingNotices(fit, context)],
});
