import { byFolds, byJackknife } from '../../compare/judges';
import type { Board } from '../../compare/leaderboard';
import { type Verdict, verdictOf } from '../../compare/verdict';
import type { Fit } from '../../model/fit';
import { hasJackknife } from '../../model/own-predictions';
import { jackknife } from '../../model/scores';
import { attempt, InputError, unlessRefused } from '../../notice/notice';
import { groupsOf } from '../../resample/groups';
import { remember } from '../../runtime/remember';
import { columnNamed } from '../../table/table';
import { crossValidate } from '../../validate/cross-validate';
import { pooledRSquared } from '../../validate/pooled';
import type { Model } from '../model';
import type { Project } from '../project';
import { activeModel } from '../results';
import { isFoundBest } from '../search/searches';
import { foldChoice, foldsOf } from './folds';

/** Why leaving out single rows cannot judge a board. */
export type FoldReason =
  /** A row's own group would give it away. */
  | { cause: 'grouped'; column: string }
  /** Its neighbours in time would. */
  | { cause: 'ordered'; column: string }
  /** A model has groups, so the folds decide whether new rows or new groups are judged. */
  | { cause: 'grouped-model' }
  | { cause: 'no-jackknife' };

/** The one rule for whether the verdict rests on the folds, for all the models alike. If not, it rests on the jackknife. */
export function foldReason(
  { validation, table }: Project,
  { entries }: Board<Model>,
): FoldReason | undefined {
  const { method, column = '' } = foldChoice(validation);
  if (method === 'grouped') return { cause: 'grouped', column };
  if (table.timeline) return { cause: 'ordered', column: table.timeline.time };
  if (entries.some(({ fit }) => fit.plan.formula.grouping)) return { cause: 'grouped-model' };
  return entries.every(({ fit }) => hasJackknife(fit)) ? undefined : { cause: 'no-jackknife' };
}

/** R² on left-out rows, found in the way that the verdict rests on. `fit` must be to the board's rows. */
export function leftOutRSquared(project: Project, board: Board<Model>, fit: Fit): number {
  if (!foldReason(project, board)) return jackknife(fit, project.backTransform).r2;
  const folds = unlessRefused(() => foldsOf(project, board));
  return folds ? pooledRSquared(crossValidate(fit, folds, project.backTransform)) : NaN;
}

export interface ProjectVerdict extends Verdict<Model> {
  byFolds?: FoldReason;
  /** Why no model is judged, if the folds that the verdict needs cannot be drawn. */
  unsettled?: InputError;
}

export function verdictFor(project: Project, board: Board<Model>): ProjectVerdict {
  const reason = foldReason(project, board);
  const folds = reason && attempt(() => foldsOf(project, board));
  if (folds instanceof InputError) return { rows: board.rows, judged: [], unjudged: [], unsettled: folds };
  const { backTransform, table } = project;
  const chosen = activeModel(project);
  return remember(
    verdictFor,
    [
      backTransform,
      folds,
      JSON.stringify(reason),
      chosen,
      ...board.entries.flatMap(({ model, fit }) => [model, fit]),
    ],
    () => {
      const groups =
        reason?.cause === 'grouped' ? groupsOf(columnNamed(table, reason.column), board.rows) : undefined;
      const judge = folds ? byFolds(backTransform, folds, groups) : byJackknife(backTransform);
      const found = board.entries.findLast(({ model }) => isFoundBest(model))?.model;
      return { ...verdictOf(board, judge, chosen, found), byFolds: reason };
    },
  );
}
