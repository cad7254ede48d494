import type { z } from 'zod';
import { constantValue } from '../design/response';
import { unwrapped } from '../formula/expression';
import { type Setting, SUBSET } from '../formula/kind';
import { printExpression } from '../formula/print';
import { InputError } from '../notice/notice';
import { listText, suggestion } from '../notice/phrases';
import type { Estimator } from './estimator';

/** A word, a truth or a number. */
export function plainValue({ value }: Setting): string | boolean | number {
  const node = unwrapped(value);
  if (node.type === 'column') return node.name;
  return node.type === 'text' || node.type === 'logical' ? node.value : constantValue(node);
}

function checkNames(kind: string, known: readonly string[], given: readonly Setting[]): void {
  given.forEach(({ name, span }, position) => {
    const others = ` It takes ${listText(known)}.`;
    if (!known.includes(name))
      throw new InputError(
        `${kind}() has no setting named ${name}.${suggestion(name, known) || others}`,
        span,
      );
    if (given.findIndex((other) => other.name === name) < position)
      throw new InputError(`${name} is set twice.`, span);
  });
}

/** A formula's settings, with the defaults of its kind. Throws an InputError that points at one that the kind does not take. */
export function readSettings<Schema extends z.ZodObject>(
  { name, settings }: Pick<Estimator, 'name'> & { settings: Schema },
  given: readonly Setting[] = [],
): z.output<Schema> {
  checkNames(name, [...Object.keys(settings.shape), SUBSET], given);
  const own = given.filter((each) => each.name !== SUBSET);
  const read = settings.safeParse(Object.fromEntries(own.map((each) => [each.name, plainValue(each)])));
  if (read.success) return read.data;
  const [{ path, message }] = read.error.issues;
  const value = given.find((each) => each.name === path[0])?.value;
  const fault = value ? `cannot be ${printExpression(value)}` : 'must be given';
  throw new InputError(`In ${name}(), ${String(path[0])} ${fault}. ${message}.`, value?.span);
}
