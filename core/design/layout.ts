import { binary, type Expression, literal } from '../formula/expression';
import { indices } from '../numeric/sums';
import type { Table } from '../table/table';
import {
  contrastOf,
  type DesignColumn,
  type EncodedTerm,
  type Encoding,
  factorsOf,
  type FactorVariable,
  familyOf,
} from './encoding';
import type { FactorSource } from './factor';
import type { Sweep } from './sweeps';

/** A column that is written out: arithmetic times factors' contrasts, or given values, less a shift. */
interface DenseSlot {
  value: Expression;
  contrasts: { factor: number; values: number[] }[];
  /** One value per row of the pass, in place of `value`. */
  given?: Float64Array;
  shift: number;
}

/** A group of columns, one per combination of levels, of which each row touches only its own. */
interface SparseSlot {
  /** Null for plain indicators. */
  value: Expression | null;
  /** The first changes fastest among the cells. */
  factors: number[];
  /** The basis column of its first cell. */
  offset: number;
}

/**
 * How rows are streamed. The basis is the constant, then the other dense slots, then every sparse cell;
 * each design column is a signed sum of basis columns. So a factor costs the same whatever its level count.
 */
export interface Layout {
  factors: { source: FactorSource; levels: string[] }[];
  dense: DenseSlot[];
  sparse: SparseSlot[];
  basisSize: number;
  /** The design columns, then the extra ones, then the constant. */
  columns: { index: number; sign: number }[][];
  /** What is taken off the given slots as they are read, from the first on. */
  sweeps?: Sweep[];
}

/** Counting by level code costs about as much as this many dense columns. */
const LEAST_SPARSE_COLUMNS = 5;
const ONE = literal(1);

interface Pieces {
  value: Expression | null;
  contrasts: DenseSlot['contrasts'];
}

function piecesOf(encoding: Encoding, column: DesignColumn, factors: FactorVariable[]): Pieces {
  const term: EncodedTerm | undefined = encoding.terms[column.term];
  const pieces: Pieces = { value: null, contrasts: [] };
  term?.variables.forEach((own, k) => {
    const variable = encoding.variables[own];
    const part = column.parts[k];
    if (variable.kind === 'factor')
      pieces.contrasts.push({
        factor: factors.indexOf(variable),
        values: contrastOf(variable, part, term.everyLevel[k]),
      });
    else
      pieces.value = pieces.value ? binary(pieces.value, '*', variable.values[part]) : variable.values[part];
  });
  return pieces;
}

function isSparse(encoding: Encoding, term: EncodedTerm): boolean {
  const levels = term.variables.flatMap((own, k) => {
    const variable = encoding.variables[own];
    return variable.kind === 'factor'
      ? [{ all: variable.levels.length, omitted: Number(!term.everyLevel[k]) }]
      : [];
  });
  const cells = levels.reduce((product, { all }) => product * all, 1);
  const columns = levels.reduce((product, { all, omitted }) => product * (all - omitted), 1);
  return columns >= LEAST_SPARSE_COLUMNS && cells <= 2.5 * columns;
}

function cellsOf({ contrasts }: Pieces, offset: number): Layout['columns'][number] {
  let cells = [{ index: offset, sign: 1 }];
  let stride = 1;
  for (const { values } of contrasts) {
    const levels = indices(values.length).filter((level) => values[level]);
    cells = cells.flatMap(({ index, sign }) =>
      levels.map((level) => ({ index: index + level * stride, sign: sign * values[level] })),
    );
    stride *= values.length;
  }
  return cells;
}

/** With every shift 0. `extras`, such as the response, follow the design columns. `allDense` writes every column out. */
export function layoutOf(
  encoding: Encoding,
  extras: readonly (Expression | Float64Array)[],
  allDense = false,
): Layout {
  const factors = factorsOf(encoding);
  const sparseTerms = encoding.terms.map((term) => !allDense && isSparse(encoding, term));
  const dense: DenseSlot[] = [{ value: ONE, contrasts: [], shift: 0 }];
  const addDense = (slot: Omit<DenseSlot, 'shift'>): Layout['columns'][number] => [
    { index: dense.push({ ...slot, shift: 0 }) - 1, sign: 1 },
  ];
  const sparse = new Map<string, SparseSlot>();
  let basisSize =
    1 + extras.length + encoding.columns.filter(({ term }) => term >= 0 && !sparseTerms[term]).length;
  const columns = encoding.columns.map((column) => {
    if (column.term < 0) return [{ index: 0, sign: 1 }];
    const pieces = piecesOf(encoding, column, factors);
    if (!sparseTerms[column.term])
      return addDense({ value: pieces.value ?? ONE, contrasts: pieces.contrasts });
    const key = familyOf(encoding, column);
    let slot = sparse.get(key);
    if (!slot) {
      sparse.set(
        key,
        (slot = {
          value: pieces.value,
          factors: pieces.contrasts.map(({ factor }) => factor),
          offset: basisSize,
        }),
      );
      basisSize += pieces.contrasts.reduce((cells, { values }) => cells * values.length, 1);
    }
    return cellsOf(pieces, slot.offset);
  });
  for (const extra of extras)
    columns.push(
      addDense(
        extra instanceof Float64Array
          ? { value: ONE, given: extra, contrasts: [] }
          : { value: extra, contrasts: [] },
      ),
    );
  columns.push([{ index: 0, sign: 1 }]);
  return {
    factors: factors.map(({ source, levels }) => ({ source, levels })),
    dense,
    sparse: [...sparse.values()],
    basisSize,
    columns,
  };
}

/** What a pass sends to other threads. Swept columns are all given, and the absorbed factors' levels are slow to copy. */
export const tableRead = ({ sweeps }: Layout, table: Table): Table =>
  sweeps ? { ...table, columns: [], implied: [] } : table;

/** An intercept, then columns that are written out already, then the constant. */
export function givenLayout(columns: readonly Float64Array[]): Layout {
  const constant = { value: ONE, contrasts: [], shift: 0 };
  const dense = [constant, ...columns.map((given) => ({ ...constant, given }))];
  const places = [...dense.keys(), 0];
  return {
    factors: [],
    dense,
    sparse: [],
    basisSize: dense.length,
    columns: places.map((index) => [{ index, sign: 1 }]),
  };
}
