import {
  type Block,
  noticeBlocks,
  type Phrase,
  sentence,
  type SentenceBlock,
  type TableBlock,
} from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { rank } from '../../../model/fit';
import { criteria } from '../../../model/likelihood';
import { counted } from '../../../notice/phrases';
import type { Context } from '../../../results/result';
import { coefficientsTable } from '../../../results/summary/coefficients';
import { findings } from '../../../results/summary/findings';
import { explainedLabel, shareText } from '../../../results/summary/headline';
import { fewerRowsNote, summaryResult } from '../../../results/summary/summary';
import { noteOf } from '../../../results/wording';
import type { MixedFit } from '../fit';
import { explainedShares, groupShare, usualVariance } from '../shares';

export function sharePhrases(fit: MixedFit): Phrase[] {
  const z = explainedLabel(fit);
  const hasTerms = fit.encoding.terms.length > 0;
  if (!fit.groupVariance)
    return [
      `The variance between the groups of ${fit.groupedBy} is `,
      { strong: 'estimated as 0' },
      `: they differ in ${z} no more than chance${hasTerms ? ' and the terms' : ''} would make them, so the coefficients are those of least squares.`,
    ];
  return [
    `Differences between the groups of ${fit.groupedBy} make up `,
    { strong: shareText(groupShare(fit)) },
    ` of the variation in ${z}${hasTerms ? ' that the terms leave' : ''}.`,
  ];
}

function headline(fit: MixedFit, context: Context): SentenceBlock {
  const found = fit.encoding.terms.length ? findings(fit, context) : undefined;
  return sentence(...(found ? [`${found} `] : []), ...sharePhrases(fit));
}

function summaryTable(fit: MixedFit, context: Context): TableBlock {
  const z = explainedLabel(fit);
  const { marginal, conditional } = explainedShares(fit);
  return {
    type: 'table',
    id: 'summary',
    title: 'Summary',
    layout: 'figures',
    columns: [
      figureColumn(
        'r2_marginal',
        'R² of the terms',
        `Marginal R²: the share of the variance of ${z} that the terms account for.`,
        'proportion',
      ),
      figureColumn(
        'r2_conditional',
        'R² with the groups',
        `Conditional R²: the share of the variance of ${z} that the terms and the groups account for.`,
        'proportion',
      ),
      figureColumn(
        'group_sd',
        'Groups’ SD',
        `The typical distance of one ${fit.groupedBy} from the average of them all.`,
      ),
      figureColumn(
        'usual_sd',
        'Residual SD',
        `The typical distance of ${z} from its fitted value, within a group.`,
      ),
      figureColumn('groups', 'Groups', `The different values of ${fit.groupedBy} in the rows used.`, 'count'),
      figureColumn(
        'n',
        'Rows used',
        'The rows on which the response, every term and the group are defined.',
        'count',
      ),
    ],
    rows: [
      {
        model: context.modelId,
        n: fit.rows.length,
        groups: fit.groups.count,
        rank: rank(fit),
        sigma: Math.sqrt(fit.residualVariance),
        usual_sd: Math.sqrt(usualVariance(fit)),
        group_sd: Math.sqrt(fit.groupVariance),
        r2_marginal: marginal,
        r2_conditional: conditional,
        ...(context.medium === 'tables' && criteria(fit)),
      },
    ],
    note: noteOf(
      fit.plan.spec.weights !== undefined && 'The residual SD is for a row of the mean weight.',
      fewerRowsNote(fit, context),
    ),
  };
}

export function variancesTable(fit: MixedFit, { modelId }: Context): TableBlock {
  const row = (term: string, label: string, variance: number, share: number): TableBlock['rows'][number] => ({
    model: modelId,
    term,
    label,
    variance,
    sd: Math.sqrt(variance),
    share,
  });
  const share = groupShare(fit);
  return {
    type: 'table',
    id: 'variances',
    title: 'Variances',
    columns: [
      textColumn('label', 'Source'),
      figureColumn('variance', 'Variance', 'Estimated by restricted maximum likelihood (REML).'),
      figureColumn('sd', 'SD', 'The square root of the variance, in the units of the response.'),
      figureColumn(
        'share',
        'Share',
        'Of the two variances together. The groups’ share is the correlation between two rows of one group (ICC).',
        'percent',
      ),
    ],
    rows: [
      row(fit.groupedBy, `Between groups (${fit.groupedBy})`, fit.groupVariance, share),
      row('Residual', 'Within groups (residual)', fit.residualVariance, 1 - share),
    ],
    note: noteOf(
      fit.plan.spec.weights !== undefined &&
        'The residual variance is for a row of weight 1, and the shares are for a row of the mean weight.',
    ),
  };
}

const zeroNotices = (fit: MixedFit): Block[] =>
  noticeBlocks(
    fit.groupVariance
      ? []
      : [
          {
            code: 'zero-variance',
            tone: 'info',
            message: `The variance between the ${counted(fit.groups.count, 'group')} of ${fit.groupedBy} is estimated as 0, so the coefficients are those of least squares.`,
          },
        ],
  );

export const SUMMARY = summaryResult<MixedFit>({
  headline,
  summaryTable,
  coefficientsTable,
  tables: { variances: (fit, context) => [variancesTable(fit, context), ...zeroNotices(fit)] },
});
