import { bindFills } from '../design/fill';
import { isScaling, learnsScaling } from '../design/learn';
import { columnOf } from '../formula/edit/variable';
import { type Expression, nodesOf } from '../formula/expression';
import { variableLabel } from '../formula/label';
import type { Fit } from '../model/fit';
import { remember } from '../runtime/remember';
import { evaluate } from '../table/evaluate';
import { filterRows, type RowSet } from '../table/rows';
import { fewValues } from '../table/summary';
import { type Column, columnNamed, storedValues } from '../table/table';

const MOST_SETTINGS = 64;
/** A coded variable with more values than this is a measurement, not a setting with levels. */
const MOST_CODED_LEVELS = 7;

export interface UnequalSpacing {
  variable: Expression;
  levels: number[];
  /** From −1 to 1. */
  codes: number[];
}

function spacingOf(inner: Expression, { table, rows }: Fit): UnequalSpacing[] {
  const column = columnOf(inner);
  if (column === undefined || learnsScaling(inner)) return [];
  if (!fewValues(storedValues(columnNamed(table, column)), rows, MOST_CODED_LEVELS)) return [];
  const levels = [...new Set(evaluate(bindFills(inner, { table, rows }), table, rows))].sort((a, b) => a - b);
  const last = levels.length - 1;
  const codes = levels.map((level) => (2 * level - levels[0] - levels[last]) / (levels[last] - levels[0]));
  if (codes.every((code, i) => Math.abs(code - ((2 * i) / last - 1)) < 1e-9)) return [];
  return [{ variable: inner, levels, codes }];
}

/** The coded variables whose few levels are not equally spaced. */
export function unequalSpacings(fit: Fit): UnequalSpacing[] {
  return remember(unequalSpacings, [fit], () => {
    const coded = fit.plan.variables
      .flatMap((variable) => nodesOf(variable).filter(isScaling))
      .filter(({ name, args }) => name === 'coded' && args.length === 1);
    const inners = new Map(coded.map(({ args }) => [variableLabel(args[0].value), args[0].value]));
    return [...inners.values()].flatMap((inner) => spacingOf(inner, fit));
  });
}

/** The first row of each distinct setting of the columns, or null if there are too many. */
export function settingRows(columns: readonly Column[], rows: RowSet): RowSet | null {
  const values = columns.map(storedValues);
  // Equal settings have equal mixtures, so only rows with the same mixture need comparing.
  const firsts = new Map<number, number[]>();
  let count = 0;
  const kept = filterRows(rows, (row) => {
    if (count > MOST_SETTINGS) return false;
    const mixture = values.reduce((sum, each) => sum * Math.E + each[row], 0);
    const alike = firsts.get(mixture) ?? [];
    if (alike.some((first) => values.every((each) => each[first] === each[row]))) return false;
    firsts.set(mixture, [...alike, row]);
    return ++count > 0;
  });
  return count > MOST_SETTINGS ? null : kept;
}
