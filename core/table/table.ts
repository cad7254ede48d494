import { InputError, type Span } from '../notice/notice';
import { suggestion } from '../notice/phrases';
import { sharedCodes, sharedFloats } from '../runtime/shared';
import { sortLevels } from './level-order';
import { allRows } from './rows';

/** Over every row, sealed ones included: it lets a fit skip checks, and is not for showing. */
export interface Extent {
  missing: number;
  min: number;
  max: number;
}

interface ColumnBase {
  /** Unique in its table. Renaming rewrites the formulas that use it. */
  readonly name: string;
  /** The arithmetic that a computed column follows, such as `log(y)`. */
  readonly formula?: string;
  /** The formula that it had before it became plain values, which may still give a response away. */
  readonly formerFormula?: string;
  /** What results call it, and what it is measured in. Formulas and scripts keep to `name`. */
  readonly label?: string;
  readonly unit?: string;
  /** Whether its cells name the rows. Unset, it may do so by default. */
  readonly namesRows?: boolean;
}

export interface NumberColumn extends ColumnBase {
  readonly kind: 'numeric' | 'date';
  /** Finite, or NaN where missing. Dates are days since 1970-01-01. */
  readonly values: Float64Array;
  readonly extent: Extent;
}

export interface FactorColumn extends ColumnBase {
  readonly kind: 'categorical';
  /** Positions in `levels`, or −1 where missing. */
  readonly codes: Int32Array;
  /** In display order. A level may have no rows. */
  readonly levels: readonly string[];
}

export type Column = NumberColumn | FactorColumn;

/** What orders a table's rows in time. */
export interface Timeline {
  /** The names of the time column, and of the column that tells one series from another. */
  readonly time: string;
  readonly group?: string;
  /** The hold-out's row ids. No other row looks back at these. */
  readonly heldIds?: Uint32Array;
  /** The position from which rows are new ones, set below the data's only to look back at them. */
  readonly newFrom?: number;
}

/** How the project deals rows into folds. Every method but `random` needs the column called `name`. */
export interface Folding {
  readonly method: 'random' | 'stratified' | 'grouped' | 'given';
  readonly name?: string;
  readonly column?: Column;
  readonly count: number;
  readonly repeats: number;
  readonly seed: number;
}

export const USUAL_FOLDING: Folding = { method: 'random', count: 10, repeats: 1, seed: 1 };

/** Never changed: an edit makes a new Table that shares the untouched columns. Arrays are in shared memory. */
export interface Table {
  readonly rowCount: number;
  /** Follow their rows through insertions and deletions. */
  readonly rowIds: Uint32Array;
  readonly columns: readonly Column[];
  readonly timeline?: Timeline;
  /** The hold-out's row ids. No mean, rank or break of a computed column is taken from these. */
  readonly heldIds?: Uint32Array;
  /** For the kinds that tune on the folds, where those are not the usual ones. Never saved. */
  readonly folding?: Folding;
  /** Found by name, but never listed or saved: the lags that formulas ask for, and a model's time column. */
  readonly implied?: readonly Column[];
}

/** Apart from `extentOf`, as V8 would compile this loop again at every call if an object were built after it. */
function measure(values: Float64Array, found: Float64Array): void {
  let missing = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value >= min && value <= max) continue;
    if (value < min) found[1] = min = value;
    if (value > max) found[2] = max = value;
    if (value !== value) found[0] = ++missing;
  }
}

export function extentOf(values: Float64Array): Extent {
  const found = Float64Array.of(0, Infinity, -Infinity);
  measure(values, found);
  return { missing: found[0], min: found[1], max: found[2] };
}

/** Takes over a Float64Array as it is, and copies anything else. */
export function numberColumn(
  name: string,
  source: Float64Array | readonly number[],
  kind: NumberColumn['kind'] = 'numeric',
): NumberColumn {
  const values = source instanceof Float64Array ? source : sharedFloats(source.length);
  if (values !== source) values.set(source);
  return { kind, name, values, extent: extentOf(values) };
}

export function factorColumn(name: string, labels: readonly (string | null)[]): FactorColumn {
  const levels = sortLevels(new Set(labels.filter((label) => label !== null)));
  const codeOf = new Map<string | null, number>(levels.map((level, code) => [level, code]));
  const codes = sharedCodes(labels.length);
  labels.forEach((label, row) => (codes[row] = codeOf.get(label) ?? -1));
  return { kind: 'categorical', name, codes, levels };
}

export const lengthOf = (column: Column): number => storedValues(column).length;

export function createTable(
  columns: readonly Column[],
  rowCount = columns[0] ? lengthOf(columns[0]) : 0,
): Table {
  return { rowCount, rowIds: allRows(rowCount), columns };
}

export const everyColumn = ({ columns, implied = [] }: Table): Column[] => [...columns, ...implied];

const indexes = new WeakMap<Table, Map<string, Column>>();

export function findColumn(table: Table, name: string): Column | undefined {
  if (!indexes.has(table))
    indexes.set(
      table,
      new Map(
        everyColumn(table)
          .reverse()
          .map((column) => [column.name, column]),
      ),
    );
  return indexes.get(table)?.get(name);
}

export function columnNamed(table: Table, name: string, span?: Span): Column {
  const column = findColumn(table, name);
  if (column) return column;

  throw new InputError(`There is no column named ${name}.${suggestion(name, columnNames(table))}`, span);
}

/** A column’s numbers, or its level codes. */
export const storedValues = (column: Column): Float64Array | Int32Array =>
  column.kind === 'categorical' ? column.codes : column.values;

export const columnNames = ({ columns }: Table): string[] => columns.map(({ name }) => name);
