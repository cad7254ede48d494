import { InputError, type Notice } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { checkShape } from '../limits';
import { damaged } from './cursor';

/** As many numbers as the largest file would hold uncompressed. */
const MOST_CELLS = 250_000_000;
const MOST_LABELS = 1_000_000;

export interface Texts {
  /** They may repeat. An empty one is missing. */
  texts: readonly string[];
  /** For each row, a position in `texts`. */
  codes: Int32Array;
}

/** A variable as its file describes it. */
export interface DeclaredColumn {
  name: string;
  label?: string;
  /** Numbers come from `sharedFloats`, with NaN for system and tagged missing values. They are changed in place. */
  values: Float64Array | Texts;
  valueLabels?: ReadonlyMap<number | string, string>;
  /** Its numbers mean nothing but their labels, as with R's factors and truth values. */
  isFactor?: boolean;
  missing?: readonly (number | string)[];
  /** Both ends are missing too. */
  missingRange?: readonly [low: number, high: number];
  /** For dates: from a stored number to days since 1970. */
  toDays?: (value: number) => number;
  /** For dates that are stored as a count of periods: one of them, such as "month". */
  period?: string;
  /** For times of day and durations. */
  isSeconds?: boolean;
  /** For numbers that are given as text: the reason, about one of them. */
  whyText?: (example: string) => string;
}

export interface Frame {
  rowCount: number;
  columns: DeclaredColumn[];
  notices?: Notice[];
}

/** One of a file's tables, which is read only if it is chosen. */
export interface Offer {
  /** Needed where a file may hold several. */
  name?: string;
  read: () => Frame;
}

export interface ReadOptions {
  fileName: string;
  /** The user's choice, which outranks the file's. */
  encoding?: string;
}

/** Gives a file's tables in order, or throws `damaged(…)` or an InputError. */
export type Reader = (
  bytes: Uint8Array,
  options: ReadOptions,
) => Frame[] | Offer[] | Promise<Frame[] | Offer[]>;

/** Call it before allocating any column. */
export function checkFrame(rows: number, columns: number): void {
  if (![rows, columns].every((count) => Number.isInteger(count) && count >= 0))
    damaged('it states an impossible size');
  checkShape(rows, columns);
  if (rows * columns > MOST_CELLS)
    throw new InputError(`The table has more than the limit of ${countText(MOST_CELLS)} cells.`);
}

export function checkLabelCount(count: number): number {
  if (count <= MOST_LABELS) return count;
  throw new InputError(`The file has more than the limit of ${countText(MOST_LABELS)} labels.`);
}

/** Rows are turned into columns in blocks that stay in the processor's cache. */
export const rowsPerBlock = (rowBytes: number): number => Math.ceil(2 ** 17 / Math.max(1, rowBytes));
