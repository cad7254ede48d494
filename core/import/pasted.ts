import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { InputError, type Notice } from '../notice/notice';
import { lookOf } from './layout';
import type { Delimiter, Spelling } from './settings';
import { isDateText } from './spelling/dates';
import { readNumber } from './spelling/typed';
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

/**
 * Pasted text as cells. Lines with no tab are split as CSV where they are not values themselves, all have as many
 * parts, some of them numbers, and `hasRoom` finds that many empty cells for them.
 */
export function pastedCells(
  text: string,
  spelling: Spelling,
  hasRoom: (height: number, width: number) => boolean,
): { block: string[][]; notices: Notice[] } {
  const whole = { block: pastedRows(text), notices: [] };
  if (whole.block.length < 2 || whole.block.some((cells) => cells.length > 1)) return whole;
  const isValue = ([line]: string[]): boolean =>
    !line || !Number.isNaN(readNumber(line, spelling)) || isDateText(line);
  if (whole.block.slice(1).every(isValue)) return whole;
  for (const delimiter of ['semicolon', 'comma'] as const) {
    const block = pastedRows(text, delimiter);
    const lines = block.filter((cells) => cells.length > 1 || cells[0]);
    const width = lines[0].length;
    if (width < 2 || lines.some((cells) => cells.length !== width) || !hasRoom(block.length, width)) continue;
    if (!lines.some((cells) => cells.some((cell) => lookOf(cell) === 'amount'))) continue;
    const mayBeDecimals = delimiter === 'comma' && whole.block.every(([line]) => lookOf(line) !== 'word');
    const message =
      'The pasted lines were split into columns at their commas. If those are decimal commas, undo, and choose Edit › Decimal mark on the Data tab.';
    return { block, notices: mayBeDecimals ? [{ code: 'split-lines', message }] : [] };
  }
  return whole;
}
