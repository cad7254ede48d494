import { factorsOf, type FactorVariable } from '../../design/encoding';
import type { Plan } from '../../design/plan';
import { type ErrorsChoice, isClustered, isNeweyWest } from '../../design/spec';
import { call, type Expression, nodesOf } from '../../formula/expression';
import { randomGroup } from '../../formula/grouping';
import { parseExpression, parseFormula, replaceSpan } from '../../formula/parse';
import { printExpression, quoteName } from '../../formula/print';
import { printFormula, printRightSide } from '../../formula/print-formula';
import { withShiftsAsColumns } from '../../formula/shifts';
import { withDayNumbers } from '../../design/subset';
import { subsetOf } from '../../formula/subset';
import { expandFormula, type Formula, termName } from '../../formula/terms';
import type { Fit } from '../../model/fit';
import { absorbedColumns } from '../../model/groups';
import { DAY_MS } from '../../table/cell-text';
import type { Data } from '../../table/data';
import type { RowSet } from '../../table/rows';
import { levelCounts } from '../../table/summary';
import type { Column, FactorColumn } from '../../table/table';

/** Users' text enters the script only as a string like this one, or as a quoted name in a formula. */
export const rString = (text: string): string =>
  `"${text
    .replace(/["\\]/g, '\\$&')
    .replace(/[\p{Cc}\p{Cf}]/gu, (sign) => `\\U{${(sign.codePointAt(0) || 32).toString(16)}}`)}"`;

export const rCall = (name: string, args: readonly string[]): string => `${name}(${args.join(', ')})`;

const rLongCall = (name: string, args: readonly string[]): string =>
  `${name}(\n${args.map((arg) => `  ${arg}`).join(',\n')}\n)`;

