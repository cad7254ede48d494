import type { TableBlock, TableColumn } from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { percentText } from '../../../blocks/format';
import { factorsOf } from '../../../design/encoding';
import { eventLabel, ratioName } from '../../../results/response-wording';
import type { Context } from '../../../results/result';
import { coefficientsTable, shownCoefficients } from '../../../results/summary/coefficients';
import { noteOf } from '../../../results/wording';
import type { GlmFit } from '../fit';

/** The intercept, or a level's own where there is none, is a height and so has no ratio. */
function isHeight({ encoding }: GlmFit, column: number): boolean {
  const term = encoding.terms[encoding.columns[column].term];
  return (
    !term || (factorsOf(encoding, term).length === term.variables.length && !term.everyLevel.includes(false))
  );
}

function ratioColumns(fit: GlmFit, { confidence }: Context): TableColumn[] {
  const subject = fit.link.ratio?.of === 'odds' ? 'odds' : 'mean';
  return [
    figureColumn(
      'ratio',
      ratioName(fit),
      `exp(estimate): what a unit of this column multiplies the ${subject} of ${eventLabel(fit)} by. 1 is no change.`,
    ),
    {
      ...figureColumn(
        'ratio_lower',
        `Its ${percentText(confidence)} interval`,
        'The exponentials of the ends of the estimate’s interval.',
      ),
      to: 'ratio_upper',
    },
  ];
}

/** The coefficients, with their odds, rate or mean ratios where the link has any. */
export function ratiosTable(fit: GlmFit, context: Context): TableBlock {
  const table = coefficientsTable(fit, context);
  const note = noteOf(`Estimates are on the scale of ${fit.link.label}.`, table.note);
  if (!fit.link.ratio || table.rows.every((_, column) => isHeight(fit, column))) return { ...table, note };
  const estimates = shownCoefficients(fit, context);
  const rows = table.rows.map((row, column) => {
    const { estimate, lower, upper } = estimates[column];
    const ratios = { ratio: Math.exp(estimate), ratio_lower: Math.exp(lower), ratio_upper: Math.exp(upper) };
    return isHeight(fit, column) ? row : { ...row, ...ratios };
  });
  // One interval is enough for a page. A spreadsheet or a script gets both.
  const kept = table.columns.filter(({ key }) => key !== 'lower' || context.medium === 'tables');
  return { ...table, columns: [...kept, ...ratioColumns(fit, context)], rows, note };
}
