import { z } from 'zod';
import { factorSource } from '../../design/factor';
import type { Plan } from '../../design/plan';
import { groupColumns } from '../../formula/grouping';
import { variableLabel } from '../../formula/label';
import { nestedIn } from '../../infer/nesting';
import { InputError } from '../../notice/notice';
import { chiSquareUpperTail } from '../../numeric/distributions';
import type { NestedTest } from '../comparing';
import type { Estimator } from '../estimator';
import type { MixedFit } from './fit';
import { fitRows } from './fitting';
import { MIXED_RESULTS, SAVED_COLUMNS } from './results/list';
import script from './script.R?raw';

function checkResponse({ formula: { response }, table }: Plan): void {
  if (factorSource(response, table))
    throw new InputError(
      `${variableLabel(response)} holds categories, and a random intercept is offered only for a numeric response. Make the groups an ordinary factor, or cluster the errors by them.`,
      response.span,
    );
}

/** By maximum likelihood, as lme4's `anova`. */
function nestedTest(reduced: MixedFit, full: MixedFit): NestedTest | { reason: string } {
  if (reduced.groupedBy !== full.groupedBy) return { reason: 'their groups differ' };
  const found = nestedIn(reduced, full);
  if ('reason' in found) return found;
  const chiSquared = Math.max(0, 2 * (full.likelihood().logLikelihood - reduced.likelihood().logLikelihood));
  return { df: found.df, chiSquared, p: chiSquareUpperTail(chiSquared, found.df) };
}

export const randomIntercept: Estimator<MixedFit> = {
  name: 'mixed',
  isGrouped: true,
  label: 'Random intercept',
  settings: z.object({}),
  checkResponse,
  fit: (plan, rows) => fitRows(plan, groupColumns(plan.formula)[0], rows),
  results: MIXED_RESULTS,
  savedColumns: SAVED_COLUMNS,
  nestedTest,
  nestedTestName: 'likelihood ratio test',
  methods: () =>
    'Models with a random intercept are fitted by restricted maximum likelihood, with Satterthwaite’s degrees of freedom. Their AIC and nested tests use maximum likelihood. A prediction adds its group’s best linear unbiased prediction, or 0 for a new group, and comes back from a transform by normal errors.',
  rKind: () => 'random_intercept',
  rDefinitions: script,
};
