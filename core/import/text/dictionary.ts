import type { FieldFinder } from './fields';
import { hashOf, HashSlots } from '../hash-slots';

/** Numbers each column's distinct fields by their bytes, so that a repeated text is decoded only once. */
export class Dictionary {
  /** Start, end and 1 if quoted, for each entry. */
  spans = new Int32Array(3 * 1024);
  columns = new Int32Array(1024);
  readonly slots = new HashSlots();

  constructor(private readonly bytes: Uint8Array) {}

  entryOf(column: number, { start, end, isQuoted }: FieldFinder): number {
    const { bytes, spans, columns, slots } = this;
    const hash = hashOf(column, bytes, start, end);
    for (let entry = slots.find(hash); entry >= 0; entry = slots.findNext(hash)) {
      const shift = spans[3 * entry] - start;
      if (columns[entry] !== column || spans[3 * entry + 1] !== end + shift) continue;
      let at = start;
      while (at < end && bytes[at] === bytes[at + shift]) at++;
      if (at === end) return entry;
    }
    const entry = slots.add(hash);
    spans[3 * entry] = start;
    spans[3 * entry + 1] = end;
    spans[3 * entry + 2] = Number(isQuoted);
    columns[entry] = column;
    if (slots.count === columns.length) {
      (this.spans = new Int32Array(4 * spans.length)).set(spans);
      (this.columns = new Int32Array(4 * columns.length)).set(columns);
    }
    return entry;
  }
}
