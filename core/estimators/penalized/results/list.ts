import { DESIGN } from '../../../results/design/design';
import { EFFECT_PLOTS, INTERACTION_PLOTS } from '../../../results/effects/effects';
import { EQUATION } from '../../../results/equation/equation';
import type { Result } from '../../../results/result';
import { PREDICTED, type SavedColumn } from '../../../results/saved-columns';
import type { PenalizedFit } from '../fit';
import { SUMMARY } from './summary';

export const SAVED_COLUMNS: SavedColumn<PenalizedFit>[] = [PREDICTED];

/** In the order of the panes, of their views and of the report. */
export const PENALIZED_RESULTS: readonly Result<PenalizedFit>[] = [
  SUMMARY,
  EQUATION,
  EFFECT_PLOTS,
  INTERACTION_PLOTS,
  DESIGN,
];
