import { columnsIn, nodesOf } from '../expression';
import { parseFormula, partsOf, renameColumn, replaceSpan } from '../parse';
import { PI } from '../pi';
import { printExpression } from '../print';
import { printFormula } from '../print-formula';
import { expandFormula } from '../terms';
import { raised } from './variable';

/** A name that differs from just one column's, and only by case, becomes that column's. `pi` stays the number. */
export function withNamesAsSpelt(text: string, columns: readonly string[]): string {
  const known = new Set([...columns, PI]);
  const unknown = columnsIn(...partsOf(parseFormula(text))).filter((name) => !known.has(name));
  return unknown.reduce((result, name) => {
    const alike = columns.filter((column) => column.toLowerCase() === name.toLowerCase());
    return alike.length === 1 ? renameColumn(result, name, alike[0]) : result;
  }, text);
}

/** The formula as typed, but with `.` spelt out, so that columns made later do not join the model. */
export function withoutDot(text: string, columns: readonly string[]): string {
  const { right } = parseFormula(text);
  if (!right || !nodesOf(right).some(({ type }) => type === 'dot')) return text.trimEnd();
  const formula = expandFormula(text, columns);
  const powers = formula.idlePowers.map(({ variable, power }) => ` + ${printExpression(variable)}^${power}`);
  return printFormula(formula, powers.join(''));
}

/** Writes each `x^2`, which R reads as plain `x`, as `I(x^2)`. */
export function withRealPowers(text: string): string {
  return expandFormula(text).idlePowers.reduceRight(
    (result, { variable, power, span }) =>
      span ? replaceSpan(result, span, printExpression(raised(variable, power))) : result,
    text,
  );
}
