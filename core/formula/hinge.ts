import { InputError } from '../notice/notice';
import { daysIn } from './date-literal';
import { call, type Expression, numberIn, unwrapped } from './expression';

/** `hinge(x, knot)` is max(x − knot, 0). */
export interface Hinge {
  of: Expression;
  /** A date counts as its days since 1970-01-01. */
  knot: number;
}

/** The most that the builder gives one line. */
export const MOST_KNOTS = 20;

const TRANSFORMS = new Map([
  ['log', Math.log],
  ['log10', Math.log10],
  ['sqrt', Math.sqrt],
]);

/** A knot as a formula has it: a number, a transformed one such as log(20), or a date such as "2024-03-31". */
export function knotIn(written: Expression): number | undefined {
  if (written.type === 'call') {
    const inner = written.args.length === 1 ? numberIn(written.args[0].value) : undefined;
    const knot = TRANSFORMS.get(written.name)?.(inner ?? NaN);
    return Number.isFinite(knot) ? knot : undefined;
  }
  return written.type === 'text' ? daysIn(written.value) : numberIn(written);
}

/** Undefined for anything but a well-formed hinge. */
export function readHinge(variable: Expression): Hinge | undefined {
  const node = unwrapped(variable);
  if (node.type !== 'call' || node.name !== 'hinge' || node.args.length !== 2) return undefined;
  const [of, written] = node.args;
  const knot = knotIn(written.value);
  const isMisnamed = (of.name ?? 'x') !== 'x' || (written.name ?? 'knot') !== 'knot';
  return knot === undefined || isMisnamed ? undefined : { of: of.value, knot };
}

export function checkedHinge(node: Expression): Hinge {
  const hinge = readHinge(node);
  if (hinge) return hinge;
  throw new InputError(
    'Write hinge(x, 20), with one number for the knot at which the line bends, or hinge(date, "2024-03-31").',
    node.span,
  );
}

export const hingeAt = (of: Expression, knot: Expression): Expression => call('hinge', of, knot);
