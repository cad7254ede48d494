import { type Column, findColumn, type Table } from './table';

/** What the user has said of a column, as against what it holds. */
export type Description = Pick<Column, 'label' | 'unit' | 'namesRows'>;

export const LONGEST = { label: 500, unit: 24 };

const KEYS = ['label', 'unit', 'namesRows'] as const;

/** An edit or a reload may build a column afresh. It is then described as its namesake in `before` was. */
export function withDescriptionsOf(table: Table, before: Table): Table {
  const columns = table.columns.map((column): Column => {
    const old = findColumn(before, column.name);
    const lost = KEYS.filter((key) => old?.[key] !== undefined && old[key] !== column[key]);
    return lost.reduce((described, key) => ({ ...described, [key]: old?.[key] }), column);
  });
  return columns.some((column, k) => column !== table.columns[k]) ? { ...table, columns } : table;
}
