import { byGroupedFolds, byJackknife } from '../../compare/judges';
import type { Board } from '../../compare/leaderboard';
import { type Verdict, verdictOf } from '../../compare/verdict';
import { attempt, InputError } from '../../notice/notice';
import { groupsOf } from '../../resample/groups';
import { remember } from '../../runtime/remember';
import { columnNamed } from '../../table/table';
import type { Model } from '../model';
import type { Project } from '../project';
import { activeModel } from '../results';
import { foldChoice, foldsOf } from './folds';

export interface ProjectVerdict extends Verdict<Model> {
  /** The column whose groups were left out whole, if it was not single rows. */
  groupedBy?: string;
  /** Why no model is judged, if the folds that the verdict needs cannot be drawn. */
  unsettled?: InputError;
}

/** By the jackknife, unless the user has grouped the folds: a row's own group would then give it away. */
export function verdictFor(project: Project, board: Board<Model>): ProjectVerdict {
  const { method, column: name = '' } = foldChoice(project.validation);
  const folds = method === 'grouped' ? attempt(() => foldsOf(project, board.rows)) : undefined;
  if (folds instanceof InputError) return { rows: board.rows, judged: [], unjudged: [], unsettled: folds };
  const column = folds && columnNamed(project.table, name);
  const { backTransform } = project;
  const chosen = activeModel(project);
  return remember(
    verdictFor,
    [backTransform, folds, chosen, ...board.entries.flatMap(({ model, fit }) => [model, fit])],
    () =>
      column && folds
        ? {
            ...verdictOf(board, byGroupedFolds(backTransform, folds, groupsOf(column, board.rows)), chosen),
            groupedBy: name,
          }
        : verdictOf(board, byJackknife(backTransform), chosen),
  );
}
