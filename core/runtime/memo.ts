type KeyPart = object | string | number | boolean | null | undefined;

const serials = new WeakMap<object, number>();
let lastSerial = 0;

function keyOf(part: KeyPart): string {
  if (typeof part !== 'object' || part === null) return JSON.stringify(part) ?? '';
  if (!serials.has(part)) serials.set(part, ++lastSerial);
  return `#${serials.get(part)}`;
}

export type Memo<Value> = (key: readonly KeyPart[], compute: () => Value) => Value;

const everyMemo: Map<string, unknown>[] = [];

/**
 * Keeps the most recently used results. Objects in a key count by identity, which is sound because tables,
 * columns, row sets and fits never change. Each result costs `cost` of the `budget`; the latest always stays.
 */
export function createMemo<Value>(budget: number, cost: (value: Value) => number = () => 1): Memo<Value> {
  const kept = new Map<string, Value>();
  everyMemo.push(kept);
  return (parts, compute) => {
    const key = parts.map(keyOf).join();
    const value = kept.has(key) ? (kept.get(key) as Value) : compute();
    const isNew = !kept.delete(key);
    if (isNew) {
      let spent = cost(value);
      for (const [oldKey, old] of [...kept].reverse()) if ((spent += cost(old)) > budget) kept.delete(oldKey);
    }
    kept.set(key, value);
    return value;
  };
}

/** Lets go of every kept result, for when the data they came from is closed. */
export function forgetAll(): void {
  for (const kept of everyMemo) kept.clear();
}
