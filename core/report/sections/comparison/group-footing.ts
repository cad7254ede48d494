import type { Board } from '../../../compare/leaderboard';
import { groupColumns, randomGroup } from '../../../formula/grouping';
import { sharedGroups } from '../../../model/groups';
import { type Fix, type Notice, unlessRefused } from '../../../notice/notice';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { foldsOf, forwardTime } from '../../../project/validation/folds';
import { keepsGroupsWhole } from '../../../resample/whole-groups';
import { columnNamed } from '../../../table/table';

const refolding = (label: string, args: object): Fix[] => [{ label, command: 'setFoldMethod', args }];

/** Whether the board's folds only ever ask for levels of this column that the fit has not seen. */
export function isAlwaysNew(project: Project, board: Board<Model>, column: string): boolean {
  const folds = unlessRefused(() => foldsOf(project, board));
  return (
    folds !== undefined &&
    keepsGroupsWhole(folds, sharedGroups(columnNamed(project.table, column), folds.rows))
  );
}

/** For a board with grouped models: which of two questions its folds answer, with an offer of the other. */
export function groupFooting(project: Project, board: Board<Model>): Notice[] {
  const formulas = board.entries.map(({ fit }) => fit.plan.formula);
  const random = formulas.map(randomGroup).find((name) => name !== undefined);
  const column = random ?? formulas.flatMap(groupColumns).at(0);
  const folds = unlessRefused(() => (column === undefined ? undefined : foldsOf(project, board)));
  if (column === undefined || !folds) return [];
  const notice = { code: 'group-footing', tone: 'info' } as const;
  if (isAlwaysNew(project, board, column))
    return [
      {
        ...notice,
        message: `These folds judge new groups: each ${column} is predicted by a fit that has seen none of its rows.`,
        fixes: forwardTime(project)
          ? undefined
          : refolding('Judge new rows of known groups', { method: 'random' }),
      },
    ];
  const known = `These folds judge new rows of known groups: a row is predicted with the help of other rows of its ${column}.`;
  if (random === undefined)
    return [{ ...notice, message: `${known} A model that absorbs ${column} cannot predict a new one.` }];
  return [
    {
      ...notice,
      message: `${known} A new ${column} is usually harder to predict.`,
      fixes: refolding('Judge new groups', { method: 'grouped', column }),
    },
  ];
}
