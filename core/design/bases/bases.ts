import type { Expression } from '../../formula/expression';
import type { Basis } from './basis';
import { readPolynomial } from './polynomial';
import { readSpline } from './spline';

/** The basis that a variable calls for, if any. Throws an InputError if it is miswritten. */
export const readBasis = (variable: Expression): Basis | undefined =>
  readPolynomial(variable) ?? readSpline(variable);

/** Whether other rows would give other knots, and so another model: leaving rows out then needs a real refit. */
export const hasSpline = ({ variables }: { variables: readonly Expression[] }): boolean =>
  variables.some((variable) => readBasis(variable)?.learns === 'curves');
