import { InputError } from '../notice/notice';
import { call, type Expression, literal, numberIn, unwrapped } from './expression';

/** `hinge(x, knot)` is max(x − knot, 0). */
export interface Hinge {
  of: Expression;
  /** A date counts as its days since 1970-01-01. */
  knot: number;
}

const DAY = 86_400_000;

const dateText = (days: number): string => new Date(days * DAY).toISOString().slice(0, 10);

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
  if (written.type !== 'text') return numberIn(written);
  const days = Date.parse(`${written.value}T00:00Z`) / DAY;
  return Number.isFinite(days) && dateText(days) === written.value ? days : undefined;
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

/** A time of day has no text, and stays in days. */
export const dateKnot = (days: number): Expression =>
  Number.isInteger(days) ? { type: 'text', value: dateText(days) } : literal(days);

export const hingeAt = (of: Expression, knot: Expression): Expression => call('hinge', of, knot);