/** Which letters R takes in a bare name depends on its locale, and it refuses some invisible ones even in backticks. */
function rName(name: string): string {
  if (/^[ -~]*$/.test(name)) return quoteName(name);
  const escaped = name
    .replace(/[`\\]/g, '\\$&')
    .replace(/[\p{Cc}\p{Cf}]/gu, (sign) =>
      encodeURIComponent(sign.replace('\0', ' ')).replaceAll('%', '\\x'),
    );
  return `\`${escaped}\``;
}

/** Printed text with its names and strings spelt for R. `roots` are the text's own parse. */
function respelt(text: string, ...roots: (Expression | null)[]): string {
  return roots
    .flatMap((root) => (root ? nodesOf(withShiftsAsColumns(root)) : []))
    .reduceRight((result, node) => {
      if (node.type === 'column' && node.span) return replaceSpan(result, node.span, rName(node.name));
      return node.type === 'text' && node.span ? replaceSpan(result, node.span, rString(node.value)) : result;
    }, text);
}

function rExpression(expression: Expression): string {
  const text = printExpression(expression);
  return respelt(text, parseExpression(text));
}

function rFormula(text: string): string {
  const { response, right } = parseFormula(text);
  return respelt(text, response, right);
}

/** Only levels that occur in the rows are named, since the others may be sealed. */
function levelsIn(column: FactorColumn, rows: RowSet): string[] {
  const counts = levelCounts(column, rows);
  return column.levels.filter((_, code) => counts[code]);
}

/** R's reader changes line breaks, and text that a spreadsheet would run is not written as it is. */
const needsNumbering = (levels: readonly string[]): boolean =>
  levels.some((level) => /^$|^[-+=@＝＋－＠].|^[=@＝＋－＠]|[\p{Cc}\uFEFF]/su.test(level));

/** The rows as their file holds them: dates as day numbers, and awkward levels by their places in the script's list. */
export function asWritten({ table, rows }: Data): Data {
  const columns = table.columns.map((column): Column => {
    if (column.kind !== 'categorical') return { ...column, kind: 'numeric' };
    const levels = levelsIn(column, rows);
    if (!needsNumbering(levels)) return column;
    const places = new Map(levels.map((level, k) => [level, String(k + 1)]));
    return { ...column, levels: column.levels.map((level) => places.get(level) ?? '') };
  });
  return { table: { ...table, columns }, rows };
}

function levelsText(column: FactorColumn, rows: RowSet): string {
  const levels = levelsIn(column, rows);
  if (!levels.length) return 'character()';
  return rCall(needsNumbering(levels) ? 'numbered' : 'c', levels.map(rString));
}

export function readData(file: string, { table, rows }: Data): string {
  const entries = table.columns.map(
    (column) =>
      `${rString(column.name)} = ${column.kind === 'categorical' ? levelsText(column, rows) : 'NULL'}`,
  );
  return rCall('read_data', [rString(file), rLongCall('list', entries)]);
}

/** As R text, which the script turns into the name that R gives it in a model frame. */
const frameName = ({ expression }: FactorVariable): string => rString(rExpression(expression));

function referenceLevel({ source, levels, reference }: FactorVariable): string {
  const level = levels[reference];
  if (level === source.pooling?.other || level === source.pooling?.missing) return rString(level);
  if (source.kind === 'date') return String(Date.parse(level.replace(/ (.*)/, 'T$1Z')) / DAY_MS);
  return source.kind === 'numeric' ? level : rString(level);
}

/** R orders an interaction's columns by where its variables first appear. If spelling the terms out would change that, they are named first. */
function formulaText({ formula, variables }: Plan): string {
  const names = ({ terms }: Formula): string => terms.map(termName).join();
  const text = printFormula({ ...formula, kind: undefined, grouping: undefined });
  if (names(expandFormula(text)) === names(formula)) return text;
  const order = termName(variables);
  return `${printExpression(formula.response)} ~ ${order} - ${order} + ${printRightSide(formula)}`;
}

/** A call of the script's `model()`, with only the arguments that differ from their defaults. */
export function modelCall(
  name: string,
  errors: ErrorsChoice | undefined,
  { plan, encoding }: Fit,
  kind: string,
): string {
  const { base, power, inner } = encoding.scale;
  const absorbed = absorbedColumns({ plan });
  const formula = {
    ...plan.formula,
    ...(encoding.outcome && { response: call('I', encoding.response) }),
    ...(absorbed.length && { grouping: undefined }),
  };
  const [y, response] = [rExpression(base), rExpression(formula.response)];
  const references = factorsOf(encoding)
    .filter(({ reference }) => reference > 0)
    .map((factor) => `${frameName(factor)} = ${referenceLevel(factor)}`);
  const effects = factorsOf(encoding).filter(({ coding }) => coding === 'effect');
  const { weights } = plan.spec;
  const group = randomGroup(plan.formula);
  const subset = subsetOf(plan.formula.kind);
  const options = [
    y !== response && `y = quote(${y})`,
    encoding.outcome !== undefined && `event = ${rString(encoding.outcome.event)}`,
    power !== 1 && `power = ${power}`,
    inner.slope !== 1 && `slope = ${inner.slope}`,
    inner.offset !== 0 && `shift = ${inner.offset}`,
    weights !== undefined && `weights = ${rString(weights)}`,
    group !== undefined && `group = ${rString(group)}`,
    subset !== undefined && `subset = quote(${rExpression(withDayNumbers(subset, plan.table))})`,
    references.length > 0 && `reference = ${rCall('list', references)}`,
    effects.length > 0 && `effect_coded = ${rCall('c', effects.map(frameName))}`,
    errors !== undefined && `errors = ${rString(typeof errors === 'string' ? errors : errors.kind)}`,
    isNeweyWest(errors) && plan.clock !== undefined && `time = ${rString(plan.clock.time.name)}`,
    isNeweyWest(errors) && errors.lag !== undefined && `lag = ${errors.lag}`,
    isClustered(errors) && `clusters = ${rCall('c', errors.columns.map(rString))}`,
    absorbed.length > 0 && `absorbed = ${rCall('c', absorbed.map(rString))}`,
    kind !== 'least_squares' && `kind = ${kind}`,
  ].filter((option) => option !== false);
  return rCall('model', [rString(name), rFormula(formulaText({ ...plan, formula })), ...options]);
}
