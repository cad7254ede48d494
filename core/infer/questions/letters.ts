import { indices } from '../../numeric/sums';
import type { Pair } from '../means';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const MOST_GROUPS_ON_THE_WAY = 200;

/**
 * Letters such that two levels share one exactly when they do not differ, with A for the highest mean. By Piepho's
 * insert and absorb. Undefined if some pair has no test, or the alphabet is too short.
 */
export function groupingLetters(
  means: readonly number[],
  pairs: readonly Pair[],
  confidence: number,
): string[] | undefined {
  const count = means.length;
  if (pairs.filter(({ p }) => p >= 0).length < (count * (count - 1)) / 2) return undefined;
  const order = indices(count).sort((a, b) => means[b] - means[a] || 0);
  let groups = [order];
  for (const { first, second } of pairs.filter(({ p }) => p < 1 - confidence)) {
    const holdsBoth = (group: number[]): boolean => group.includes(first) && group.includes(second);
    const whole = groups.filter((group) => !holdsBoth(group));
    const halves = groups
      .filter(holdsBoth)
      .flatMap((group) => [first, second].map((out) => group.filter((level) => level !== out)));
    const isNew = (half: number[]): boolean =>
      !whole.some((group) => half.every((level) => group.includes(level)));
    groups = [...whole, ...halves.filter(isNew)];
    if (groups.length > MOST_GROUPS_ON_THE_WAY) return undefined;
  }
  if (groups.length > ALPHABET.length) return undefined;
  const lacks = (group: number[]): string => order.map((level) => Number(!group.includes(level))).join('');
  groups.sort((a, b) => (lacks(a) < lacks(b) ? -1 : 1));
  return means.map((_, level) =>
    groups.map((group, k) => (group.includes(level) ? ALPHABET[k] : '')).join(''),
  );
}
