import { timeResult } from '../../../results/checks/time';
import { DESIGN } from '../../../results/design/design';
import { CONTOUR_PLOT } from '../../../results/effects/contour';
import { EFFECT_PLOTS, INTERACTION_PLOTS } from '../../../results/effects/effects';
import { MEANS } from '../../../results/effects/means';
import { EQUATION } from '../../../results/equation/equation';
import { MEANINGS } from '../../../results/equation/meanings';
import { QUESTIONS } from '../../../results/questions/list';
import type { Result } from '../../../results/result';
import { fittedAndResiduals, PREDICTED, type SavedColumn, savingMenu } from '../../../results/saved-columns';
import { diagnosticsOf } from '../diagnostics';
import { groupEffects } from '../effects';
import type { MixedFit } from '../fit';
import { conditionalResiduals } from '../predict';
import { ANOVA } from './anova';
import { CHECK_RESULTS } from './checks';
import { GROUPS } from './groups';
import { SUMMARY } from './summary';

export const SAVED_COLUMNS: SavedColumn<MixedFit>[] = [
  ...fittedAndResiduals((fit: MixedFit) => diagnosticsOf(fit).fitted(), conditionalResiduals),
  PREDICTED,
  {
    id: 'group-effect',
    label: 'The groups’ effects',
    name: ({ groupedBy }) => `Effect of ${groupedBy}`,
    values(fit) {
      const effects = groupEffects(fit);
      return Float64Array.from(fit.groups.codes, (group) => effects[group]);
    },
  },
];

/** In the order of the panes, of their views and of the report. */
export const MIXED_RESULTS: readonly Result<MixedFit>[] = [
  SUMMARY,
  GROUPS,
  EQUATION,
  MEANINGS,
  ANOVA,
  EFFECT_PLOTS,
  MEANS,
  INTERACTION_PLOTS,
  CONTOUR_PLOT,
  ...QUESTIONS,
  savingMenu(SAVED_COLUMNS),
  ...CHECK_RESULTS,
  timeResult(diagnosticsOf),
  DESIGN,
];
