import { type Expression, unwrapped } from '../formula/expression';
import { MOST_MODEL_COLUMNS } from '../formula/terms';
import { InputError } from '../notice/notice';
import { LOGIC } from '../table/arithmetic';
import { seasonsOf } from '../table/calendar';
import { dateText } from '../table/cell-text';
import type { Data } from '../table/data';
import { compile, evaluate, forEachBlock, scratch } from '../table/evaluate';
import type { RowSet } from '../table/rows';
import { type Column, columnNamed, type Table } from '../table/table';

/** Where a factor's levels come from: a categorical column, or the values of some arithmetic. */
export interface FactorSource {
  kind: Column['kind'] | 'logical' | 'season';
  expression: Expression;
}

const columnOf = (node: Expression, table: Table): Column | undefined =>
  node.type === 'column' ? columnNamed(table, node.name, node.span) : undefined;

/** Undefined for a variable that enters as a number. As in R, a comparison is a factor. */
export function factorSource(variable: Expression, table: Table): FactorSource | undefined {
  const node = unwrapped(variable);
  if (node.type === 'call' && node.name === 'factor') {
    if (node.args.length !== 1) throw new InputError('factor() takes 1 argument.', node.span);
    const expression = unwrapped(node.args[0].value);
    return (
      factorSource(expression, table) ?? { kind: columnOf(expression, table)?.kind ?? 'numeric', expression }
    );
  }
  if (columnOf(node, table)?.kind === 'categorical') return { kind: 'categorical', expression: node };
  if (seasonsOf(node)) return { kind: 'season', expression: node };
  const isLogical =
    (node.type === 'binary' && node.operator in LOGIC) ||
    (node.type === 'unary' && node.operator === '!') ||
    (node.type === 'call' && node.name === 'is.na');
  return isLogical ? { kind: 'logical', expression: node } : undefined;
}

/** Like R, it takes numbers that agree to 15 digits for one level. */
function levelText({ kind, expression }: FactorSource, value: number): string {
  if (kind === 'season') return seasonsOf(expression)?.[value - 1] ?? '';
  if (kind === 'logical') return value ? 'TRUE' : 'FALSE';
  if (kind === 'date') return dateText(value);
  return String(Number(value.toPrecision(15)));
}

/** The levels that occur in the rows, in order. Counting numbers stops once there are too many for any model. */
export function levelsIn(source: FactorSource, { table, rows }: Data): string[] {
  const column = columnOf(source.expression, table);
  if (column?.kind === 'categorical') {
    const occurs = new Uint8Array(column.levels.length + 1);
    for (let i = 0, found = 0; i < rows.length && found < occurs.length - 1; i++) {
      const slot = column.codes[rows[i]] + 1;
      if (slot && !occurs[slot]) found += occurs[slot] = 1;
    }
    return column.levels.filter((_, code) => occurs[code + 1]);
  }
  const values = new Set<number>();
  for (const value of evaluate(source.expression, table, rows))
    if (value === value && values.add(value).size > 2 * MOST_MODEL_COLUMNS) break;
  return [...new Set([...values].sort((a, b) => a - b).map((value) => levelText(source, value)))];
}

/** Writes each row's position in `levels`, or −1 where its level is missing or not among them. */
type LevelReader = (rows: RowSet, out: Int32Array) => void;

/** Levels are matched by their text, so another table may order them differently or hold them as numbers. */
export function levelReader(source: FactorSource, levels: readonly string[], table: Table): LevelReader {
  const positions = new Map(levels.map((level, position) => [level, position]));
  const column = columnOf(source.expression, table);
  if (column?.kind === 'categorical') {
    const { codes } = column;
    const byCode = Int32Array.from([-1, ...column.levels.map((level) => positions.get(level) ?? -1)]);
    return (rows, out) => {
      for (let i = 0; i < rows.length; i++) out[i] = byCode[codes[rows[i]] + 1];
    };
  }
  const evaluator = compile(source.expression, table);
  const room = scratch();
  const byValue = new Map<number, number>([[NaN, -1]]);
  return (rows, out) => {
    const values = room(rows);
    evaluator(rows, values);
    for (let i = 0; i < rows.length; i++) {
      const value = values.hi[i];
      let position = byValue.get(value);
      if (position === undefined)
        byValue.set(
          value,
          (position =
            positions.get(levelText({ ...source, kind: column?.kind ?? source.kind }, value)) ?? -1),
        );
      out[i] = position;
    }
  };
}

/** Each row's position in the factor's levels, or −1. */
export function levelCodes(
  factor: { source: FactorSource; levels: readonly string[] },
  { table, rows }: Data,
): Int32Array {
  const read = levelReader(factor.source, factor.levels, table);
  const codes = new Int32Array(rows.length);
  forEachBlock(rows, (block, from) => read(block, codes.subarray(from)));
  return codes;
}
