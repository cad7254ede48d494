import type { Notice } from '../notice/notice';
import { counted } from '../notice/phrases';

import { type Cells, lateCell, plainCount } from './cells';
import { lookOf, rowQuote } from './layout';
import { rereadFix } from './settings';

const MOST_FOOTER_ROWS = 20;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt):?$/i;
const NOTE = /^(```|[*#†©]|(source|note|generated|exported|end of)s?\b|\(\d+ rows?)/i;

export interface Footer {
  count: number;
  /** Its rows that are there only for being called a total. */
  totals: string[][];
  notices: Notice[];
}

export const NO_FOOTER: Footer = { count: 0, totals: [], notices: [] };

/** How many of the last rows are totals or footnotes, with a notice about them. */
export function findFooter(columns: readonly Cells[], rowCount: number, withTotals = true): Footer {
  const totals: string[][] = [];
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
    const isTotal = withTotals && words.length === 1 && TOTAL.test(words[0]) && isNew(words[0]);
    if (isTotal && looks.includes('amount')) totals.push(row);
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
  if (!count) return NO_FOOTER;
  const message = `The last ${count === 1 ? 'row looks' : `${counted(count, 'row')} look`} like totals or notes and ${count === 1 ? 'was' : 'were'} left out: ${rowQuote(tail[count - 1])}.`;
  return {
    count,
    totals,
    notices: [{ code: 'footer-rows', message, fixes: [rereadFix('Keep every row', { keepNotes: true })] }],
  };
}
