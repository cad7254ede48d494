import type { Spelling } from '../../import/settings';
import { listText } from '../../notice/phrases';
import { findColumn, type Table } from '../../table/table';
import type { Bound, Filter } from './settings';
import { writeAmount } from './typed-values';

export function boundTexts(
  table: Table,
  { column, bounds }: Filter,
  spelling: Spelling,
): { comparison: Bound['comparison']; value: string }[] | undefined {
  const kind = findColumn(table, column)?.kind === 'date' ? 'date' : 'numeric';
  return bounds?.map(({ comparison, value }) => ({ comparison, value: writeAmount(kind, value, spelling) }));
}

/** What the rows that pass have in common, such as "STATE is Kansas or Texas". */
export function filterLabel(table: Table, filter: Filter, mostLevels = 3, spelling: Spelling = {}): string {
  const { column, levels, missing } = filter;
  if (levels?.length === 0) return `${column} is missing`;
  const tests = levels
    ? `is ${listText(levels, mostLevels).replace(/ and (?!.* and )/, ' or ')}`
    : boundTexts(table, filter, spelling)
        ?.map(({ comparison, value }) => `${comparison} ${value}`)
        .join(' and ');
  if (!tests) return `${column} is ${missing ? 'anything' : 'not missing'}`;
  return `${column} ${tests}${missing ? ', or missing' : ''}`;
}
