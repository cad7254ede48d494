import {
  columnsIn,
  type Expression,
  type ExpressionOf,
  literal,
  rewrite,
  unwrapped,
} from '../../formula/expression';
import { parseExpression } from '../../formula/parse';
import { PI, withPi } from '../../formula/pi';
import { printExpression } from '../../formula/print';
import { withShiftsAsColumns } from '../../formula/shifts';
import { isSummary, summariesIn, withOpenEnds } from '../../formula/summaries';
import { InputError } from '../../notice/notice';
import { mean, standardDeviation, sum } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import { crossed } from '../combinations';
import { evaluate } from '../evaluate';
import { allRows, type RowSet, rowsWithIds, subtractRows } from '../rows';
import { withShifts } from '../shifts';
import { columnNamed, createTable, extentOf, findColumn, type Table } from '../table';
import { countBelow, intervalAt, type Intervals, intervalsOf } from './cut';

type Call = ExpressionOf<'call'>;

const STATISTIC: Record<string, (values: Float64Array) => number> = {
  mean,
  sd: standardDeviation,
  min: (values) => extentOf(values).min,
  max: (values) => extentOf(values).max,
  sum,
};

/** Ties share their mean rank, and a value that is not among these falls half way between its neighbours. */
function rankAmong(sorted: Float64Array, value: number): number {
  if (Number.isNaN(value)) return NaN;
  const below = countBelow(sorted, value, false);
  const isAlone = sorted[below] === value && sorted[below + 1] !== value;
  return isAlone ? below + 1 : (below + countBelow(sorted, value, true) + 1) / 2;
}

/** Excluded and filtered rows count, since a filter may itself read the result. Held-out rows never do. */
const learningRows = ({ rowCount, rowIds, heldIds }: Table): RowSet =>
  heldIds ? subtractRows(allRows(rowCount), rowsWithIds(rowIds, heldIds)) : allRows(rowCount);

function groupsAsked({ name, args, span }: Call): Expression[] {
  const options = args
    .slice(1)
    .filter((arg) => !(arg.name === 'na.rm' && arg.value.type === 'logical' && arg.value.value));
  if (options.every((arg) => arg.name === 'by')) return options.flatMap(({ value }) => crossed(value));
  const rowWise = name === 'min' || name === 'max' ? ` To compare within a row, use p${name}(a, b).` : '';
  throw new InputError(
    `${name}() takes one column and any groups, as in ${name}(x, by = g).${rowWise}`,
    span,
  );
}

interface Group {
  values: number[];
  /** Its parts, by the next key. */
  parts?: Map<number, Group>;
}

/** A lookup of what `summarize` makes of each group's values, by the groups' keys. */
function byGroup<Summary>(
  values: Float64Array,
  keys: ArrayLike<number>[],
  summarize: (values: Float64Array) => Summary,
): (own: readonly number[]) => Summary | undefined {
  const all: Group = { values: [] };
  const filled: Group[] = [];
  values.forEach((value, i) => {
    if (Number.isNaN(value) || keys.some((key) => Number.isNaN(key[i]))) return;
    let group = all;
    for (const key of keys) {
      group.parts ??= new Map();
      const part = group.parts.get(key[i]) ?? { values: [] };
      group.parts.set(key[i], part);
      group = part;
    }
    if (!group.values.length) filled.push(group);
    group.values.push(value);
  });
  const summaries = new Map<Group | undefined, Summary>(
    filled.map((group) => [group, summarize(Float64Array.from(group.values.splice(0)))]),
  );
  const depth = keys.length;
  return (own) => {
    let group: Group | undefined = all;
    for (let k = 0; k < depth; k++) group = group?.parts?.get(own[k]);
    return summaries.get(group);
  };
}

function summarized({ name, args, span }: Call): Expression {
  if (!args[0] || (args[0].name ?? 'x') !== 'x')
    throw new InputError(
      `${name}() needs a column first, as in ${name}(x${name === 'cut' ? ', 4' : ''}).`,
      span,
    );
  return args[0].value;
}

function learnSummary(node: Call, data: Table): Expression {
  if (node.name === 'cut')
    throw new InputError('cut() gives categories, so it must be the whole formula of its column.', node.span);
  const of = summarized(node);
  const groups = groupsAsked(node);
  const rows = learningRows(data);
  const factors = groups.map((group) => {
    const column = group.type === 'column' ? columnNamed(data, group.name, group.span) : undefined;
    return column?.kind === 'categorical' ? column : undefined;
  });
  const keys = factors.map((factor, k) =>
    factor
      ? new Float64Array(rows).map((row) => (factor.codes[row] < 0 ? NaN : factor.codes[row]))
      : evaluate(groups[k], data, rows),
  );
  const values = evaluate(of, data, rows);
  const levels = factors.map((factor) => factor?.levels);
  if (node.name === 'rank') {
    const sorted = byGroup(values, keys, (own) => own.sort());
    const valueAt = (own: readonly number[]): number => {
      const others = sorted(own);
      return others ? rankAmong(others, own[groups.length]) : NaN;
    };
    return { ...node, learned: { inputs: [...groups, of], levels, valueAt } };
  }
  const figure = byGroup(values, keys, STATISTIC[node.name]);
  if (!groups.length) return literal(figure([]) ?? NaN);
  // The column that was summarized is no longer read, and stays only as a name.
  const args = node.args.with(0, { value: { type: 'text', value: printExpression(of) } });
  return { ...node, args, learned: { inputs: groups, levels, valueAt: (own) => figure(own) ?? NaN } };
}

/** A computed column's formula, ready for any rows. */
export interface LearnedFormula {
  expression: Expression;
  /** For `cut()`. The expression then gives the place of the interval that holds `of`. */
  cut?: Intervals & { of: Expression };
}

function learn(written: Expression, data: Table): LearnedFormula {
  const learned = (part: Expression): Expression =>
    rewrite(part, (node) => (isSummary(node) ? learnSummary(node, data) : node));
  if (written.type !== 'call' || written.name !== 'cut') return { expression: learned(written) };
  const node = { ...written, args: written.args.map((arg) => ({ ...arg, value: learned(arg.value) })) };
  const of = summarized(node);
  const intervals = intervalsOf(node, evaluate(of, data, learningRows(data)), (end) =>
    columnsIn(end).length ? NaN : evaluate(end, createTable([], 1))[0],
  );
  const valueAt = ([value]: readonly number[]): number => intervalAt(intervals, value);
  return {
    expression: { ...node, learned: { inputs: [of], levels: [], valueAt } },
    cut: { ...intervals, of },
  };
}

/** The formula with the means, ranks and breaks of `data` in it, whatever rows it is then worked out on. */
export function learnedFormula(formula: string, data: Table): LearnedFormula {
  const parsed = withPi(withOpenEnds(parseExpression(formula)), findColumn(data, PI) !== undefined);
  const expression = unwrapped(withShiftsAsColumns(parsed));
  if (!summariesIn(expression).length) return { expression };
  const table = withShifts(data, [expression]);
  const inputs = columnsIn(expression).map((name) => columnNamed(table, name));
  return remember(learnedFormula, [formula, data.rowIds, data.heldIds, ...inputs], () =>
    learn(expression, table),
  );
}
