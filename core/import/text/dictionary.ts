import type { FieldFinder } from './fields';
import { HashChains, hashOf } from './hash-chains';

/** Numbers each column's distinct fields by their bytes, so that a repeated text is decoded only once. */
export class Dictionary {
  /** Start, end and 1 if quoted, for each entry. */
  readonly spans: number[] = [];
  readonly columns: number[] = [];
  readonly chains = new HashChains();

  constructor(private readonly bytes: Uint8Array) {}

  entryOf(column: number, { start, end, isQuoted }: FieldFinder): number {
    const { bytes, spans, chains } = this;
    const hash = hashOf(column, bytes, start, end);
    for (let entry = chains.find(hash); entry >= 0; entry = chains.find(hash, entry)) {
      const shift = spans[3 * entry] - start;
      if (this.columns[entry] !== column || spans[3 * entry + 1] !== end + shift) continue;
      let at = start;
      while (at < end && bytes[at] === bytes[at + shift]) at++;
      if (at === end) return entry;
    }
    spans.push(start, end, Number(isQuoted));
    this.columns.push(column);
    return chains.add(hash);
  }
}
