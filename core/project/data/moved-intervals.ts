import { unwrapped } from '../../formula/expression';
import { parseExpression } from '../../formula/parse';
import type { Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { refreshComputed, withDependents } from '../../table/computed';
import { type Column, type FactorColumn, findColumn, type Table } from '../../table/table';
import type { Project } from '../project';
import { withData } from './change';
import { renameMentionedLevels } from './references';

function isCut(column: Column | undefined): column is FactorColumn {
  if (column?.kind !== 'categorical' || column.formula === undefined) return false;
  const node = unwrapped(parseExpression(column.formula));
  return node.type === 'call' && node.name === 'cut';
}

/** The data moved the breaks, or only the labels were changed. Other breaks in a new formula are other intervals. */
const hasSameIntervals = (old: FactorColumn, fresh: FactorColumn): boolean =>
  old.levels.length === fresh.levels.length &&
  (old.formula === fresh.formula || old.codes.every((code, row) => code === fresh.codes[row]));

const withNotice = (project: Project, notice: Notice): Project =>
  withData(project, { editNotices: [...project.data.editNotices, notice] });

function followed(project: Project, old: FactorColumn, fresh: FactorColumn): Project {
  const { name } = fresh;
  const isSame = hasSameIntervals(old, fresh);
  const labels = new Map(old.levels.map((level, place) => [level, fresh.levels[place]]));
  const mentioned = new Set<string>();
  const renamed = (level: string): string => {
    if (!labels.has(level) || (isSame ? labels.get(level) === level : fresh.levels.includes(level)))
      return level;
    mentioned.add(level);
    return labels.get(level) ?? level;
  };
  // A column such as ifelse(x > 0, band, "none") passes the labels on.
  const result = [...withDependents(project.table, [name])]
    .filter((own) => own === name || !isCut(findColumn(project.table, own)))
    .reduce((now, own) => renameMentionedLevels(now, own, renamed), project);
  if (!mentioned.size) return project;
  if (!isSame)
    return withNotice(project, {
      code: 'lost-intervals',
      message: `${name} no longer has ${listText([...mentioned], 4)}, which a filter, a formula or a reference level still names. Choose among its new intervals there, or undo.`,
    });
  const { table } = result;
  const stale = { ...table, columns: table.columns.filter((column) => column.name !== name) };
  const moves = [...mentioned].map((level) => `${level} is now ${labels.get(level)}`);
  return withNotice(
    { ...result, table: refreshComputed(table, stale) },
    {
      code: 'moved-intervals',
      tone: 'info',
      message: `In ${name}, ${listText(moves, 4)}. Filters, formulas and reference levels have followed.`,
    },
  );
}

/** The labels of cut(x, 4) move with the range of x. Whatever names its second interval goes on naming the second. */
export function followingIntervals(before: Table, project: Project): Project {
  if (project.table === before) return project;
  const hasSameColumns = project.table.columns.length === before.columns.length;
  return project.table.columns.reduce((now, _, at) => {
    const fresh = now.table.columns[at];
    if (fresh.formula === undefined) return now;
    const old = findColumn(before, fresh.name) ?? (hasSameColumns ? before.columns[at] : undefined);
    return old !== fresh && isCut(fresh) && isCut(old) && old.levels.join() !== fresh.levels.join()
      ? followed(now, old, fresh)
      : now;
  }, project);
}
