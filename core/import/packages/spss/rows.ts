import { Cursor, damaged } from '../cursor';
import { checkUnpacked, inflate } from '../inflate';
import { SLOT } from './dictionary';

/** Fills as much of `target` with slots as there are left, and returns the number of bytes. */
export type SlotReader = (target: Uint8Array) => number;

export const plainSlots =
  (data: Cursor): SlotReader =>
  (target) => {
    const bytes = data.take(Math.min(target.length, data.remaining));
    target.set(bytes);
    return bytes.length;
  };

const CODE = { nothing: 0, end: 252, literal: 253, spaces: 254, missing: 255 };

/** Eight codes, then the slots of those that are literal, and so on. Any other code stands for a whole slot. */
export function bytecodeSlots(data: Cursor, bias: number, systemMissing: number): SlotReader {
  const { bytes, view, isLittleEndian } = data;
  const meanings = new DataView(new ArrayBuffer(256 * SLOT));
  for (let code = 0; code < 256; code++)
    meanings.setFloat64(SLOT * code, code === CODE.missing ? systemMissing : code - bias, isLittleEndian);
  new Uint8Array(meanings.buffer, SLOT * CODE.spaces, SLOT).fill(32);
  let next = 0;
  let codesEnd = 0;
  return (target) => {
    const output = new DataView(target.buffer, target.byteOffset, target.length);
    let filled = 0;
    while (filled < target.length) {
      if (next === codesEnd) {
        if (!data.remaining) break;
        next = data.skip(Math.min(SLOT, data.remaining));
        codesEnd = data.position;
      }
      const code = bytes[next];
      if (code === CODE.end) break;
      next++;
      if (code === CODE.nothing) continue;
      const source = code === CODE.literal ? view : meanings;
      const at = code === CODE.literal ? data.skip(SLOT) : SLOT * code;
      // As integers, since a float that is NaN need not keep its bits.
      output.setInt32(filled, source.getInt32(at, true), true);
      output.setInt32(filled + 4, source.getInt32(at + 4, true), true);
      filled += SLOT;
    }
    return filled;
  };
}

/** Deflate packs no tighter than this. */
const MOST_RATIO = 1032;
const BLOCKS_AT_ONCE = 4;

/** The bytecode of a .zsav file, which is in zlib blocks that a trailer lists. */
export async function unpackBlocks(file: Cursor): Promise<Cursor> {
  const misplaced = (): never => damaged('its compressed blocks are not as it lists them');
  if (file.position !== file.int64()) misplaced();
  const trailerStart = file.int64();
  const trailerLength = file.int64();
  const packed = file.part(trailerStart - file.position);
  const trailer = file.part(trailerLength).seek(20);
  const count = trailer.fitting(trailer.int32(), 24);
  const entries = trailer.position;
  let total = 0;
  for (let block = 0; block < count; block++) total += trailer.seek(entries + 24 * block + 16).uint32();
  if (total > MOST_RATIO * packed.remaining) misplaced();
  checkUnpacked(total);

  const output = new Cursor(new Uint8Array(total), file.isLittleEndian);
  const unpack = async (block: number): Promise<void> => {
    const target = output.part(trailer.seek(entries + 24 * block + 16).uint32());
    await inflate(packed.take(trailer.uint32()), 'deflate', (piece) => {
      if (piece.length > target.remaining) misplaced();
      target.bytes.set(piece, target.skip(piece.length));
    });
    if (target.remaining) misplaced();
  };
  for (let first = 0; first < count; first += BLOCKS_AT_ONCE)
    await Promise.all(
      Array.from({ length: Math.min(BLOCKS_AT_ONCE, count - first) }, (_, i) => unpack(first + i)),
    );
  if (packed.remaining) misplaced();
  return output.seek(0);
}
