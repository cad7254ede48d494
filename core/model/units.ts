import { type Expression, unwrapped } from '../formula/expression';
import { findColumn } from '../table/table';
import type { Fit } from './fit';

/** Only a plain numeric column has its unit: a logarithm, a power or a rescaling of it has not. */
export function unitOf({ plan }: Fit, expression: Expression): string | undefined {
  const node = unwrapped(expression);
  if (node.type !== 'column') return undefined;
  const column = findColumn(plan.table, node.name) ?? findColumn(plan.lineage, node.name);
  return column?.kind === 'numeric' ? column.unit : undefined;
}

/** Of y on its own scale. A probability has none. */
export const responseUnit = (fit: Fit): string | undefined =>
  fit.encoding.outcome ? undefined : unitOf(fit, fit.encoding.scale.base);

/** Of z, the fitted values and the residuals. */
export const modelledUnit = (fit: Fit): string | undefined =>
  fit.link.isLinear && !fit.encoding.outcome ? unitOf(fit, fit.plan.formula.response) : undefined;
