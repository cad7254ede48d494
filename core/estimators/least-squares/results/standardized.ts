import { type Block, type ChartBlock, type TableBlock, unlessEmpty } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { estimateCells, estimateColumns } from '../../../blocks/estimates';
import { factorsOf } from '../../../design/encoding';
import {
  COEFFICIENT_PLOT,
  coefficientChart,
  estimatesChart,
} from '../../../results/effects/coefficient-plot';
import { withCaveats } from '../../../results/fit-notices';
import type { Context, Result } from '../../../results/result';
import { errorsNote, noteOf } from '../../../results/wording';
import type { LeastSquaresFit } from '../fit';
import { standardized } from '../standardized';

function standardizedTable(fit: LeastSquaresFit, context: Context): TableBlock {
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

function standardizedChart(fit: LeastSquaresFit, context: Context): ChartBlock {
  const { estimates } = standardized(fit, context.confidence, context.standardErrors);
  return estimatesChart(fit, context, estimates, {
    id: 'standardized-coefficients',
    title: 'Standardized coefficients',
    axis: `Standard deviations of ${fit.link.label}`,
  });
}

/** The coefficient plot, and its standardized form where the model has numbers. */
function coefficientBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const { terms, variables, intercept } = fit.encoding;
  if (!terms.length) return [];
  const hasNumbers = variables.some(({ kind }) => kind === 'numeric');
  const table = standardizedTable(fit, context);
  return [
    coefficientChart(fit, context),
    ...(hasNumbers && intercept ? [standardizedChart(fit, context)] : []),
    ...(table.rows.length ? [table] : []),
  ];
}

export const COEFFICIENT_PLOTS: Result<LeastSquaresFit> = {
  ...COEFFICIENT_PLOT,
  title: 'Coefficient plots and standardized coefficients',
  blocks: withCaveats(coefficientBlocks),
  tables: {
    standardized: (fit, context) =>
      unlessEmpty(standardizedTable(fit, context), 'every coefficient of the model is a mean'),
  },
};
