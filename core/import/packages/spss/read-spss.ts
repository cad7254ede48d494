import { InputError, type Notice } from '../../../notice/notice';
import { checkpoint } from '../../../runtime/host';
import { sharedFloats } from '../../../runtime/shared';
import { Cursor, damaged } from '../cursor';
import { checkFrame, type Frame, type ReadOptions, rowsPerBlock } from '../frame';
import { TextGatherer } from '../texts';
import { type Dictionary, EXTENSION, readDictionary, SLOT } from './dictionary';
import { bytecodeSlots, plainSlots, type SlotReader, unpackBlocks } from './rows';
import { declarationsOf, decoderOf, type Field, fieldsOf } from './variables';

/** What old systems fill a file's last block with, and bytecode's own ending. */
const PADDING = [0, 26, 32, 252];

/** For a file that does not say. Only a cut within a row can then be seen. */
function countRows(read: SlotReader, rowBytes: number, columnCount: number): number {
  const block = new Uint8Array(rowBytes * rowsPerBlock(rowBytes));
  let total = 0;
  for (let filled = read(block); filled; filled = read(block)) {
    total += filled;
    checkFrame(Math.floor(total / rowBytes), columnCount);
    checkpoint();
  }
  return total % rowBytes ? damaged('it ends too soon') : total / rowBytes;
}

/** A very long string has 255 of its bytes in each segment. This closes the gaps between them. */
function joinSegments(block: Uint8Array, rowStart: number, { segments }: Field): void {
  for (let i = 1; i < segments.length; i++) {
    const from = rowStart + SLOT * segments[i].slot;
    block.copyWithin(rowStart + SLOT * segments[0].slot + 255 * i, from, from + segments[i].width);
  }
}

interface Layout {
  rowCount: number;
  rowBytes: number;
  isLittleEndian: boolean;
  systemMissing: number;
}

function fill(
  columns: readonly (Float64Array | TextGatherer)[],
  fields: readonly Field[],
  read: SlotReader,
  { rowCount, rowBytes, isLittleEndian, systemMissing }: Layout,
): void {
  const step = rowsPerBlock(rowBytes);
  const block = new Uint8Array(step * rowBytes);
  const view = new DataView(block.buffer);
  for (let first = 0; first < rowCount; first += step) {
    checkpoint({ label: 'Reading the data', fraction: first / rowCount });
    const end = Math.min(rowCount, first + step);
    const length = (end - first) * rowBytes;
    if (read(block.subarray(0, length)) < length) damaged('it ends too soon');
    columns.forEach((column, position) => {
      const field = fields[position];
      const offset = SLOT * field.segments[0].slot;
      if (column instanceof Float64Array)
        for (let row = first, at = offset; row < end; row++, at += rowBytes) {
          const value = view.getFloat64(at, isLittleEndian);
          column[row] = value === systemMissing || value === -Number.MAX_VALUE ? NaN : value;
        }
      else
        for (let row = first, at = offset; row < end; row++, at += rowBytes) {
          joinSegments(block, at - offset, field);
          column.set(row, block, at, at + field.width);
        }
    });
  }
}

function weightNotices({ weightSlot }: Dictionary, fields: readonly Field[]): Notice[] {
  const name = fields.find(({ segments }) => segments[0].slot === weightSlot)?.name;
  const message = `SPSS weights this file’s cases by ${name}. Here each row counts once, unless a model is given weights.`;
  return name ? [{ code: 'file-weights', message }] : [];
}

/** .sav and .zsav, as the GNU PSPP Developers Guide describes them under "System File Format". */
export async function readSpss(bytes: Uint8Array, { fileName, encoding }: ReadOptions): Promise<Frame[]> {
  const file = new Cursor(bytes);
  if (file.seek(8).isAt('ENCRYPTED'))
    throw new InputError(`${fileName} is encrypted. Open it in SPSS, and save it without a password.`);
  const dictionary = readDictionary(file.seek(0));
  const { compression, bias, slotCount, extensions } = dictionary;
  const { isLittleEndian } = file;
  const decode = decoderOf(dictionary, encoding);
  const fields = fieldsOf(dictionary, decode);
  const systemMissing = extensions.get(EXTENSION.floats)?.[0]?.float64() ?? -Number.MAX_VALUE;

  const data = compression === 'zlib' ? await unpackBlocks(file) : file.part(file.remaining);
  const fromStart = (): SlotReader =>
    compression === 'none' ? plainSlots(data.seek(0)) : bytecodeSlots(data.seek(0), bias, systemMissing);
  const rowBytes = SLOT * slotCount;
  const rowCount =
    dictionary.rowCount > 0 ? dictionary.rowCount : countRows(fromStart(), rowBytes, fields.length);
  const leastRowBytes = compression === 'none' ? rowBytes : slotCount;
  checkFrame(data.seek(0).fitting(rowCount, leastRowBytes), fields.length);

  const values = fields.map(({ width }) =>
    width ? new TextGatherer(rowCount, decode) : sharedFloats(rowCount),
  );
  fill(values, fields, fromStart(), { rowCount, rowBytes, isLittleEndian, systemMissing });
  const rest = data.take(data.remaining);
  if (rest.length >= leastRowBytes && rest.some((byte) => !PADDING.includes(byte)))
    damaged('it has more rows than its header says');
  const columns = declarationsOf(fields, decode, isLittleEndian).map((declared, position) => ({
    ...declared,
    values: values[position],
  }));
  return [{ rowCount, columns, notices: weightNotices(dictionary, fields) }];
}
