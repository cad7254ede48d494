import { InputError } from '../notice/notice';
import { listText } from '../notice/phrases';
import { sharedCodes, sharedFloats, sharedIndices } from '../runtime/shared';
import { isBlank, takeRows } from './edit';
import { sortLevels } from './level-order';
import { type Column, columnNamed, type FactorColumn, numberColumn, type Table } from './table';

/** Each row becomes one for each of `columns`, with that column's name in `names` and its cell in `values`. */
export interface Stacking {
  columns: string[];
  names: string;
  values: string;
}

/** The ids that these rows' ids become among `count` stacked columns: all of them, or only that of the one at `place`. */
export function stackedIds(ids: Uint32Array, count: number, place?: number): Uint32Array {
  const each = place === undefined ? count : 1;
  const result = sharedIndices(ids.length * each);
  for (let i = 0; i < result.length; i++)
    result[i] = ids[Math.floor(i / each)] * count + (place ?? i % count);
  return result;
}

const sourceRows = (rowCount: number, count: number): Uint32Array =>
  new Uint32Array(rowCount * count).map((_, row) => row / count);

/** Each row `count` times over. */
export function repeatedRows({ rowCount, rowIds, columns }: Table, count: number): Table {
  const sources = sourceRows(rowCount, count);
  return {
    rowCount: sources.length,
    rowIds: stackedIds(rowIds, count),
    columns: columns.map((column) => takeRows(column, sources)),
  };
}

export function namesColumn({ columns, names }: Stacking, rowCount: number): FactorColumn {
  const codes = sharedCodes(rowCount * columns.length);
  for (let row = 0; row < codes.length; row++) codes[row] = row % columns.length;
  return { kind: 'categorical', name: names, codes, levels: columns };
}

const NOUNS = { numeric: 'numbers', date: 'dates', categorical: 'categories' };

/** An empty column goes with any kind. */
function sharedKind(columns: readonly Column[]): Column['kind'] {
  const filled = columns.filter((column) => !isBlank(column));
  const kinds = [...new Set(filled.map(({ kind }) => kind))];
  if (kinds.length < 2) return kinds[0] ?? 'numeric';
  const parts = kinds.map((kind) => {
    const names = filled.filter((column) => column.kind === kind).map(({ name }) => name);
    return `${NOUNS[kind]} in ${listText(names, 3)}`;
  });
  throw new InputError(
    `One column cannot hold both ${parts.join(', and ')}. Stack columns of one kind, or change them with Column › Kind.`,
  );
}

/** An order that the user chose is kept where one column has every level. */
function sharedLevels(columns: readonly Column[]): readonly string[] {
  const lists = columns.flatMap((column) => (column.kind === 'categorical' ? [column.levels] : []));
  const all = new Set(lists.flat());
  return lists.find(({ length }) => length === all.size) ?? sortLevels(all);
}

function valuesColumn(name: string, columns: readonly Column[], rowCount: number): Column {
  const kind = sharedKind(columns);
  const count = columns.length;
  if (kind !== 'categorical') {
    const values = sharedFloats(rowCount * count);
    columns.forEach((column, place) => {
      if (column.kind !== 'categorical')
        column.values.forEach((value, row) => (values[row * count + place] = value));
    });
    const units = new Set(columns.map(({ unit }) => unit));
    return { ...numberColumn(name, values, kind), unit: units.size === 1 ? columns[0].unit : undefined };
  }
  const levels = sharedLevels(columns);
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = sharedCodes(rowCount * count).fill(-1);
  columns.forEach((column, place) => {
    if (column.kind !== 'categorical') return;
    const recoded = column.levels.map((level) => codeOf.get(level));
    column.codes.forEach((code, row) => (codes[row * count + place] = recoded[code] ?? -1));
  });
  return { kind, name, codes, levels };
}

/** The table in long form. A row's own rows stay together, and the two new columns stand where the first stacked one did. */
export function stackedTable(table: Table, stacking: Stacking): Table {
  const { rowCount } = table;
  const chosen = stacking.columns.map((name) => columnNamed(table, name));
  const values = valuesColumn(stacking.values, chosen, rowCount);
  const kept = table.columns.filter((column) => !chosen.includes(column));
  const long = repeatedRows({ ...table, columns: kept }, chosen.length);
  const at = table.columns.findIndex((column) => chosen.includes(column));
  return { ...long, columns: long.columns.toSpliced(at, 0, namesColumn(stacking, rowCount), values) };
}
