import type { Data } from '../../table/data';
import type { Column } from '../../table/table';

const ID_NAME = /(^|[^a-z])(id|uid|key)([^a-z]|$)/i;
const COUNTER_NAME = /(^|[^a-z])(no|nr|num|number|code|row|rownames|index|obs|case|record|serial)[^a-z]*$/i;
const TIME_NAME = /year|month|week|day|hour|minute|time|period|quarter|trend|age|^t$/i;

/** A column of whole numbers that only names its rows: by its name, or because it counts them off beside other candidates. */
export function isIdentifier(column: Column, { table, rows }: Data, candidates: number): boolean {
  if (column.kind !== 'numeric' || column.name === table.timeline?.time) return false;
  const { values } = column;
  if (rows.some((row) => Math.abs(values[row] % 1) > 0)) return false;
  const words = column.name.replace(/([a-z])([A-Z])/g, '$1 $2');
  if (ID_NAME.test(words)) return true;
  if (COUNTER_NAME.test(words)) return new Set(Array.from(rows, (row) => values[row])).size === rows.length;
  const first = values[rows[0]] - table.rowIds[rows[0]];
  return (
    candidates > 1 && !TIME_NAME.test(words) && rows.every((row) => values[row] - table.rowIds[row] === first)
  );
}
