import type { TableBlock, TableColumn } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { furthest } from '../../../infer/checks/diagnostics';
import { indices } from '../../../numeric/sums';
import type { Context } from '../../../results/result';
import { studentizedResiduals } from '../checks/diagnostics';
import type { GlmFit } from '../fit';
import { cooksDistances, devianceResiduals, leverages, linearPredictors } from '../per-row';

const COLUMNS: TableColumn[] = [
  textColumn('row', 'Row'),
  figureColumn('observed', 'Observed', 'The response. An event counts as 1.'),
  figureColumn('fitted', 'Fitted', 'The model’s mean or probability for the row.'),
  figureColumn('residual', 'Deviance residual', 'The signed root of the row’s share of the deviance.'),
  figureColumn(
    'studentized',
    'Studentized',
    'About what the fit without this row would leave, in standard errors. Few should pass ±3.',
    'statistic',
  ),
  figureColumn('leverage', 'Leverage', 'From 0 to 1: how strongly the row pulls its own fitted value.'),
  figureColumn(
    'cooks_d',
    'Cook’s D',
    'About how far the coefficients move when the row is left out. Near 1 is large.',
  ),
];

function observations(fit: GlmFit, context: Context, places: number[], title: string): TableBlock {
  const eta = linearPredictors(fit);
  const residuals = devianceResiduals(fit);
  const studentized = studentizedResiduals(fit);
  const h = leverages(fit);
  const cooks = cooksDistances(fit);
  const rows = places.map((i) => ({
    model: context.modelId,
    row: fit.rows[i] + 1,
    observed: fit.problem.y[i],
    fitted: fit.family.mean(eta[i]),
    residual: residuals[i],
    studentized: studentized[i],
    leverage: h[i],
    cooks_d: cooks[i],
  }));
  return { type: 'table', id: 'observations', title, listsRows: true, columns: COLUMNS, rows };
}

export const observationsTable = (fit: GlmFit, context: Context): TableBlock =>
  observations(fit, context, indices(fit.rows.length), 'Observations');

export const influentialRowsTable = (fit: GlmFit, context: Context): TableBlock =>
  observations(fit, context, furthest(cooksDistances(fit), 10), 'The most influential rows');
