import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import { damaged } from '../cursor';

/** Hands over a block at a time, through any number of streams. */
export function unpackBzip2(packed: Uint8Array, take: (piece: Uint8Array) => void): void {
  let at = 0;
  let held = 0;
  let heldCount = 0;
  const bits = (count: number | null): number => {
    if (count === null) return (heldCount = 0);
    if (count > 24) return (bits(count - 16) << 16) | bits(16);
    for (; heldCount < count; heldCount += 8) {
      if (at === packed.length) damaged('it ends too soon');
      held = (held << 8) | packed[at++];
    }
    heldCount -= count;
    return (held >>> heldCount) & ((1 << count) - 1);
  };
  let block = new Uint8Array(1 << 16);
  let length = 0;
  const write = (byte: number): void => {
    if (length === block.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(block);
      block = larger;
    }
    block[length++] = byte;
  };
  // The library keeps its tables on `this`.
  const decoder = { ...bzip2 };
  const work = new Int32Array(900_000);
  while (at < packed.length) {
    const size = 100_000 * decoder.header(bits);
    let checksum: number | null = 0;
    while ((checksum = decoder.decompress(bits, write, work, size, checksum)) !== null) {
      take(block.subarray(0, length));
      length = 0;
    }
  }
}
