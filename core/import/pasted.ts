import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../notice/notice';
import { lookOf } from './layout';
import type { Delimiter } from './settings';
import { splitRecords } from './text/fields';

/** Larger blocks belong in a file, which is read on every thread. */
const MOST_PASTED_CHARACTERS = 50_000_000;

/** Cells copied from a spreadsheet: tabs between them, and every row and cell kept, however empty. */
export function pastedRows(text: string, delimiter: Delimiter = 'tab'): string[][] {
  if (text.length > MOST_PASTED_CHARACTERS)
    throw new InputError('At most 50 MB can be pasted into a table. Save the cells as CSV and open that.');
  return splitRecords(utf8fromStringLoose(/[\r\n]$/.test(text) ? text : `${text}\n`), delimiter).rows;
}

/** Words above numbers or dates. */
export const startsWithHeader = ([first, ...rest]: readonly string[][]): boolean =>
  first.every((cell) => lookOf(cell) !== 'amount') &&
  first.some(
    (cell, column) =>
      lookOf(cell) === 'word' && rest.slice(0, 5).some((row) => lookOf(row[column] ?? '') === 'amount'),
  );
