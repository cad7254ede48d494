import type { TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { estimateColumns } from '../../blocks/estimates';
import { factorsOf } from '../../design/encoding';
import { coefficients } from '../../infer/estimates';
import { covarianceFor, type Fit } from '../../model/fit';
import { isShownColumn } from '../../model/groups';
import { listText } from '../../notice/phrases';
import { absorbedNotes } from '../absorbed';
import { isLinked, statisticName } from '../response-wording';
import type { Context } from '../result';
import { OWN_DF_COLUMN } from '../test-columns';
import { errorsNote, noteOf } from '../wording';

function interceptLabel({ encoding }: Fit): string {
  const levels = encoding.terms
    .flatMap((term) => (term.variables.length === 1 ? factorsOf(encoding, term) : []))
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
    effects.length &&
      `Effect coding for ${listText(effects)}: each level is measured from the average of the levels.`,
  );
}

export function coefficientsTable(fit: Fit, context: Context): TableBlock {
  const covariance = covarianceFor(fit, context.standardErrors);
  const estimates = coefficients(fit, context.confidence, covariance);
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
        const label = column.term < 0 ? interceptLabel(fit) : column.label;
        return { model: context.modelId, term: column.name, label, std_error: standardError, ...figures };
      })
      .filter((_, j) => isShownColumn(fit, fit.encoding.columns[j])),
    note: coefficientsNote(fit, context),
  };
}
