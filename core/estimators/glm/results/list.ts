import { noticeBlocks } from '../../../blocks/block';
import { CLASSIFICATION } from '../../../results/classification/classification';
import { DESIGN } from '../../../results/design/design';
import { COEFFICIENT_PLOT } from '../../../results/effects/coefficient-plot';
import { CONTOUR_PLOT } from '../../../results/effects/contour';
import { EFFECT_PLOTS, INTERACTION_PLOTS } from '../../../results/effects/effects';
import { MEANS } from '../../../results/effects/means';
import { EQUATION } from '../../../results/equation/equation';
import { MEANINGS } from '../../../results/equation/meanings';
import { QUESTIONS } from '../../../results/questions/list';
import type { Context, Result } from '../../../results/result';
import { savingMenu } from '../../../results/saved-columns';
import type { GlmFit } from '../fit';
import { CHECK_RESULTS } from './checks';
import { glmNotices } from './notices';
import { SAVED_COLUMNS } from './saved-columns';
import { SUMMARY } from './summary';
import { TERM_TESTS } from './term-tests';

/** A pane or a table is seen without the summary, so one that shows estimates or tests repeats what undermines them. */
function withNotices(result: Result<GlmFit>): Result<GlmFit> {
  const tables = Object.entries(result.tables ?? {}).map(([id, make]) => [
    id,
    (fit: GlmFit, context: Context) => [make(fit, context), noticeBlocks(glmNotices(fit, context))].flat(),
  ]);
  return {
    ...result,
    blocks: (fit, context) => [
      ...noticeBlocks(context.medium === 'window' ? glmNotices(fit, context) : []),
      ...result.blocks(fit, context),
    ],
    tables: Object.fromEntries(tables),
  };
}

/** In the order of the panes, of their views and of the report. */
export const GLM_RESULTS: readonly Result<GlmFit>[] = [
  SUMMARY,
  EQUATION,
  MEANINGS,
  ...[TERM_TESTS, EFFECT_PLOTS, MEANS, INTERACTION_PLOTS].map(withNotices),
  CONTOUR_PLOT,
  ...[COEFFICIENT_PLOT, ...QUESTIONS, CLASSIFICATION].map(withNotices),
  savingMenu(SAVED_COLUMNS),
  ...CHECK_RESULTS,
  DESIGN,
];
