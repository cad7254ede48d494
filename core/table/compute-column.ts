import { columnRef, type Expression, literal, unwrapped } from '../formula/expression';
import { InputError } from '../notice/notice';
import { sharedCodes } from '../runtime/shared';
import { seasonsOf } from './calendar';
import { combinations, isCombination } from './combinations';
import { evaluate } from './evaluate';
import { sortLevels } from './level-order';
import { withoutUnusedLevels } from './levels';
import { withShifts } from './shifts';
import { learnedFormula } from './summaries/learn';
import { type Column, columnNamed, findColumn, numberColumn, type NumberColumn, type Table } from './table';

/** Passes each value that an expression may give, through any number of `ifelse`s, to `change`. */
function mapOutcomes(expression: Expression, change: (outcome: Expression) => Expression): Expression {
  const node = unwrapped(expression);
  if (node.type !== 'call' || node.name !== 'ifelse') return change(node);
  return {
    ...node,
    args: node.args.map((arg, k) => (k ? { ...arg, value: mapOutcomes(arg.value, change) } : arg)),
  };
}

function levelsOf(node: Expression, table: Table): readonly string[] | undefined {
  const column = node.type === 'column' ? findColumn(table, node.name) : undefined;
  return node.type === 'text' ? [node.value] : column?.kind === 'categorical' ? column.levels : undefined;
}

function codesOf(numbers: Float64Array): Int32Array {
  const codes = sharedCodes(numbers.length);
  numbers.forEach((code, row) => (codes[row] = code >= 0 ? code : -1));
  return codes;
}

/** Numbers, or categories where the outcomes are texts, as in ifelse(x > 3, "high", "low"). Summaries are those of `data`. */
export function computeColumn(whole: Table, name: string, formula: string, data = whole): Column {
  const { expression, cut } = learnedFormula(formula, data);
  const table = withShifts(whole, [expression]);
  if (expression.type === 'column' && expression.shift)
    return { ...columnNamed(table, expression.name), name, formula };
  if (isCombination(expression))
    return { kind: 'categorical', name, ...combinations(expression, table), formula };
  if (cut)
    return {
      kind: 'categorical',
      name,
      codes: codesOf(evaluate(expression, table)),
      levels: cut.labels,
      formula,
    };
  const seasons = seasonsOf(expression);
  if (seasons) {
    const codes = codesOf(evaluate(expression, table).map((number) => number - 1));
    return withoutUnusedLevels({ kind: 'categorical', name, codes, levels: seasons, formula });
  }
  const outcomes: Expression[] = [];
  mapOutcomes(expression, (outcome) => (outcomes.push(outcome), outcome));
  const texts = outcomes.flatMap((outcome) => levelsOf(outcome, table) ?? []);
  if (!outcomes.some((outcome) => levelsOf(outcome, table)))
    return { ...numberColumn(name, evaluate(expression, table)), formula };

  // The arithmetic chooses among level codes.
  const levels = sortLevels(new Set(texts.filter(Boolean)));
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const coded: NumberColumn[] = [];
  const numeric = mapOutcomes(expression, (outcome) => {
    if (outcome.type === 'text') return literal(codeOf.get(outcome.value) ?? NaN);
    const column = outcome.type === 'column' ? findColumn(table, outcome.name) : undefined;
    if (column?.kind !== 'categorical')
      throw new InputError('The outcomes of ifelse() must be all numbers or all text.', outcome.span);
    const recoded = column.levels.map((level) => codeOf.get(level));
    // No real column has a line end in its name.
    coded.push(
      numberColumn(
        `\n${coded.length}`,
        Float64Array.from(column.codes, (code) => recoded[code] ?? NaN),
      ),
    );
    return columnRef(`\n${coded.length - 1}`);
  });
  const codes = codesOf(evaluate(numeric, { ...table, columns: [...table.columns, ...coded] }));
  return withoutUnusedLevels({ kind: 'categorical', name, codes, levels, formula });
}
