import { byGroupedFolds, byJackknife } from '../../compare/judges';
import type { Board } from '../../compare/leaderboard';
import { type Verdict, verdictOf } from '../../compare/verdict';
import { unlessRefused } from '../../notice/notice';
import { groupsOf } from '../../resample/groups';
import { createMemo } from '../../runtime/memo';
import { findColumn } from '../../table/table';
import type { Model } from '../model';
import type { Project } from '../project';
import { activeModel } from '../results';
import { foldChoice, foldsOf } from './folds';

export interface ProjectVerdict extends Verdict<Model> {
  /** The column whose groups were left out whole, if it was not single rows. */
  groupedBy?: string;
}

const verdicts = createMemo<ProjectVerdict>(8);

/** By the jackknife, unless the user has grouped the folds: a row's own group would then give it away. */
export function verdictFor(project: Project, board: Board<Model>): ProjectVerdict {
  const { method, column: name = '' } = foldChoice(project.validation);
  const column = method === 'grouped' ? findColumn(project.table, name) : undefined;
  const folds = column && unlessRefused(() => foldsOf(project, board.rows));
  const { backTransform } = project;
  const chosen = activeModel(project);
  return verdicts(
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
