import { type Expression, type ExpressionOf, numberIn, unwrapped } from '../formula/expression';
import { isLump, learnsFill, USUAL_LEAST_ROWS } from '../formula/stand-ins';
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
  /** Asked for by `fill()`, and by `lump()` with the fewest rows that a level of its own needs. */
  fills?: boolean;
  least?: number;
  pooling?: Pooling;
}

/** What `fill()` and `lump()` have learned from the fitting rows. */
interface Pooling {
  /** The levels that they added, if any, and the real ones that `other` holds. */
  missing?: string;
  other?: string;
  lumped: readonly string[];
  /** The levels that stand in for a gap, and for a level that is not among the factor's. */
  forGaps?: string;
  forOthers?: string;
}

const columnOf = (node: Expression, table: Table): Column | undefined =>
  node.type === 'column' ? columnNamed(table, node.name, node.span) : undefined;

function leastRows({ args: [, given, ...more], span }: ExpressionOf<'call'>): number {
  const least = given ? numberIn(given.value) : USUAL_LEAST_ROWS;
  if (least !== undefined && Number.isInteger(least) && least > 0 && !more.length && !given?.name)
    return least;
  throw new InputError('Write lump(g), or lump(g, 10) to lump the levels with fewer than 10 rows.', span);
}

/** The levels of anything, as `factor()` takes them. */
function asLevels(variable: Expression, table: Table): FactorSource {
  const expression = unwrapped(variable);
  if (learnsFill(expression)) return { ...asLevels(expression.args[0].value, table), fills: true };
  return (
    factorSource(expression, table) ?? { kind: columnOf(expression, table)?.kind ?? 'numeric', expression }
  );
}

/** Undefined for a variable that enters as a number. As in R, a comparison is a factor. */
export function factorSource(variable: Expression, table: Table): FactorSource | undefined {
  const node = unwrapped(variable);
  if (node.type === 'call' && node.name === 'factor') {
    if (node.args.length !== 1) throw new InputError('factor() takes 1 argument.', node.span);
    return asLevels(node.args[0].value, table);
  }
  if (isLump(node)) return { ...asLevels(node.args[0].value, table), least: leastRows(node) };
  if (learnsFill(node) && factorSource(node.args[0].value, table)) return asLevels(node, table);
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
  const all = evaluate(source.expression, table, rows);
  // Most such factors have two values, which are then looked up only once.
  let last = NaN;
  let other = NaN;
  for (let i = 0; i < all.length && values.size <= 2 * MOST_MODEL_COLUMNS; i++) {
    const value = all[i];
    if (value === last || value === other || value !== value) continue;
    values.add(value);
    other = last;
    last = value;
  }
  return [...new Set([...values].sort((a, b) => a - b).map((value) => levelText(source, value)))];
}

/** Writes each row's position in `levels`, or −1 where its level is missing or not among them and nothing stands in. */
type LevelReader = (rows: RowSet, out: Int32Array) => void;

/** Levels are matched by their text, so another table may order them differently or hold them as numbers. */
export function levelReader(source: FactorSource, levels: readonly string[], table: Table): LevelReader {
  const positions = new Map(levels.map((level, position) => [level, position]));
  const [forGaps, forOthers] = [source.pooling?.forGaps, source.pooling?.forOthers].map((level) =>
    level === undefined ? -1 : levels.indexOf(level),
  );
  const column = columnOf(source.expression, table);
  if (column?.kind === 'categorical') {
    const { codes } = column;
    const byCode = Int32Array.from([
      forGaps,
      ...column.levels.map((level) => positions.get(level) ?? forOthers),
    ]);
    return (rows, out) => {
      for (let i = 0; i < rows.length; i++) out[i] = byCode[codes[rows[i]] + 1];
    };
  }
  const evaluator = compile(source.expression, table);
  const room = scratch();
  const byValue = new Map<number, number>([[NaN, forGaps]]);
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
            positions.get(levelText({ ...source, kind: column?.kind ?? source.kind }, value)) ?? forOthers),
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
