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

/** A knot as a formula has it: a number, or a date such as "2024-03-31". */
export function knotIn(written: Expression): number | undefined {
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

export const hingeAt = (of: Expression, knot: number, isDate = false): Expression =>
  call(
    'hinge',
    of,
    isDate && Number.isInteger(knot) ? { type: 'text', value: dateText(knot) } : literal(knot),
  );
