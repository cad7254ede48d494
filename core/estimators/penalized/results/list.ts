import { CLASSIFICATION } from '../../../results/classification/classification';
import { DESIGN } from '../../../results/design/design';
import { CONTOUR_PLOT } from '../../../results/effects/contour';
import { EFFECT_PLOTS, INTERACTION_PLOTS } from '../../../results/effects/effects';
import { EQUATION } from '../../../results/equation/equation';
import type { Result } from '../../../results/result';
import { PREDICTED, type SavedColumn, savingMenu } from '../../../results/saved-columns';
import { responseLabel } from '../../../results/wording';
import { fittedValues, residualsOf } from '../diagnostics';
import type { PenalizedFit } from '../fit';
import { CHECK_RESULTS } from './checks';
import { PENALTY } from './penalty';
import { SUMMARY } from './summary';

export const SAVED_COLUMNS: SavedColumn<PenalizedFit>[] = [
  {
    id: 'fitted',
    label: 'Fitted values',
    name: (fit) => `Fitted ${responseLabel(fit)}`,
    values: fittedValues,
  },
  {
    id: 'residual',
    label: 'Residuals',
    name: (fit) => `Residual ${responseLabel(fit)}`,
    values: residualsOf,
  },
  PREDICTED,
];

/** In the order of the panes, of their views and of the report. */
export const PENALIZED_RESULTS: readonly Result<PenalizedFit>[] = [
  SUMMARY,
  PENALTY,
  EQUATION,
  EFFECT_PLOTS,
  INTERACTION_PLOTS,
  CONTOUR_PLOT,
  CLASSIFICATION,
  savingMenu(SAVED_COLUMNS),
  ...CHECK_RESULTS,
  DESIGN,
];
