import { type ImportSettings, REREAD } from '../../import/settings';
import type { Notice } from '../../notice/notice';
import { excludeFix } from '../../results/exclude-fix';
import { everyInput } from '../../table/computed';
import { intersectRows, rowSet, subtractRows } from '../../table/rows';
import { findColumn, type Table } from '../../table/table';
import type { Project } from '../project';
import { importNotices } from '../validation/sealed-source';
import { workingData } from '../working-data';
import { choiceIn, isOpen, withKeeping } from './doubts';
import { foundCodesOf } from './found-codes';

/** Its column is gone, has been given the kind that the notice offers, or has had every doubted cell typed over or declared missing. */
function isOvertaken(project: Project, { doubt, rows = [], fixes = [] }: Notice): boolean {
  const { table, data } = project;
  if (doubt?.column === undefined) return false;
  const column = findColumn(table, doubt.column);
  if (!column) return true;
  const offered = fixes.flatMap(({ command, args }) =>
    command === REREAD ? ((args as ImportSettings).columns ?? []) : [],
  );
  if (offered.some(({ kind }) => kind === column.kind)) return true;
  if (!rows.length || column.kind === 'categorical') return false;
  const found = foundCodesOf(project, column.name);
  const declared = data.missingCodes.filter(({ code }) => !found.includes(code));
  const changes = [...data.edited, ...declared].filter((change) => change.column === column.name);
  const doubted = rowSet(rows.map((row) => table.rowIds[row]));
  return !changes.reduce((left, { ids }) => subtractRows(left, rowSet(ids)), doubted).length;
}

export const isSettled = ({ data }: Project, notice: Notice): boolean =>
  data.settled.includes(choiceIn(notice));

/** A stored fix holds positions, which are right only until the next insertion or deletion. */
function byRecord({ table }: Project, notice: Notice): Notice {
  const fixes = notice.fixes?.map((fix) =>
    fix.command === 'excludeRows' ? excludeFix(fix.label, table, (fix.args as { rows: number[] }).rows) : fix,
  );
  return fixes ? { ...notice, fixes } : notice;
}

/** What the import had to say that still holds. A doubt that the user has settled is a warning no longer. */
export const fileNotices = (project: Project): Notice[] =>
  importNotices(project)
    .filter((notice) => !isOvertaken(project, notice))
    .map((notice) => byRecord(project, notice))
    .map((notice) => (isSettled(project, notice) ? { ...notice, tone: 'info' } : withKeeping(notice)));

export const unsettledNotices = (project: Project): Notice[] =>
  fileNotices(project).filter((notice) => !isSettled(project, notice));

/** The columns of `used`, which may be a formula's own lags, and all that they are computed from. */
export function namesBehind(project: Project, used: Table): Set<string> {
  const names = new Set(used.columns.map(({ name }) => name));
  for (const name of names) {
    const column = findColumn(project.table, name) ?? findColumn(used, name);
    for (const input of column ? everyInput(project.table, column) : []) names.add(input);
  }
  return names;
}

/** The notices that bear on `used`: about one of its columns or their inputs, about rows in use, or about the whole file. */
export function noticesBearingOn(project: Project, used: Table): Notice[] {
  const names = namesBehind(project, used);
  return fileNotices(project).filter(({ doubt, rows }) => {
    if (doubt?.column !== undefined) return names.has(doubt.column);
    return !rows || !!doubt?.rowsLeftOut || intersectRows(rowSet(rows), workingData(project).rows).length > 0;
  });
}

/** More than this would push the results out of sight. */
const MOST_SHOWN = 5;

export function openDoubts(project: Project, used: Table): Notice[] {
  const open = noticesBearingOn(project, used).filter(isOpen);
  if (open.length <= MOST_SHOWN + 1) return open;
  const message = `${open.length - MOST_SHOWN} more choices in reading the file are still in doubt. They appear here as these are settled.`;
  return [...open.slice(0, MOST_SHOWN), { code: 'more-doubts', message }];
}
