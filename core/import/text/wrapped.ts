import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { doubtNotice } from '../../notice/doubt';
import type { Notice } from '../../notice/notice';
import { HEAD_ROWS } from '../layout';
import { type ImportSettings, rereadFix } from '../settings';
import { DELIMITER_OF, guessDelimiter, isPlainTable } from './dialect';

// A spreadsheet that expects another separator opens a CSV file with each line in one cell, and saves it so.

const QUOTED_LINE = /^"[^"]*(""[^"]*)*"$/;

const paddingOf = (line: string): string | undefined =>
  /(?:^[^;]+(;)+|^[^,]+(,)+)$/.exec(line)?.slice(1).join('');

const headOf = (lines: readonly string[]): Uint8Array =>
  utf8fromStringLoose(`${lines.slice(0, HEAD_ROWS).join('\n')}\n`);

/** The lines without the quotes around them, or the empty cells after them, that the spreadsheet added. */
export function unwrapped(lines: readonly string[]): string[] {
  const padding = paddingOf(lines[0]);
  return lines.map((line) => {
    let end = line.length;
    while (padding && line[end - 1] === padding) end--;
    const cell = line.slice(0, end);
    return QUOTED_LINE.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
  });
}

/** Whether these cells of a lone column are the header and rows of a table. */
export const areTableLines = (cells: readonly string[], { delimiter }: ImportSettings): boolean =>
  delimiter !== 'none' && isPlainTable(headOf(cells));

/** A title is also one cell, in quotes or padded to the table's width, but the table below it is whole as it stands. */
function isTitled([title, ...rest]: readonly string[]): boolean {
  const padding = paddingOf(title);
  const head = headOf(rest);
  return isPlainTable(head) && (!padding || guessDelimiter(head) === DELIMITER_OF[padding]);
}

/** Only the lines that were wrapped count, unless the header was too. */
export function areWrapped(lines: readonly string[], settings: ImportSettings): boolean {
  const inner = unwrapped(lines);
  if (inner[0] !== lines[0]) return !isTitled(lines) && areTableLines(inner, settings);
  const telling = inner.filter((line, k) => k === 0 || line !== lines[k]);
  return areTableLines(telling, settings);
}

export const wrappedNotice = (): Notice =>
  doubtNotice({
    code: 'lines-in-cells',
    chosen: 'The cells were split into columns',
    why: 'Each holds a whole row, as when a spreadsheet opens a CSV file with the wrong separator',
    other: rereadFix('Keep one column', { delimiter: 'none' }),
    isOpen: false,
  });
