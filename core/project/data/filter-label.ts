import { listText } from '../../notice/phrases';
import { dateText } from '../../table/cell-text';
import { findColumn, type Table } from '../../table/table';
import type { Bound, Filter } from './settings';

export function boundTexts(
  table: Table,
  { column, bounds }: Filter,
): { comparison: Bound['comparison']; value: string }[] | undefined {
  const write = findColumn(table, column)?.kind === 'date' ? dateText : String;
  return bounds?.map(({ comparison, value }) => ({ comparison, value: write(value) }));
}

/** What the rows that pass have in common, such as "STATE is Kansas or Texas". */
export function filterLabel(table: Table, filter: Filter, mostLevels = 3): string {
  const { column, levels, missing } = filter;
  if (levels?.length === 0) return `${column} is missing`;
  const tests = levels
    ? `is ${listText(levels, mostLevels).replace(/ and (?!.* and )/, ' or ')}`
    : boundTexts(table, filter)
        ?.map(({ comparison, value }) => `${comparison} ${value}`)
        .join(' and ');
  if (!tests) return `${column} is ${missing ? 'anything' : 'not missing'}`;
  return `${column} ${tests}${missing ? ', or missing' : ''}`;
}
