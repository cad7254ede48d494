import { binary, call, type Expression, literal } from '../../formula/expression';
import { summariesIn } from '../../formula/summaries';
import { InputError } from '../../notice/notice';
import { isCombination } from '../../table/combinations';
import { type LearnedFormula, learnedFormula } from '../../table/summaries/learn';
import type { Column, Table } from '../../table/table';

const NO_LEVEL: Expression = { type: 'text', value: '' };

/** Choices that halve the intervals, so that the nesting stays shallow. */
function choices({
  of,
  breaks,
  labels,
  isRight,
  hasBothEnds,
}: NonNullable<LearnedFormula['cut']>): Expression {
  const below = (k: number, orEqual: boolean, yes: Expression, no: Expression): Expression => {
    if (!Number.isFinite(breaks[k])) return breaks[k] > 0 ? yes : no;
    return call('ifelse', binary(of, orEqual ? '<=' : '<', literal(breaks[k])), yes, no);
  };
  const among = (from: number, to: number): Expression => {
    if (to - from === 1) return { type: 'text', value: labels[from] };
    const middle = (from + to) >> 1;
    return below(middle, isRight, among(from, middle), among(middle, to));
  };
  const inside = below(labels.length, isRight || hasBothEnds, among(0, labels.length), NO_LEVEL);
  return below(0, isRight && !hasBothEnds, NO_LEVEL, inside);
}

/** A computed column as arithmetic on one row, with the data's own means and breaks as numbers. */
export function rowFormula({ name, formula = '' }: Column, data: Table): Expression {
  const { expression, cut } = learnedFormula(formula, data);
  const arithmetic = cut ? choices(cut) : expression;
  if (!summariesIn(arithmetic).length && !isCombination(arithmetic)) return arithmetic;
  const lack = isCombination(arithmetic)
    ? 'is not arithmetic'
    : 'needs the data’s other rows, and a calculator holds none';
  throw new InputError(
    `${name} is computed as ${formula}, which ${lack}. Convert ${name} to values, and the calculator will ask for it.`,
  );
}
