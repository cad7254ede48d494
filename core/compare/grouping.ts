import type { Entry } from './leaderboard';

/** For plain records, lists and sets of rows. */
function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (ArrayBuffer.isView(a)) {
    const [own, other] = [a, b] as Int32Array[];
    return own.length === other.length && own.every((row, i) => row === other[i]);
  }
  const others = new Map(Object.entries(b));
  return (
    Object.keys(a).length === others.size &&
    Object.entries(a).every(([key, value]) => isEqual(value, others.get(key)))
  );
}

/** The models that share each reason, in the order of their first. */
export function byReason<Model, Reason>(
  entries: readonly Entry<Model>[],
  reasonOf: (entry: Entry<Model>, k: number) => Reason | undefined,
): { reason: Reason; members: Entry<Model>[] }[] {
  const groups: { reason: Reason; members: Entry<Model>[] }[] = [];
  entries.forEach((entry, k) => {
    const reason = reasonOf(entry, k);
    if (reason === undefined) return;
    const group = groups.find((other) => isEqual(other.reason, reason));
    if (group) group.members.push(entry);
    else groups.push({ reason, members: [entry] });
  });
  return groups;
}
