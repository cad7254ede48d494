import { PREDICTED, type SavedColumn } from '../../../results/saved-columns';
import { finitePredictors, shownResiduals } from '../checks/diagnostics';
import type { GlmFit } from '../fit';
import { cooksDistances, devianceResiduals, leverages, pearsonResiduals } from '../per-row';

const residualColumn = (
  id: string,
  kind: string,
  values: (fit: GlmFit) => Float64Array,
): SavedColumn<GlmFit> => ({
  id,
  label: `${kind} residuals`,
  name: ({ encoding }) => `${kind} residual ${encoding.scale.label}`,
  values: (fit) => values(fit),
});

export const SAVED_COLUMNS: SavedColumn<GlmFit>[] = [
  { ...PREDICTED, label: 'Fitted values' },
  residualColumn('residual', 'Deviance', devianceResiduals),
  residualColumn('pearson', 'Pearson', pearsonResiduals),
  residualColumn('quantile', 'Quantile', shownResiduals),
  {
    id: 'fitted',
    label: 'Linear predictors',
    name: ({ link }) => `Fitted ${link.label}`,
    values: finitePredictors,
  },
  { id: 'leverage', label: 'Leverages', name: () => 'Leverage', values: leverages },
  { id: 'cooks', label: 'Cook’s distances', name: () => 'Cook’s distance', values: cooksDistances },
];
