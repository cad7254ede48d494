import { startsWithHeader } from '../../import/pasted';
import { InputError, type Notice } from '../../notice/notice';
import { cellText } from '../../table/cell-text';
import { cleanName, defaultName, freeName } from '../../table/names';
import { findColumn, type Table } from '../../table/table';
import type { Project } from '../project';
import { hiddenCells, sealedError } from './hidden-cells';
import { withLevelsAsAmounts } from './mended-kind';
import { deleteRows } from './rows';
import { applyStep } from './steps';

/** People who start from an empty sheet often type the names into its first row. */
export function typedNamesNotices({ columns, rowCount }: Table): Notice[] {
  if (rowCount < 2 || columns.some(({ name }, place) => name !== defaultName(place))) return [];
  if (!startsWithHeader([0, 1].map((row) => columns.map((column) => cellText(column, row))))) return [];
  const message = 'Row 1 seems to hold the column names, so the numbers below it count as categories.';
  return [
    {
      code: 'typed-names',
      message,
      fixes: [{ label: 'Use row 1 as names', command: 'useFirstRowAsNames', args: {} }],
    },
  ];
}

export function useFirstRowAsNames(project: Project): Project {
  const { table } = project;
  if (!table.rowCount) throw new InputError('The table has no rows yet.');
  const [sealed] = hiddenCells(project).columns;
  if (sealed) throw sealedError(sealed);
  const named = table.columns.reduce((before, column) => {
    const name = column.formula === undefined && cleanName(cellText(column, 0));
    if (!name || name === column.name) return before;
    const to = freeName(name, (other) => findColumn(before.table, other) !== undefined);
    return applyStep(before, { step: 'renameColumn', column: column.name, to });
  }, project);
  const shorter = deleteRows(named, [0]);
  return shorter.table.columns.reduce(
    (before, column) =>
      column.kind === 'categorical' && column.formula === undefined
        ? (withLevelsAsAmounts(before, column) ?? before)
        : before,
    shorter,
  );
}
