import {
  call,
  columnsIn,
  type Expression,
  literal,
  nodesOf,
  numberIn,
  rewrite,
  unwrapped,
} from '../expression';
import { isMadeInTime, shiftsIn } from '../shifts';
import {
  filledColumns,
  gapIndicator,
  indicatedColumn,
  isLump,
  learnsFill,
  USUAL_LEAST_ROWS,
} from '../stand-ins';
import type { Formula } from '../terms';
import { addTerms, removeTerms, withVariables } from './terms';

/** How a model treats a column's gaps and rare levels. */
export interface Treatment {
  fills: boolean;
  /** Levels with fewer rows than this are lumped. 0 for no lumping. */
  least: number;
}

const isUse = (variable: Expression, column: string): boolean =>
  columnsIn(variable).includes(column) &&
  indicatedColumn(variable) === undefined &&
  !isMadeInTime(variable) &&
  !shiftsIn(variable).length;

export const usesOf = ({ terms }: Formula, column: string): Expression[] =>
  [...new Set(terms.flat())].filter((variable) => isUse(variable, column));

export function treatmentOf(formula: Formula, column: string): Treatment {
  const uses = usesOf(formula, column);
  const lump = uses.flatMap((use) => nodesOf(use)).find(isLump);
  return {
    fills: uses.length > 0 && uses.every((use) => filledColumns(use).includes(column)),
    least: lump ? ((lump.args[1] && numberIn(lump.args[1].value)) ?? USUAL_LEAST_ROWS) : 0,
  };
}

const untreated = (variable: Expression, column: string): Expression =>
  rewrite(variable, (node) =>
    (learnsFill(node) || isLump(node)) && columnsIn(node).join() === column ? node.args[0].value : node,
  );

function isFactorCall(variable: Expression): boolean {
  const node = unwrapped(variable);
  return node.type === 'call' && node.name === 'factor' && node.args[0]?.value.type === 'column';
}

const fillsNumber = (formula: Formula, column: string): boolean =>
  usesOf(formula, column).some(
    (use) => filledColumns(use).includes(column) && !isFactorCall(untreated(use, column)),
  );

/**
 * Treats a column alike in every term. A number that is newly filled, against the formula `before`, gains its
 * indicator, and one that no longer is loses it.
 */
export function withTreatment(
  formula: Formula,
  column: string,
  { fills, least }: Treatment,
  isCategorical: boolean,
  before = formula,
): Formula {
  const treated = withVariables(formula, (variable) => {
    if (!isUse(variable, column)) return variable;
    const plain = untreated(variable, column);
    const isFactor = isFactorCall(plain) || (isCategorical && unwrapped(plain).type === 'column');
    if (isCategorical && !isFactor) return variable;
    return rewrite(plain, (node) => {
      if (node.type !== 'column' || node.name !== column) return node;
      const filled = fills ? call('fill', node) : node;
      if (!isFactor || !least) return filled;
      return call('lump', filled, ...(least === USUAL_LEAST_ROWS ? [] : [literal(least)]));
    });
  });
  if (isCategorical || fillsNumber(before, column) === fillsNumber(treated, column)) return treated;
  return fillsNumber(treated, column)
    ? addTerms(treated, [[gapIndicator(column)]])
    : removeTerms(treated, (term) => term.some((variable) => indicatedColumn(variable) === column));
}

/** After an edit in the builder, a column's new terms and forms are treated as its old ones were. */
export function keepingTreatments(
  before: Formula,
  after: Formula,
  isCategorical: (column: string) => boolean,
): Formula {
  const calls = [...new Set(before.terms.flat())].flatMap((variable) => nodesOf(variable));
  return columnsIn(...calls.filter((node) => learnsFill(node) || isLump(node))).reduce((formula, column) => {
    const treatment = treatmentOf(before, column);
    const isPartlyFilled = !treatment.fills && filledColumns(...usesOf(before, column)).includes(column);
    return isPartlyFilled
      ? formula
      : withTreatment(formula, column, treatment, isCategorical(column), before);
  }, after);
}
