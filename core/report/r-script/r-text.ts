import { factorsOf, type FactorVariable } from '../../design/encoding';
import type { Plan } from '../../design/plan';
import { printExpression } from '../../formula/print';
import { printFormula, printRightSide } from '../../formula/print-formula';
import { expandFormula, type Formula, termName } from '../../formula/terms';
import type { Fit } from '../../model/fit';
import type { Model } from '../../project/model';
import { DAY_MS } from '../../table/cell-text';
import type { Data } from '../../table/data';
import type { RowSet } from '../../table/rows';
import { levelCounts } from '../../table/summary';
import type { FactorColumn } from '../../table/table';

/** Users' text enters the script only as a string like this one, or as a quoted name in a formula. */
export const rString = (text: string): string =>
  `"${text
    .replace(/["\\]/g, '\\$&')
    .replace(/[\p{Cc}\p{Cf}]/gu, (sign) => `\\U{${(sign.codePointAt(0) || 32).toString(16)}}`)}"`;

export const rCall = (name: string, args: readonly string[]): string => `${name}(${args.join(', ')})`;

const rLongCall = (name: string, args: readonly string[]): string =>
  `${name}(\n${args.map((arg) => `  ${arg}`).join(',\n')}\n)`;

/** Only levels that occur in the rows are named, since the others may be sealed. */
function levelsText(column: FactorColumn, rows: RowSet): string {
  const counts = levelCounts(column, rows);
  const levels = column.levels.filter((_, code) => counts[code]);
  return levels.length ? rCall('c', levels.map(rString)) : 'character()';
}

export function readData(file: string, { table, rows }: Data): string {
  const entries = table.columns.map(
    (column) =>
      `${rString(column.name)} = ${column.kind === 'categorical' ? levelsText(column, rows) : 'NULL'}`,
  );
  return rCall('read_data', [rString(file), rLongCall('list', entries)]);
}

/** As R names it in a model frame. */
const frameName = ({ expression, name }: FactorVariable): string =>
  rString(expression.type === 'column' ? expression.name : name);

function referenceLevel({ source, levels, reference }: FactorVariable): string {
  const level = levels[reference];
  if (source.kind === 'date') return String(Date.parse(level.replace(/ (.*)/, 'T$1Z')) / DAY_MS);
  return source.kind === 'numeric' ? level : rString(level);
}

/** R orders an interaction's columns by where its variables first appear. If spelling the terms out would change that, they are named first. */
function formulaText({ formula, variables }: Plan): string {
  const names = ({ terms }: Formula): string => terms.map(termName).join();
  const text = printFormula(formula);
  if (names(expandFormula(text)) === names(formula)) return text;
  const order = termName(variables);
  return `${printExpression(formula.response)} ~ ${order} - ${order} + ${printRightSide(formula)}`;
}

/** A call of the script's `model()`, with only the arguments that differ from their defaults. */
export function modelCall(name: string, model: Model, { plan, encoding }: Fit): string {
  const { base, power, inner } = encoding.scale;
  const [y, response] = [printExpression(base), printExpression(plan.formula.response)];
  const references = factorsOf(encoding)
    .filter(({ reference }) => reference > 0)
    .map((factor) => `${frameName(factor)} = ${referenceLevel(factor)}`);
  const effects = factorsOf(encoding).filter(({ coding }) => coding === 'effect');
  const { weights } = plan.spec;
  const options = [
    y !== response && `y = quote(${y})`,
    power !== 1 && `power = ${power}`,
    inner.slope !== 1 && `slope = ${inner.slope}`,
    inner.offset !== 0 && `shift = ${inner.offset}`,
    weights !== undefined && `weights = ${rString(weights)}`,
    references.length > 0 && `reference = ${rCall('list', references)}`,
    effects.length > 0 && `effect_coded = ${rCall('c', effects.map(frameName))}`,
    model.standardErrors !== undefined && `errors = ${rString(model.standardErrors)}`,
  ].filter((option) => option !== false);
  return rCall('model', [rString(name), formulaText(plan), ...options]);
}
