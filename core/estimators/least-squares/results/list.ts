import { DESIGN } from '../../../results/design/design';
import { CONTOUR_PLOT } from '../../../results/effects/contour';
import { EFFECT_PLOTS, INTERACTION_PLOTS } from '../../../results/effects/effects';
import { MEANS } from '../../../results/effects/means';
import { EQUATION } from '../../../results/equation/equation';
import { MEANINGS } from '../../../results/equation/meanings';
import { QUESTIONS } from '../../../results/questions/list';
import type { Result } from '../../../results/result';
import { savingMenu } from '../../../results/saved-columns';
import type { LeastSquaresFit } from '../fit';
import { ANOVA } from './anova';
import { CHECK_RESULTS } from './checks/checks';
import { SAVED_COLUMNS } from './saved-columns';
import { SCREEN } from './screen/screen';
import { COEFFICIENT_PLOTS } from './standardized';
import { SUMMARY } from './summary';
import { WORKED_R_SQUARED } from './worked-r-squared';

/** In the order of the panes, of their views and of the report. */
export const LEAST_SQUARES_RESULTS: readonly Result<LeastSquaresFit>[] = [
  SUMMARY,
  EQUATION,
  MEANINGS,
  SCREEN,
  ANOVA,
  EFFECT_PLOTS,
  MEANS,
  INTERACTION_PLOTS,
  CONTOUR_PLOT,
  COEFFICIENT_PLOTS,
  ...QUESTIONS,
  savingMenu(SAVED_COLUMNS),
  ...CHECK_RESULTS,
  WORKED_R_SQUARED,
  DESIGN,
];
