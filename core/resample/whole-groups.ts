import type { Folds } from './folds';
import type { Groups } from './groups';

/** Whether no group has rows in two folds. `groups` are of the folds' rows. */
export function keepsGroupsWhole({ assignments: [assignment] }: Folds, { count, codes }: Groups): boolean {
  const homes = new Float64Array(count);
  for (let i = 0; i < codes.length; i++) homes[codes[i]] = assignment[i];
  return codes.every((group, i) => homes[group] === assignment[i]);
}
