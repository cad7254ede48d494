import type { Notice } from '../notice/notice';
import { counted } from '../notice/phrases';
import { type Cells, lateCell, plainCount } from './cells';
import { lookOf, rowQuote } from './layout';
import { rereadFix } from './settings';

const MOST_FOOTER_ROWS = 20;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt):?$/i;
const NOTE = /^(```|[*#†©]|(source|note|generated|exported)s?\b|\(\d+ rows?)/i;

/** How many of the last rows are totals or footnotes, with a notice about them. */
export function findFooter(
  columns: readonly Cells[],
  rowCount: number,
): { count: number; notices: Notice[] } {
  const tail: string[][] = [];
  for (let row = rowCount - 1; row > 0 && tail.length < 2 * MOST_FOOTER_ROWS; row--)
    tail.push(columns.map((cells) => lateCell(cells, row)));
  const holdsAmounts = columns.map(
    (cells, column) =>
      plainCount(cells) > rowCount / 2 ||
      tail.filter((row) => lookOf(row[column]) === 'amount').length > tail.length / 2,
  );
  let count = 0;
  for (const [i, row] of holdsAmounts.includes(true) ? tail.slice(0, MOST_FOOTER_ROWS).entries() : []) {
    const looks = row.map(lookOf);
    const words = row.filter((_, column) => looks[column] === 'word');
    // A label that the rows above also use is a level.
    const isNew = (word: string): boolean => !tail.slice(i + 1).some((other) => other.includes(word));
    const isTotal = words.length === 1 && TOTAL.test(words[0]) && isNew(words[0]);
    const isSparse =
      !looks.includes('amount') && looks.filter((look) => look !== 'empty').length <= row.length / 2;
    if (!isTotal && !isSparse) break;
    const isMisplaced = looks.some((look, column) => look === 'word' && holdsAmounts[column]);
    if (isTotal || isMisplaced || words.some((word) => NOTE.test(word))) count = i + 1;
  }
  // Notes that run on above the last sure one leave every column of amounts empty.
  const isProse = (row?: string[]): boolean =>
    !!row && row.filter(Boolean).length === 1 && !row.some((cell) => lookOf(cell) === 'amount');
  while (count > 0 && count < MOST_FOOTER_ROWS && columns.length > 2 && isProse(tail[count])) count++;
  if (!count) return { count, notices: [] };
  const message = `The last ${count === 1 ? 'row looks' : `${counted(count, 'row')} look`} like totals or notes and ${count === 1 ? 'was' : 'were'} left out: ${rowQuote(tail[count - 1])}.`;
  return {
    count,
    notices: [{ code: 'footer-rows', message, fixes: [rereadFix('Keep every row', { keepNotes: true })] }],
  };
}
