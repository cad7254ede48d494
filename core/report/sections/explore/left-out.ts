import { counted, listText } from '../../../notice/phrases';
import { InputError } from '../../../notice/notice';
import type { Data } from '../../../table/data';
import { completeRows } from '../../../table/explore/groups';
import { displayName } from '../../../table/names';
import type { RowSet } from '../../../table/rows';
import type { Column } from '../../../table/table';

export const leftOutText = (count: number, why: string): string | undefined =>
  count ? `${counted(count, 'row')} ${why} ${count === 1 ? 'is' : 'are'} left out.` : undefined;

/** The rows without a gap in these columns, and a note that counts the rest. Refuses if there are none. */
export function withoutGaps(data: Data, columns: readonly Column[]): { rows: RowSet; note?: string } {
  const rows = completeRows(data.rows, columns);
  const gappy = [...new Set(columns)]
    .filter((column) => completeRows(data.rows, [column]) !== data.rows)
    .map((column) => displayName(column));
  if (!data.rows.length) throw new InputError('No row is in use. Remove a filter, or include some rows.');
  if (!rows.length) throw new InputError(`No row in use has a value of ${listText(gappy)}.`);
  return {
    rows,
    note: leftOutText(data.rows.length - rows.length, `with no value of ${gappy.join(' or ')}`),
  };
}
