import type { Block, ChartBlock, TableBlock } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { estimateCells, estimateColumns, intervalChart, MOST_INTERVALS } from '../../../blocks/estimates';
import { percentText } from '../../../blocks/format';
import { factorsOf } from '../../../design/encoding';
import { coefficients } from '../../../infer/estimates';
import { covarianceFor } from '../../../model/fit';
import { countText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { fitOf } from '../../../project/results';
import { errorsNote, noteOf, responseLabel } from '../../../results/wording';
import { standardized } from '../standardized';

export function standardizedTable(project: Project, model: Model): TableBlock {
  const fit = fitOf(project, model);
  const { estimates, isByColumn } = standardized(fit, project.confidence, model.standardErrors);
  const notes = [
    isByColumn
      ? 'Centring would change this model, which lacks an intercept or some lower-order term, so each column is scaled by its own standard deviation.'
      : 'Numbers are standardized first, and multiplied or squared afterwards.',
    factorsOf(fit.encoding).length > 0 && 'Factors keep their coding.',
    errorsNote(model),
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
        project.confidence,
        'Taking the standard deviations as given, such intervals hold the true value',
      ),
    ],
    rows: fit.encoding.columns.flatMap(({ term, name, label }, j) => {
      // Without an intercept, a factor's own columns are means, which have no standardized form.
      const isMean =
        term < 0 || (fit.encoding.terms[term].everyLevel.every(Boolean) && !fit.encoding.intercept);
      return isMean ? [] : [{ model: model.id, term: name, label, ...estimateCells(estimates[j]) }];
    }),
    note: noteOf(...notes),
  };
}

function coefficientChart(project: Project, model: Model, isStandardized: boolean): ChartBlock {
  const fit = fitOf(project, model);
  const { columns } = fit.encoding;
  const estimates = isStandardized
    ? standardized(fit, project.confidence, model.standardErrors).estimates
    : coefficients(fit, project.confidence, covarianceFor(fit, model.standardErrors));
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
    title: `${isStandardized ? 'Standardized coefficients' : 'Coefficients'}, with ${percentText(project.confidence)} intervals`,
    note: noteOf(cut, errorsNote(model)),
  };
}

/** The coefficient plot, and its standardized form where the model has numbers. */
export function coefficientBlocks(project: Project, model: Model): Block[] {
  const { terms, variables, intercept } = fitOf(project, model).encoding;
  if (!terms.length) return [];
  const hasNumbers = variables.some(({ kind }) => kind === 'numeric');
  const table = standardizedTable(project, model);
  return [
    coefficientChart(project, model, false),
    ...(hasNumbers && intercept ? [coefficientChart(project, model, true)] : []),
    ...(table.rows.length ? [table] : []),
  ];
}
