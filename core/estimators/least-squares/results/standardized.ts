import { type Block, type ChartBlock, type TableBlock, unlessEmpty } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { estimateCells, estimateColumns, intervalChart, MOST_INTERVALS } from '../../../blocks/estimates';
import { percentText } from '../../../blocks/format';
import { factorsOf } from '../../../design/encoding';
import { coefficients } from '../../../infer/estimates';
import { covarianceFor } from '../../../model/fit';
import { countText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import { withCaveats } from '../../../results/fit-notices';
import type { Context, Result } from '../../../results/result';
import { errorsNote, noteOf, responseLabel } from '../../../results/wording';
import type { LeastSquaresFit } from '../fit';
import { standardized } from '../standardized';

export function standardizedTable(fit: LeastSquaresFit, context: Context): TableBlock {
  const { estimates, isByColumn } = standardized(fit, context.confidence, context.standardErrors);
  const notes = [
    isByColumn
      ? 'Centring would change this model, which lacks an intercept or some lower-order term, so each column is scaled by its own standard deviation.'
      : 'Numbers are standardized first, and multiplied or squared afterwards.',
    factorsOf(fit.encoding).length > 0 && 'Factors keep their coding.',
    errorsNote(context),
  ];
  const help =
    'The coefficient in standard deviations of the response, per standard deviation of each number.';
  return {
    type: 'table',
    id: 'standardized',
    title: 'Standardized coefficients',
    columns: [
      textColumn('label', 'Term'),
      ...estimateColumns(
        'Estimate',
        help,
        context.confidence,
        'Taking the standard deviations as given, such intervals hold the true value',
      ),
    ],
    rows: fit.encoding.columns.flatMap(({ term, name, label }, j) => {
      // Without an intercept, a factor's own columns are means, which have no standardized form.
      const isMean =
        term < 0 || (fit.encoding.terms[term].everyLevel.every(Boolean) && !fit.encoding.intercept);
      return isMean ? [] : [{ model: context.modelId, term: name, label, ...estimateCells(estimates[j]) }];
    }),
    note: noteOf(...notes),
  };
}

function coefficientChart(fit: LeastSquaresFit, context: Context, isStandardized: boolean): ChartBlock {
  const { columns } = fit.encoding;
  const estimates = isStandardized
    ? standardized(fit, context.confidence, context.standardErrors).estimates
    : coefficients(fit, context.confidence, covarianceFor(fit, context.standardErrors));
  const all = indices(columns.length).filter(
    (j) => columns[j].term >= 0 && !Number.isNaN(estimates[j].estimate),
  );
  const strength = (j: number): number => Math.abs(estimates[j].t) || 0;
  const shown = all
    .toSorted((a, b) => strength(b) - strength(a))
    .slice(0, MOST_INTERVALS)
    .sort((a, b) => a - b);
  const z = responseLabel(fit);
  const cut =
    all.length > shown.length
      ? `The ${MOST_INTERVALS} of ${countText(all.length)} with the largest |t|.`
      : '';
  return {
    ...intervalChart(
      shown.map((j) => columns[j].label),
      shown.map((j) => estimates[j]),
      isStandardized ? `Standard deviations of ${z}` : `Coefficient, in units of ${z}`,
    ),
    id: isStandardized ? 'standardized-coefficients' : 'coefficient-intervals',
    title: `${isStandardized ? 'Standardized coefficients' : 'Coefficients'}, with ${percentText(context.confidence)} intervals`,
    note: noteOf(cut, errorsNote(context)),
  };
}

/** The coefficient plot, and its standardized form where the model has numbers. */
export function coefficientBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const { terms, variables, intercept } = fit.encoding;
  if (!terms.length) return [];
  const hasNumbers = variables.some(({ kind }) => kind === 'numeric');
  const table = standardizedTable(fit, context);
  return [
    coefficientChart(fit, context, false),
    ...(hasNumbers && intercept ? [coefficientChart(fit, context, true)] : []),
    ...(table.rows.length ? [table] : []),
  ];
}

export const COEFFICIENT_PLOTS: Result<LeastSquaresFit> = {
  id: 'coefficient-plots',
  title: 'Coefficient plots and standardized coefficients',
  pane: 'Effects',
  view: 'Coefficients',
  section: 'optional',
  appliesTo: ({ encoding }) => encoding.terms.length > 0,
  blocks: withCaveats(coefficientBlocks),
  tables: {
    standardized: (fit, context) =>
      unlessEmpty(standardizedTable(fit, context), 'every coefficient of the model is a mean'),
  },
};
