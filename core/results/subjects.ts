import type { Subject } from '../blocks/address';
import type { DesignColumn, Encoding, FactorVariable } from '../design/encoding';
import { columnsIn } from '../formula/expression';
import { printExpression } from '../formula/print';

export const levelOf = (factor: FactorVariable, level: number): { column: string; level: string } => ({
  column: columnsIn(factor.expression)[0] ?? '',
  level: factor.levels[level],
});

export function designColumnSubject({ terms, variables }: Encoding, { term, parts }: DesignColumn): Subject {
  const own = parts.map((_, k) => variables[terms[term].variables[k]]);
  return {
    formulas: own.map(({ expression }) => printExpression(expression)),
    levels: own.flatMap((variable, k) => (variable.kind === 'factor' ? [levelOf(variable, parts[k])] : [])),
  };
}
