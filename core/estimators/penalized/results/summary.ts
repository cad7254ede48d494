import { type Phrase, sentence, type SentenceBlock, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { weightedSum } from '../../../linear/coefficients';
import { comparable } from '../../../model/scores';
import { counted, countText, listText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import { straightLineNotices } from '../../../results/checks/yes-or-no';
import type { Context } from '../../../results/result';
import { shareText } from '../../../results/summary/headline';
import { fewerRowsNote, summaryResult } from '../../../results/summary/summary';
import { noteOf } from '../../../results/wording';
import type { PenalizedFit } from '../fit';
import { scaledOf } from '../scaled';

export const penaltyText = (lambda: number): string => formatCell(lambda, 'number', 3);

export const slopeLabels = ({ encoding }: PenalizedFit): string[] =>
  encoding.columns.slice(1).map(({ label }) => label);

function keptPhrases(fit: PenalizedFit): Phrase[] {
  const labels = slopeLabels(fit);
  const dropped = labels.filter((_, j) => !fit.slopes[j]);
  const kept = labels.filter((_, j) => fit.slopes[j]);
  if (!kept.length) return [{ strong: 'drops every term' }, ', so the model has only its intercept.'];
  if (!dropped.length) return ['shrinks the coefficients and ', { strong: 'drops none' }, '.'];
  const count = { strong: `keeps ${countText(kept.length)} of ${counted(labels.length, 'coefficient')}` };
  return [
    count,
    dropped.length < kept.length ? `, and drops ${listText(dropped, 4)}.` : `: ${listText(kept, 4)}.`,
  ];
}

function headline(fit: PenalizedFit, { backTransform }: Context): SentenceBlock {
  const { label } = fit.encoding.scale;
  if (!fit.slopes.length) return sentence(`The model has no terms yet, so there is nothing to penalize.`);
  const { r2 } = comparable(fit, backTransform);
  const explained: Phrase[] =
    fit.size > 1 && r2 > 0
      ? [' The model explains ', { strong: shareText(r2) }, ` of the variation in ${label} on these rows.`]
      : [];
  const penalty = `The ${fit.settings.lambda === undefined ? 'tuned' : 'chosen'} penalty, λ = ${penaltyText(fit.lambda)}, `;
  return sentence(penalty, ...keptPhrases(fit), ...explained);
}

const PENALTY_COLUMNS = [
  figureColumn('lambda', 'Penalty λ', 'How hard the coefficients are pulled towards 0.'),
  figureColumn('nonzero', 'Coefficients kept', 'Those that are not 0, besides the intercept.', 'count'),
];

const penaltyTable = ({ lambda, size }: PenalizedFit, { modelId }: Context): TableBlock => ({
  type: 'table',
  id: 'penalty',
  title: 'Penalty',
  layout: 'figures',
  columns: PENALTY_COLUMNS,
  rows: [{ model: modelId, lambda, nonzero: size - 1 }],
});

function summaryTable(fit: PenalizedFit, context: Context): TableBlock {
  const penalty = penaltyTable(fit, context);
  const { label } = fit.encoding.scale;
  return {
    ...penalty,
    id: 'summary',
    title: 'Summary',
    columns: [
      figureColumn(
        'r2_comparable',
        'R²',
        `The share of the variation in ${label} itself that the model explains on these rows.`,
        'proportion',
      ),
      ...PENALTY_COLUMNS,
      figureColumn('n', 'Rows used', 'The rows on which the response and every term are defined.', 'count'),
    ],
    rows: [
      { ...penalty.rows[0], n: fit.rows.length, r2_comparable: comparable(fit, context.backTransform).r2 },
    ],
    note: fewerRowsNote(fit, context),
  };
}

function coefficientsTable(fit: PenalizedFit, { modelId, medium }: Context): TableBlock {
  const { columns } = fit.encoding;
  const { spreads } = scaledOf(fit.course.problem.moments);
  const intercept = weightedSum(
    fit.coefficients,
    indices(columns.length).map((column) => Number(column === 0)),
  );
  const hasDropped = fit.size < columns.length;
  const isShown = medium !== 'tables';
  const rows = columns.map(({ name, label }, column) => {
    const estimate = column ? fit.slopes[column - 1] : intercept;
    const spread = spreads[column - 1];
    const more: Record<string, string | number> = estimate
      ? { per_sd: estimate * spread }
      : { remark: spread ? 'Dropped' : 'Constant' };
    return { model: modelId, term: name, label, estimate, ...(isShown && column > 0 && more) };
  });
  const isKept = (row: { estimate: number }, column: number): boolean => !column || row.estimate !== 0;
  return {
    type: 'table',
    id: 'coefficients',
    title: 'Coefficients',
    columns: [
      textColumn('label', 'Term'),
      figureColumn(
        'estimate',
        'Estimate',
        `The change in ${fit.link.label} for one unit of the term, shrunk by the penalty.`,
      ),
      ...(isShown
        ? [
            figureColumn(
              'per_sd',
              'Per SD',
              'The same for one standard deviation of the term, so that terms can be compared.',
            ),
          ]
        : []),
      ...(isShown && hasDropped ? [textColumn('remark', 'Note')] : []),
    ],
    rows: isShown ? [...rows.filter(isKept), ...rows.filter((row, column) => !isKept(row, column))] : rows,
    note: noteOf(
      'Estimates are shrunk towards 0 on purpose, so they have no standard errors or p-values.',
      hasDropped && 'A dropped term may still matter: one that overlaps with it can stand in for it.',
    ),
  };
}

export const SUMMARY = summaryResult<PenalizedFit>({
  headline,
  summaryTable,
  coefficientsTable,
  notices: (fit, context) => (fit.link.isLinear ? straightLineNotices(fit, context) : []),
  tables: { penalty: penaltyTable },
});
