import { DESIGN } from '../../../results/design/design';
import { COEFFICIENT_PLOT } from '../../../results/effects/coefficient-plot';
import { CONTOUR_PLOT } from '../../../results/effects/contour';
import { EFFECT_PLOTS, INTERACTION_PLOTS } from '../../../results/effects/effects';
import { MEANS } from '../../../results/effects/means';
import { EQUATION } from '../../../results/equation/equation';
import { MEANINGS } from '../../../results/equation/meanings';
import { QUESTIONS } from '../../../results/questions/list';
import type { Result } from '../../../results/result';
import { fittedAndResiduals, PREDICTED, type SavedColumn, savingMenu } from '../../../results/saved-columns';
import type { RobustFit } from '../fit';
import { fittedValues, residuals, robustWeights } from '../per-row';
import { CHECK_RESULTS } from './checks';
import { SUMMARY } from './summary';
import { TERM_TESTS } from './term-tests';

export const SAVED_COLUMNS: SavedColumn<RobustFit>[] = [
  ...fittedAndResiduals(fittedValues, residuals),
  PREDICTED,
  { id: 'robust-weight', label: 'Robust weights', name: () => 'Robust weight', values: robustWeights },
];

/** In the order of the panes, of their views and of the report. */
export const ROBUST_RESULTS: readonly Result<RobustFit>[] = [
  SUMMARY,
  EQUATION,
  MEANINGS,
  TERM_TESTS,
  EFFECT_PLOTS,
  MEANS,
  INTERACTION_PLOTS,
  CONTOUR_PLOT,
  COEFFICIENT_PLOT,
  ...QUESTIONS,
  savingMenu(SAVED_COLUMNS),
  ...CHECK_RESULTS,
  DESIGN,
];
