import { InputError } from '../../../notice/notice';
import { Cancelled, checkpoint } from '../../../runtime/host';
import { MOST_UNPACKED_BYTES } from '../../limits';
import { Cursor, damaged } from '../cursor';
import { checkUnpacked, inflate } from '../inflate';

type Unpacker = (packed: Uint8Array, take: (piece: Uint8Array) => void) => Promise<void>;

const GZIP = '\x1F\x8B';
const UNPACKERS: [signature: string, Unpacker][] = [
  [GZIP, (packed, take) => inflate(packed, 'gzip', take)],
  ['BZh', async (packed, take) => (await import('./bzip2')).unpackBzip2(packed, take)],
  ['\xFD7zXZ\0', async (packed, take) => (await import('./xz')).unpackXz(packed, take)],
];

/** gzip ends with its unpacked size, and shrinks nothing more than 1,032 times. */
function likelySize(file: Cursor): number {
  const { length } = file.bytes;
  const stated = file.isAt(GZIP) ? file.seek(length - 4).uint32() : 4 * length;
  return Math.min(stated, 1032 * length);
}

/** Memory is only taken once it is written to, so a large buffer is the largest at once and is never copied. */
const bufferFor = (size: number): Uint8Array =>
  new Uint8Array(size > MOST_UNPACKED_BYTES / 8 ? MOST_UNPACKED_BYTES : size);

/** `checkStart` sees the first bytes, and may throw before the rest is unpacked. */
export async function unpacked(
  packed: Uint8Array,
  checkStart: (bytes: Uint8Array) => void,
): Promise<Uint8Array> {
  const file = new Cursor(packed);
  const unpack = UNPACKERS.find(([signature]) => file.isAt(signature))?.[1];
  if (!unpack) return packed;
  let bytes = bufferFor(likelySize(file));
  let length = 0;
  const take = (piece: Uint8Array): void => {
    const end = length + piece.length;
    checkUnpacked(end);
    checkpoint();
    if (end > bytes.length) {
      const larger = bufferFor(4 * end);
      larger.set(bytes.subarray(0, length));
      bytes = larger;
    }
    bytes.set(piece, length);
    if (length < 1000 && end >= 1000) checkStart(bytes.subarray(0, end));
    length = end;
  };
  await unpack(packed, take).catch((error: unknown) => {
    if (error instanceof InputError || error instanceof Cancelled) throw error;
    damaged('its compressed data cannot be unpacked');
  });
  return bytes.subarray(0, length);
}
