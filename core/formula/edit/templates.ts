import { InputError } from '../../notice/notice';
import type { Expression } from '../expression';
import type { Term } from '../terms';
import { crossed, interactions } from './terms';
import { raised } from './variable';

export const TEMPLATES = ['main', 'two-way', 'factorial', 'second-order', 'second-order-by-factor'] as const;
export type Template = (typeof TEMPLATES)[number];

/** A full quadratic: the variables, their squares and their products in pairs. */
export function secondOrder(
  variables: readonly Expression[],
  canCurve: (variable: Expression) => boolean,
): Term[] {
  const linear = variables.map((variable) => raised(variable, 1));
  const squares = variables.filter(canCurve).map((variable) => [raised(variable, 2)]);
  return [...interactions(linear, 1), ...squares, ...interactions(linear, 2).slice(linear.length)];
}

/** What the data says about a variable. */
export interface VariableKinds {
  isFactor(variable: Expression): boolean;
  /** It takes three values or more. The square of a variable with two tells nothing new. */
  canCurve(variable: Expression): boolean;
}

export function templateTerms(
  template: Template,
  variables: readonly Expression[],
  { isFactor, canCurve }: VariableKinds,
): Term[] {
  if (template === 'main') return interactions(variables, 1);
  if (template === 'two-way') return interactions(variables, 2);
  if (template === 'factorial') return interactions(variables, Infinity);
  const factors = variables.filter(isFactor);
  const surface = secondOrder(
    variables.filter((variable) => !isFactor(variable)),
    canCurve,
  );
  if (!surface.length) throw new InputError('A second-order model needs a numeric variable. Select one too.');
  if (template === 'second-order') return [...surface, ...interactions(factors, 1)];
  if (!factors.length)
    throw new InputError('A second-order model by a factor needs a factor. Select one too.');
  return crossed(surface, interactions(factors, Infinity));
}
