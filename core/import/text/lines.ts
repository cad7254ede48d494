import { defineTask } from '../../runtime/host';
import { readShared, type SharedSource } from '../source';
import { CR, LF } from './fields';

/** Each thread reads into the same memory again and again, which keeps it in the processor's cache. */
const KEPT_BYTES = 2 ** 21;
let kept: Uint8Array | undefined;

/** The file from `start` to `end`, until this thread asks for more. The file's last line gets an end if it has none. */
export function loadBytes(source: SharedSource, start: number, end: number): Uint8Array {
  let length = Math.min(end, source.size) - start;
  const room = length < KEPT_BYTES ? (kept ??= new Uint8Array(KEPT_BYTES)) : new Uint8Array(length + 1);
  readShared(source, room.subarray(0, length), start);
  if (end >= source.size && room[length - 1] !== LF) room[length++] = LF;
  return room.subarray(0, length);
}

const endsLine = (bytes: Uint8Array, at: number): boolean =>
  bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF);

/** Just after the last line end before `end`, or 0 if there is none. */
export function lastLineEnd(bytes: Uint8Array, end: number): number {
  let at = end;
  while (at > 0 && !endsLine(bytes, at - 1)) at--;
  return at;
}

/** Its high bits show whether one of these four bytes is below 14. */
const controlsIn = (word: number): number => (word - 0x0e0e0e0e) & ~word;

function linesBetween(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (endsLine(bytes, at)) count++;
  return count;
}

function linesInPairs(bytes: Uint8Array, words: Int32Array): number {
  let count = 0;
  for (let word = 0; word < words.length; word += 2)
    if (((controlsIn(words[word]) | controlsIn(words[word + 1])) & 0x80808080) !== 0)
      count += linesBetween(bytes, 4 * word, 4 * word + 8);
  return count;
}

/** Passes over eight bytes at once where it can. */
function linesIn(bytes: Uint8Array, end: number): number {
  const words = new Int32Array(bytes.buffer, 0, 2 * (end >> 3));
  return linesInPairs(bytes, words) + linesBetween(bytes, words.byteLength, end);
}

/** The lines that end in each stretch of `size` bytes from `start` on, and where the last of them does. */
export const countLines = defineTask(
  'countLines',
  ({ source, start, size }: { source: SharedSource; start: number; size: number }, stretch) => {
    const from = start + stretch * size;
    // One byte more tells whether a CR is half of a line end.
    const bytes = loadBytes(source, from, from + size + 1);
    const end = from + size < source.size ? size : bytes.length;
    return { lines: linesIn(bytes, end), end: from + lastLineEnd(bytes, end) };
  },
);
