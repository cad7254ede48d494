/** About the bytes under `value` that are not in `seen` yet, which then are. A list of texts or numbers counts 32 an item. */
export function unseenBytes(value: unknown, seen: WeakSet<object>): number {
  if (typeof value !== 'object' || value === null || seen.has(value)) return 0;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (Array.isArray(value) && typeof value[0] !== 'object') return 32 * value.length;
  const parts: unknown[] = value instanceof Map ? [...value.values()] : Object.values(value);
  return parts.reduce((sum: number, part) => sum + unseenBytes(part, seen), 64);
}
