import { columnsIn } from '../../formula/expression';
import { parseExpression } from '../../formula/parse';
import { summariesIn, withoutGroups } from '../../formula/summaries';
import { findColumn, type Table } from '../table';

function formulaOf(table: Table, name: string): string | undefined {
  const column = findColumn(table, name);
  return column?.formula ?? column?.formerFormula;
}

/** The names given, and those of the columns whose values go into them. A summary's groups are not among them. */
function valueSources(table: Table, names: readonly string[]): string[] {
  const found = new Set(names);
  for (const name of found) {
    const formula = formulaOf(table, name);
    for (const input of formula ? columnsIn(withoutGroups(parseExpression(formula))) : []) found.add(input);
  }
  return [...found];
}

const storedSources = (table: Table, names: readonly string[]): string[] =>
  valueSources(table, names).filter((name) => {
    const column = findColumn(table, name);
    return column && column.formula === undefined;
  });

/**
 * Whether a column holds a mean, a rank or the like of the response, directly or not, and so carries some rows'
 * responses into others. Of a response such as after − before, one part may still be centred or ranked.
 */
export function summarizesResponse(table: Table, name: string, responses: readonly string[]): boolean {
  const summaries = valueSources(table, [name]).flatMap((source) => {
    const formula = formulaOf(table, source);
    return formula ? summariesIn(parseExpression(formula)) : [];
  });
  if (!summaries.length) return false;
  const parts = storedSources(table, responses);
  return summaries.some((summary) => {
    const read = storedSources(table, columnsIn(withoutGroups(summary)));
    const count = parts.filter((part) => read.includes(part)).length;
    return count > 0 && (count === parts.length || summary.args.some((arg) => arg.name === 'by'));
  });
}
