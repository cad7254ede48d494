import type { TableBlock, TableColumn } from '../../../../blocks/block';
import { figureColumn, textColumn } from '../../../../blocks/columns';
import { furthest } from '../../../../infer/checks/diagnostics';
import { indices } from '../../../../numeric/sums';
import type { Context } from '../../../../results/result';
import { cooksDistances, observationsAt } from '../../checks/influence';
import type { LeastSquaresFit } from '../../fit';

const OBSERVATION_COLUMNS: TableColumn[] = [
  textColumn('row', 'Row'),
  figureColumn('fitted', 'Fitted', 'The model’s value for the row, on the model’s scale.'),
  figureColumn('residual', 'Residual', 'Observed minus fitted.'),
  figureColumn(
    'studentized',
    'Studentized',
    'The residual in standard errors of the fit without this row. Few should pass ±3.',
    'statistic',
  ),
  figureColumn('leverage', 'Leverage', 'From 0 to 1: how far the row’s predictors lie from the others’.'),
  figureColumn(
    'cooks_d',
    'Cook’s D',
    'How far the coefficients move when the row is left out. Near 1 is large.',
  ),
  figureColumn(
    'deleted_residual',
    'Deleted residual',
    'Observed minus what the fit without this row predicts.',
  ),
];

function observations(fit: LeastSquaresFit, context: Context, places: number[], title: string): TableBlock {
  const rows = observationsAt(fit, places).map(({ cooks, deleted, ...figures }, k) => ({
    model: context.modelId,
    row: fit.rows[places[k]] + 1,
    ...figures,
    cooks_d: cooks,
    deleted_residual: deleted,
  }));
  return { type: 'table', id: 'observations', title, listsRows: true, columns: OBSERVATION_COLUMNS, rows };
}

export function observationsTable(fit: LeastSquaresFit, context: Context): TableBlock {
  return observations(fit, context, indices(fit.rows.length), 'Observations');
}

export const influentialRowsTable = (fit: LeastSquaresFit, context: Context): TableBlock =>
  observations(fit, context, furthest(cooksDistances(fit), 10), 'The most influential rows');
