import { binary, call, columnRef, type Expression, literal, unwrapped } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { InputError } from '../notice/notice';
import { countText, firstRowsText, listText } from '../notice/phrases';
import { indices } from '../numeric/sums';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { columnNamed, extentOf, type Table } from '../table/table';
import { factorSource, type FactorSource, levelCodes, levelsIn } from './factor';
import { factorChoice, labelIn, type Plan } from './plan';
import { isUntransformed, unchangedScale, type ResponseScale } from './response';

/** The two levels of a yes/no response. The event counts as 1, and the other as 0. */
export interface Outcome {
  event: string;
  other: string;
}

/** "passed = Yes". A comparison needs no "= TRUE": it is "y > 5", or "not (y > 5)". */
export function eventText({ event }: Outcome, { base, label }: ResponseScale): string {
  if (base.type !== 'binary' || !['TRUE', 'FALSE'].includes(event)) return `${label} = ${event}`;
  return event === 'TRUE' ? label : `not (${label})`;
}

/** P(passed = Yes), to be shown and never evaluated. */
export const probabilityOf = (outcome: Outcome, scale: ResponseScale): Expression =>
  call('P', columnRef(eventText(outcome, scale)));

export const constantResponse = ({ formula: { response } }: Plan): InputError =>
  new InputError(
    `The response ${variableLabel(response)} is constant: it has the same value on every row used, so there is nothing to explain.`,
    response.span,
  );

function isZeroOrOne(expression: Expression, table: Table): boolean {
  const column = expression.type === 'column' ? columnNamed(table, expression.name) : undefined;
  if (column?.kind !== 'numeric' || column.extent.min !== 0 || column.extent.max !== 1) return false;
  return remember(isZeroOrOne, [column], () => {
    const { values } = column;
    for (let i = 0; i < values.length; i++) if (values[i] > 0 && values[i] < 1) return false;
    return true;
  });
}

const MOST_STRAY_ROWS = 5;

/** Where a few rows lie outside the two commonest levels, as typos do. */
function strayText(source: FactorSource, levels: readonly string[], data: Data): string {
  if (levels.length > 2 + MOST_STRAY_ROWS) return '';
  const codes = levelCodes({ source, levels }, data);
  const counts = levels.map((_, level) => codes.reduce((count, code) => count + Number(code === level), 0));
  const [first, second, third] = indices(levels.length).sort((a, b) => counts[b] - counts[a]);
  const strays = data.rows.filter((_, i) => codes[i] >= 0 && codes[i] !== first && codes[i] !== second);
  if (strays.length > MOST_STRAY_ROWS || counts[second] === counts[third]) return '';
  return ` It is ${levels[first]} or ${levels[second]} except in ${firstRowsText(strays)}.`;
}

/** The levels of a response that holds categories. Throws InputError unless the rows have exactly two. */
export function twoLevels(plan: Plan, source: FactorSource, data: Data): string[] {
  const levels = levelsIn(source, data);
  if (levels.length < 2) throw constantResponse(plan);
  if (levels.length === 2) return levels;
  const { response } = plan.formula;
  throw new InputError(
    `The response ${variableLabel(response)} holds categories, and has ${countText(levels.length)} of them (${listText(levels, 4)}).${strayText(source, levels, data)} Choose a numeric column or one with two levels, or merge its levels into two.`,
    response.span,
  );
}

/** 1 for the event and 0 for the other. Any third value, as new data may have, is neither. */
function codingOf(
  { kind, expression }: FactorSource,
  levels: string[],
  event: string,
  data: Data,
): Expression {
  if (kind === 'logical' || (kind === 'numeric' && levels.join() === '0,1'))
    return event === levels[1] ? expression : binary(literal(1), '-', expression);
  const extent = kind === 'categorical' ? undefined : extentOf(evaluate(expression, data.table, data.rows));
  const values: Expression[] = extent
    ? [literal(extent.min), literal(extent.max)]
    : levels.map((value) => ({ type: 'text', value }));
  return levels.reduce(
    (rest, level, k) =>
      call('ifelse', binary(expression, '==', values[k]), literal(Number(level === event)), rest),
    literal(NaN),
  );
}

/** Undefined for a response that is a number like any other. The event is 1, TRUE or the second level, unless that is the reference. */
export function learnOutcome(
  plan: Plan,
  data: Data,
): { outcome: Outcome; response: Expression; scale: ResponseScale } | undefined {
  const expression = unwrapped(plan.formula.response);
  const found = factorSource(expression, data.table);
  if (!found && !(isUntransformed(plan.scale) && isZeroOrOne(expression, data.table))) return undefined;
  const source = found ?? { kind: 'numeric', expression };
  const levels = found ? twoLevels(plan, found, data) : ['0', '1'];
  const usual = /^(true,false|1,0)$/i.test(levels.join()) ? levels.toReversed() : levels;
  const [other, event] = factorChoice(plan, expression)?.reference === usual[1] ? usual.toReversed() : usual;
  const response = codingOf(source, levels, event, data);
  return {
    outcome: { event, other },
    response,
    scale: { ...unchangedScale(response), label: labelIn(plan, source.expression) },
  };
}
