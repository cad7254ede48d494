import type { TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { estimateColumns } from '../../blocks/estimates';
import { type DesignColumn, factorsOf } from '../../design/encoding';
import { marksFilledGaps } from '../../formula/stand-ins';
import { coefficients, type Estimate } from '../../infer/estimates';
import { trendLabel, trendUnitsIn } from '../../infer/trends';
import { covarianceFor, type Fit } from '../../model/fit';
import { isShownColumn } from '../../model/groups';
import { listText } from '../../notice/phrases';
import { absorbedNotes } from '../absorbed';
import { neweyWestNote } from '../newey-west';
import { isLinked, statisticName } from '../response-wording';
import type { Context } from '../result';
import { OWN_DF_COLUMN } from '../test-columns';
import { asTrends } from '../trends';
import { errorsNote, noteOf } from '../wording';

function interceptLabel({ encoding, plan }: Fit): string {
  const levels = encoding.terms
    .flatMap((term) => (term.variables.length === 1 ? factorsOf(encoding, term) : []))
    .filter(({ expression, reference }) => reference > 0 || !marksFilledGaps(expression, plan.variables))
    .flatMap(({ coding, levels: all, reference }) => (coding === 'treatment' ? [all[reference]] : []));
  const text = levels.join(', ');
  return text && text.length <= 40 ? `Intercept (${text})` : 'Intercept';
}

function coefficientsNote(fit: Fit, context: Context): string | undefined {
  const effects = factorsOf(fit.encoding).flatMap(({ coding, label }) =>
    coding === 'effect' ? [label] : [],
  );
  return noteOf(
    ...absorbedNotes(fit),
    errorsNote(context),
    neweyWestNote(fit, context),
    context.medium === 'tables' &&
      fit.encoding.columns.some((column) => trendUnitsIn(fit, column).length) &&
      'The coefficient of a date is per day.',
    effects.length &&
      `Effect coding for ${listText(effects)}: each level is measured from the average of the levels.`,
  );
}

/** A table that was asked for by name keeps R's coefficient of a date, which is per day. */
export function shownCoefficients(fit: Fit, context: Context): Estimate[] {
  const estimates = coefficients(fit, context.confidence, covarianceFor(fit, context.standardErrors));
  return context.medium === 'tables' ? estimates : asTrends(fit, estimates);
}

export function coefficientsTable(fit: Fit, context: Context): TableBlock {
  const covariance = covarianceFor(fit, context.standardErrors);
  const estimates = shownCoefficients(fit, context);
  const labelOf = (column: DesignColumn): string =>
    trendLabel(fit, column, context.medium === 'tables' ? 'day' : undefined);
  const t = statisticName(covariance.df);

  return {
    type: 'table',
    id: 'coefficients',
    title: 'Coefficients',
    columns: [
      textColumn('label', 'Term'),
      ...estimateColumns(
        'Estimate',
        `The change in ${isLinked(fit) ? fit.link.label : 'the response'} per unit of this column, with the others held fixed.`,
        context.confidence,
        'Intervals made this way hold the true coefficient',
      ),
      ...(covariance.satterthwaite ? [OWN_DF_COLUMN] : []),
      figureColumn('t', t, 'The estimate divided by its standard error.', 'statistic'),
      figureColumn(
        'p',
        'p',
        `The chance of a ${t} this far from zero if the true coefficient were zero.`,
        'p',
      ),
    ],
    rows: fit.encoding.columns
      .map((column, j) => {
        const { standardError, ...figures } = estimates[j];
        const label = column.term < 0 ? interceptLabel(fit) : labelOf(column);
        return { model: context.modelId, term: column.name, label, std_error: standardError, ...figures };
      })
      .filter((_, j) => isShownColumn(fit, fit.encoding.columns[j])),
    note: coefficientsNote(fit, context),
  };
}
