import type { FieldFinder } from './fields';

/** Numbers each column's distinct fields by their bytes, so that a repeated text is decoded only once. */
export class Dictionary {
  /** Start, end and 1 if quoted, for each entry. */
  readonly spans: number[] = [];
  readonly columns: number[] = [];
  private readonly hashes: number[] = [];
  /** Entry + 1, by hash, with linear probing. */
  private slots = new Int32Array(1024);

  constructor(private readonly bytes: Uint8Array) {}

  entryOf(column: number, { start, end, isQuoted }: FieldFinder): number {
    const { bytes, spans, slots } = this;
    // FNV-1a.
    let hash = column;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 16777619);
    hash = (hash ^ (hash >>> 15)) & 0x3fffffff;
    const mask = slots.length - 1;
    for (let slot = hash & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const entry = slots[slot] - 1;
      const shift = spans[3 * entry] - start;
      if (this.columns[entry] !== column || spans[3 * entry + 1] !== end + shift) continue;
      let at = start;
      while (at < end && bytes[at] === bytes[at + shift]) at++;
      if (at === end) return entry;
    }
    spans.push(start, end, Number(isQuoted));
    this.columns.push(column);
    const count = this.hashes.push(hash);
    if (2 * count > slots.length) {
      this.slots = new Int32Array(4 * slots.length);
      for (let entry = 0; entry < count; entry++) this.place(entry);
    } else this.place(count - 1);
    return count - 1;
  }

  private place(entry: number): void {
    const mask = this.slots.length - 1;
    let slot = this.hashes[entry] & mask;
    while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
    this.slots[slot] = entry + 1;
  }
}
