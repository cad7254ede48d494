import { MOST_MODEL_COLUMNS } from '../../../formula/terms';
import { hasAbsorbedTerm } from '../../../model/groups';
import { COEFFICIENT_PLOT } from '../../../results/effects/coefficient-plot';
import { EFFECT_PLOTS, INTERACTION_PLOTS } from '../../../results/effects/effects';
import { MEANS } from '../../../results/effects/means';
import { MEANINGS } from '../../../results/equation/meanings';
import { QUESTIONS } from '../../../results/questions/list';
import type { Result } from '../../../results/result';
import { savingMenu } from '../../../results/saved-columns';
import type { Estimator } from '../../estimator';
import { leastSquares } from '../estimator';
import type { AbsorbedFit } from '../fit';
import { fitRows } from '../fitting';
import { ANOVA, everyAnova } from '../results/anova';
import { SAVED_COLUMNS } from '../results/saved-columns';
import { CHECK_RESULTS_WITHIN } from './checks';
import { SUMMARY } from './summary';

const inAverageGroup = (result: Result): Result => ({
  ...result,
  appliesTo: (fit) => !hasAbsorbedTerm(fit) && result.appliesTo?.(fit) !== false,
});

/** Least squares with a coefficient for each level of some factors, none of which is formed or shown. */
export const absorbed: Estimator<AbsorbedFit> = {
  ...leastSquares,
  name: 'absorbed',
  isGrouped: true,
  label: 'Least squares with absorbed factors',
  fit: (plan, rows) => fitRows(plan, rows) as AbsorbedFit,
  results: [
    SUMMARY,
    MEANINGS,
    { ...ANOVA, more: undefined, tables: { anova: everyAnova } },
    ...[EFFECT_PLOTS, MEANS, INTERACTION_PLOTS].map(inAverageGroup),
    COEFFICIENT_PLOT,
    ...QUESTIONS,
    savingMenu(SAVED_COLUMNS),
    ...CHECK_RESULTS_WITHIN,
  ],
  methods: () =>
    'An absorbed factor gives each of its levels an effect of its own, which is allowed for but not shown. From a transformed response, such a model comes back by normal errors.',
  // The script's lm() needs a column for each level.
  rKind: (fit) => (fit.size <= MOST_MODEL_COLUMNS ? 'least_squares' : undefined),
};
