import type { Fix } from '../notice/notice';
import type { Table } from '../table/table';

/** It names the rows by id, since rows may be inserted or deleted while its button is still on screen. */
export const excludeFix = (label: string, { rowIds }: Table, rows: readonly number[]): Fix => ({
  label,
  command: 'excludeRecords',
  args: { ids: rows.map((row) => rowIds[row]) },
});
