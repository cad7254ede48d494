import { columnsIn, type Expression, type ExpressionOf } from '../formula/expression';
import { printExpression } from '../formula/print';
import { shiftsIn, withShiftsAsColumns } from '../formula/shifts';
import { InputError } from '../notice/notice';
import { remember } from '../runtime/remember';
import { sharedFloats } from '../runtime/shared';
import { takeRows } from './edit';
import { evaluate } from './evaluate';
import { allRows, maskOf, rowsWithIds } from './rows';
import { type Column, columnNamed, findColumn, numberColumn, type Table } from './table';
import { timeStepOf } from './time-step';
import { type Clock, clockOf, inTimeOrder, isSameSeries, stepOfTime } from './timeline';

const NO_IDS = new Uint32Array();

/**
 * For each row, the row of its group that is exactly `order` steps earlier, or a row past the end. A time that is
 * repeated gives no row, and nor does a held-out row, unless to another.
 */
function earlierRows(table: Table, clock: Clock, order: number): Uint32Array {
  const { rowCount, rowIds, timeline } = table;
  const { values, kind } = clock.time;
  const newFrom = timeline?.newFrom ?? rowCount;
  const step =
    newFrom < rowCount ? timeStepOf({ kind, values: values.subarray(0, newFrom) }) : stepOfTime(clock.time);
  const ticks = values.map((time) => step.tickOf(time));
  const sorted = inTimeOrder(clock, allRows(rowCount)).filter((row) => !Number.isNaN(ticks[row]));
  const isHeld = maskOf(rowsWithIds(rowIds, timeline?.heldIds ?? NO_IDS), rowCount);
  const sources = new Uint32Array(rowCount).fill(rowCount);
  let behind = 0;
  for (const row of sorted) {
    const wanted = ticks[row] - order;
    while (!isSameSeries(clock, sorted[behind], row) || ticks[sorted[behind]] < wanted) behind++;
    const source = sorted[behind];
    if (ticks[source] !== wanted || (isHeld[source] && !isHeld[row])) continue;
    const next = sorted[behind + 1];
    const isRepeated = ticks[next] === wanted && (next < newFrom || source >= newFrom);
    if (!isRepeated) sources[row] = source;
  }
  return sources;
}

function orderOf({ name, args, span }: ExpressionOf<'call'>): number {
  const order = args.at(1)?.value ?? { type: 'number', value: 1 };
  const isPlain = args.length > 0 && args.length < 3 && args.every((arg) => !arg.name);
  if (isPlain && order.type === 'number' && Number.isInteger(order.value) && order.value > 0)
    return order.value;
  throw new InputError(
    `${name}() takes a column and, if not 1, the whole number of steps to look back, as in ${name}(sales, 12).`,
    span,
  );
}

function shifted(node: ExpressionOf<'call'>, table: Table, sources: Uint32Array): Column {
  const name = printExpression(node);
  const inner = node.args[0].value;
  const own = inner.type === 'column' ? columnNamed(table, inner.name, inner.span) : undefined;
  if (own && node.name === 'lag')
    return { ...takeRows(own, sources), name, formula: name, label: undefined, namesRows: undefined };
  const now = evaluate(inner, table);
  const values = sharedFloats(table.rowCount);
  for (let row = 0; row < values.length; row++) {
    const before = now[sources[row]] ?? NaN;
    values[row] = node.name === 'lag' ? before : now[row] - before;
  }
  return { ...numberColumn(name, values), formula: name };
}

/** `lag(x, k)` is x at k steps earlier, and `diff(x, k)` is x less that. */
function shiftColumn(node: ExpressionOf<'call'>, whole: Table): Column {
  const order = orderOf(node);
  const clock = clockOf(whole);
  if (!clock)
    throw new InputError(
      `${node.name}() needs to know the time. Right-click the column of dates or periods and choose “Use as the time”, or give --time.`,
      node.span,
    );
  const inner = withShiftsAsColumns(node.args[0].value);
  const table = withShifts(whole, [inner]);
  const inputs = columnsIn(inner).map((name) => columnNamed(table, name, inner.span));
  const key = [clock, order, table.rowIds, table.timeline?.heldIds];
  return remember(shiftColumn, [printExpression(node), ...key, ...inputs], () => {
    const sources = remember(earlierRows, key, () => earlierRows(table, clock, order));
    return shifted({ ...node, args: node.args.with(0, { value: inner }) }, table, sources);
  });
}

/** The table, in which each `lag()` and `diff()` of these expressions can be found as a column. */
export function withShifts(table: Table, expressions: readonly Expression[]): Table {
  const absent = shiftsIn(...expressions).filter((node) => !findColumn(table, printExpression(node)));
  if (!absent.length) return table;
  const columns = [...new Set(absent.map((node) => shiftColumn(node, table)))];
  return remember(withShifts, [table, ...columns], () => ({
    ...table,
    implied: [...(table.implied ?? []), ...columns],
  }));
}
