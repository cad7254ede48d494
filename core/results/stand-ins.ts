import type { Gap } from '../design/usable-rows';
import { labelIn, type Plan } from '../design/plan';
import { factorsOf } from '../design/encoding';
import { treatmentOf, usesOf } from '../formula/edit/stand-ins';
import { columnsIn, unwrapped } from '../formula/expression';
import { groupColumns } from '../formula/grouping';
import { USUAL_LEAST_ROWS } from '../formula/stand-ins';
import type { Fit } from '../model/fit';
import { rowsTaking, type StandIn, standInsOf } from '../model/stand-ins';
import type { Fix, Notice } from '../notice/notice';
import { counted, listText, noticeRows } from '../notice/phrases';
import { rowSet } from '../table/rows';
import { extentOf, findColumn } from '../table/table';
import { valueText } from './wording';

const MOST_DESCRIBED = 5;

/** A clause about one row, such as "x is missing, and is taken as its mean, 3.2". */
export function standInText(fit: Fit, standIn: StandIn): string {
  const label = labelIn(fit.plan, standIn.column);
  if (standIn.kind === 'mean')
    return `${label} is missing, and is taken as its mean (${valueText(fit, standIn.column, standIn.value)})${standIn.hasIndicator ? ' plus the effect of a gap' : ''}`;
  const { kind, level, isOwnLevel } = standIn;
  const cause = kind === 'gap' ? 'is missing' : `has ${isOwnLevel ? 'a rare or' : 'an'} unseen level`;
  return `${label} ${cause}, and is taken as ${isOwnLevel ? `the level ${level}` : `its commonest level (${level})`}`;
}

function fittingText(fit: Fit, standIn: StandIn, count: number): string {
  const label = labelIn(fit.plan, standIn.column);
  const rows = counted(count, 'row');
  if (standIn.kind === 'mean') {
    const mean = `its mean (${valueText(fit, standIn.column, standIn.value)})`;
    if (!count)
      return `${label} has no gaps in the rows used, so a new row’s gap takes ${mean} and no effect of its own.`;
    return `${label} is missing in ${rows}, where it takes ${mean}${standIn.hasIndicator ? ' and an indicator of the gap' : ''}.`;
  }
  const { kind, level, factor, isOwnLevel } = standIn;
  if (!isOwnLevel)
    return `${label} has no ${kind === 'gap' ? 'gaps in the rows used, so a new row’s gap' : 'rare level in the rows used, so an unseen one'} takes its commonest level (${level}).`;
  if (kind === 'gap') return `${label} is missing in ${rows}, where it takes the level ${level}.`;
  const { least = USUAL_LEAST_ROWS, pooling } = factor.source;
  return `${label} ${level} holds the levels with fewer than ${counted(least, 'row')} (${listText(pooling?.lumped ?? [], 5)}), ${rows} in all.`;
}

/** What a fit did about its gaps and rare levels. */
export function standInNotices(fit: Fit): Notice[] {
  const standIns = standInsOf(fit);
  if (!standIns.length) return [];
  const rows = standIns.map((standIn) => rowsTaking(standIn, fit));
  const sentences = standIns
    .slice(0, MOST_DESCRIBED)
    .map((each, k) => fittingText(fit, each, rows[k].length));
  const rest = new Set(standIns.slice(MOST_DESCRIBED).map(({ column }) => labelIn(fit.plan, column)));
  if (rest.size) sentences.push(`The model also fills or lumps ${listText([...rest], 5)}.`);
  if (standIns.some((each, k) => each.kind !== 'rare' && rows[k].length))
    sentences.push('This suits prediction, but can bias the other coefficients.');
  const shown = noticeRows(rowSet(rows.flatMap((some) => noticeRows(some))));
  return [
    { code: 'stand-ins', tone: 'info', message: sentences.join(' '), ...(shown.length && { rows: shown }) },
  ];
}

/** For a chart along a number that has these values on the fitting rows. */
export function undrawnNote({ label }: { label: string }, values: Float64Array): string | undefined {
  const { missing } = extentOf(values);
  return missing
    ? `${counted(missing, 'row')} with ${label} missing ${missing > 1 ? 'are' : 'is'} not drawn.`
    : undefined;
}

/** Whether filling a column would save the rows that lack it: only the terms read it, and each can take a stand-in. */
function canFill({ formula, table, spec }: Plan, column: string): boolean {
  const others = [...columnsIn(formula.response, ...formula.offsets), ...groupColumns(formula), spec.weights];
  const uses = usesOf(formula, column);
  const isCompared =
    findColumn(table, column)?.kind === 'categorical' &&
    uses.some((use) => ['binary', 'unary'].includes(unwrapped(use).type));
  return uses.length > 0 && !others.includes(column) && !isCompared && !treatmentOf(formula, column).fills;
}

/** The offers that would let model `id` use or predict the rows of these gaps. */
export function standInFixes({ plan, encoding }: Fit, id: number, gaps: readonly Gap[]): Fix[] {
  const causes = gaps.map(({ cause }) => cause);
  const missing = causes.flatMap((cause) =>
    cause.kind === 'missing' && canFill(plan, cause.column) ? [cause.column] : [],
  );
  const unseen = factorsOf(encoding).flatMap(({ label, source: { expression } }) =>
    expression.type === 'column' &&
    usesOf(plan.formula, expression.name).length &&
    causes.some((cause) => cause.kind === 'unseen-levels' && cause.factor === label)
      ? [expression.name]
      : [],
  );
  const offer = (label: string, columns: string[], change: object): Fix[] =>
    columns.length ? [{ label, command: 'setStandIns', args: { id, columns, ...change } }] : [];
  return [
    ...offer(`Treat gaps in ${listText(missing, 2)} as information`, missing, { fills: true }),
    ...offer(`Lump rare and unseen levels of ${listText(unseen, 2)}`, unseen, { least: USUAL_LEAST_ROWS }),
  ];
}
