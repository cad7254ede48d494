import type { RowSet } from './rows';
import type { Table } from './table';

/** The rows of a table that a piece of work may see. */
export interface Data {
  readonly table: Table;
  readonly rows: RowSet;
}
