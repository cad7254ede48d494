import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { checkpoint } from '../../runtime/host';
import { checkShape, MOST_ROWS } from '../limits';
import { type ByteSource, type SharedSource, shareSource } from '../source';
import { Gatherer, type Mode } from './gather';
import { countLines } from './lines';
import { type Part, type ScanInput, type ScannedPart, scanPart, scanParts } from './scan-part';

export interface ScanPlan extends Omit<ScanInput, 'source' | 'numbers' | 'codes'> {
  /** Where the first data row begins. */
  start: number;
  modes: Mode[];
}

/** The file is taken a window at a time, whose parts the threads read for themselves. No record is longer than a window. */
const SIZES = { window: 2 ** 25, part: 2 ** 20, reach: 2 ** 12 };
type Sizes = typeof SIZES;

/** Parts that are scanned together, while the texts of those before are gathered. */
const BATCH = 8;

/** The whole lines of the window that begins at `start`, and the row after the last that they can fill. */
function partsFrom(source: SharedSource, start: number, firstRow: number, sizes: Sizes): [Part[], number] {
  const size = Math.min(sizes.part, source.size - start);
  const stretches = Math.ceil(Math.min(sizes.window, source.size - start) / size);
  const parts: Part[] = [];
  let row = firstRow;
  for (const { lines, end } of countLines({ source, start, size }, stretches)) {
    if (lines) parts.push({ start: parts.at(-1)?.end ?? start, end, firstRow: row, reach: sizes.reach });
    row += lines;
  }
  return [parts, row];
}

const tooLong = ({ rowCount }: Gatherer): InputError =>
  new InputError(
    `Data row ${countText(rowCount + 1)} is over 32 MB long. It may open a quote that is never closed.`,
  );

/** Returns where the record after the window's last begins. */
function scanWindow(input: ScanInput, parts: Part[], gatherer: Gatherer, sizes: Sizes): number {
  let { start } = parts[0];
  const take = (scanned: ScannedPart, firstRow: number): void => {
    gatherer.add(scanned, firstRow);
    start = scanned.end;
  };
  let guesses: ScannedPart[] = [];
  parts.forEach((part, k) => {
    if (k % BATCH === 0) {
      const batch = parts.slice(k, k + BATCH);
      const meanwhile = gatherer.rowCount ? () => gatherer.gatherTexts() : undefined;
      guesses = scanParts({ ...input, parts: batch }, batch.length, meanwhile);
    }
    if (start === part.start) take(guesses[k % BATCH], part.firstRow);
    // A part that began inside quotes, or whose last record was out of reach, is read on from where the records end.
    for (let { reach } = part; start < part.end; reach *= 4) {
      if (reach >= 4 * sizes.window) throw tooLong(gatherer);
      const firstRow = gatherer.rowCount;
      take(scanPart(input, { ...part, start, firstRow, reach: Math.min(reach, sizes.window) }), firstRow);
    }
  });
  return start;
}

export function scan(file: ByteSource, { start, modes, ...dialect }: ScanPlan, sizes = SIZES): Gatherer {
  const source = shareSource(file);
  const gatherer = new Gatherer(modes);
  for (let position = start; position < source.size;) {
    checkpoint({ label: 'Reading the data', fraction: position / source.size });
    const [parts, needed] = partsFrom(source, position, gatherer.rowCount, sizes);
    const last = parts.at(-1);
    if (!last) throw tooLong(gatherer);
    const lines = needed - gatherer.rowCount;
    const toCome = (lines * Math.max(0, source.size - last.end)) / (last.end - position);
    checkShape(lines, modes.length);
    gatherer.reserve(needed, Math.min(Math.ceil(needed + 1.25 * toCome), 2 * MOST_ROWS));
    const { numbers, codes } = gatherer;
    position = scanWindow({ ...dialect, source, numbers, codes }, parts, gatherer, sizes);
    checkShape(gatherer.rowCount, Math.max(modes.length, gatherer.widest));
  }
  return gatherer;
}
