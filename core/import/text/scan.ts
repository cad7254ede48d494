import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { checkpoint } from '../../runtime/host';
import { checkShape, MOST_ROWS } from '../limits';
import type { ByteSource } from '../source';
import { CR, LF } from './fields';
import { Gatherer, type Mode } from './gather';
import { countLines, type ScanInput, scanPart, scanParts } from './scan-part';

export interface ScanPlan extends Pick<
  ScanInput,
  'delimiter' | 'decimal' | 'width' | 'holdsAmounts' | 'endsEmpty'
> {
  /** Where the first data row begins. */
  start: number;
  modes: Mode[];
}

/** The file passes through a window of shared memory, whose parts go to the threads. */
const SIZES = { window: 2 ** 25, part: 2 ** 20 };

const isLineEnd = (byte: number): boolean => byte === LF || byte === CR;

function cutIntoParts(bytes: Uint8Array, size: number): number[] {
  const cuts = [0];
  for (let at = size; at < bytes.length - 1; at += size) {
    while (!isLineEnd(bytes[at])) at++;
    if (bytes[at] === CR && bytes[at + 1] === LF) at++;
    if (at + 1 < bytes.length) cuts.push(at + 1);
  }
  return [...cuts, bytes.length];
}

/** Returns how many bytes were whole records. */
function scanWindow(input: ScanInput, gatherer: Gatherer): number {
  let end = 0;
  scanParts(input, input.cuts.length - 1).forEach((guess, part) => {
    if (end < input.cuts[part]) return;
    // A part that began inside quotes is read again, from where the record before it ended.
    const scanned =
      end === input.cuts[part] ? guess : scanPart({ ...input, cuts: input.cuts.with(part, end) }, part);
    gatherer.add(scanned, input.offsets[part]);
    end = scanned.end;
  });
  return end;
}

export function scan(source: ByteSource, plan: ScanPlan, sizes = SIZES): Gatherer {
  const { start, modes, ...dialect } = plan;
  const gatherer = new Gatherer(modes);
  const room = Math.min(sizes.window, source.size - start);
  const window = new Uint8Array(new SharedArrayBuffer(4 * Math.ceil((room + 1) / 4)));
  for (let position = start; position < source.size;) {
    checkpoint({ label: 'Reading the data', fraction: position / source.size });
    let length = Math.min(room, source.size - position);
    source.read(window.subarray(0, length), position);
    const isLast = position + length === source.size;
    if (!isLast) while (length > 0 && !isLineEnd(window[length - 1])) length--;
    else if (!isLineEnd(window[length - 1])) window[length++] = LF;

    const bytes = window.subarray(0, length);
    const cuts = cutIntoParts(bytes, sizes.part);
    const offsets = [gatherer.rowCount];
    for (const lines of countLines({ bytes, cuts }, cuts.length - 1))
      offsets.push(offsets[offsets.length - 1] + lines);
    const needed = offsets[offsets.length - 1];
    const toCome = ((needed - offsets[0]) * (source.size - position - length)) / Math.max(1, length);
    checkShape(needed - offsets[0], modes.length);
    gatherer.reserve(needed, isLast ? needed : Math.min(Math.ceil(needed + 1.25 * toCome), 2 * MOST_ROWS));

    const { numbers, codes } = gatherer;
    const used = scanWindow({ ...dialect, bytes, cuts, isLast, numbers, codes, offsets }, gatherer);
    if (!used)
      throw new InputError(
        `Data row ${countText(gatherer.rowCount + 1)} is over 32 MB long. It may open a quote that is never closed.`,
      );
    checkShape(gatherer.rowCount, Math.max(modes.length, gatherer.widest));
    position += used;
  }
  return gatherer;
}
