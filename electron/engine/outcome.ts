import { InputError } from '../../core/notice/notice';
import { Cancelled } from '../../core/runtime/host';
import type { Outcome, Problem } from '../api';

const FILE_ERRORS: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space, or choose another disk.',
  EDQUOT: 'Your share of the disk is full. Free some space, or choose another disk.',
  EROFS: 'That folder is read-only. Choose another.',
  EACCES: 'You do not have permission to use that file or folder.',
  EPERM: 'You do not have permission to use that file or folder.',
  ENOENT: 'That file or folder is no longer there.',
  ENOTDIR: 'That file or folder is no longer there.',
  EISDIR: 'That is a folder, not a file.',
  EBUSY: 'Another program is using that file. Close it there and try again.',
  EFBIG: 'The file would be too large for that disk.',
  ENAMETOOLONG: 'That file name is too long.',
};

/** What to tell the user about an error. Faults are also logged, as the message leaves out the stack. */
export function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return { message: error.message, span: error.span, fix: error.fix };
  const { code = '', name, message, issues } = error as NodeJS.ErrnoException & { issues?: Error[] };
  if (Object.hasOwn(FILE_ERRORS, code)) return { message: FILE_ERRORS[code] };
  if (name === 'ZodError') return { message: `That value cannot be used. ${issues?.[0].message}.` };
  console.error(error);
  if (/allocation failed/i.test(message)) return { message: 'There is not enough memory for that.' };
  return { message: `Fitbench could not do that, and your work is unchanged. The cause: ${message}` };
}

export const failureOf = (error: unknown): Outcome<never> =>
  error instanceof Cancelled ? { status: 'cancelled' } : { status: 'failed', problem: problemOf(error) };

/** Errors lose their class between threads and processes, so they travel as outcomes. */
export async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { status: 'done', value: await work() };
  } catch (error) {
    return failureOf(error);
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if (outcome.status === 'cancelled') throw new Cancelled();
  if (outcome.status === 'failed') throw new InputError(outcome.problem.message, outcome.problem.span);
  return outcome.value;
}

/** An entry of a registry, for a name that came from another process. */
export function entryNamed<Entry>(registry: Record<string, Entry>, name: string): Entry {
  if (!Object.hasOwn(registry, name)) throw new Error(`Nothing is named ${name}.`);
  return registry[name];
}
