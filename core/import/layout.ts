import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import { counted } from '../notice/phrases';
import { FILLER, isGroupRow, joinedNames, type Span } from './header-names';
import { EXAMINED_COLUMNS, isHeading, namesByNumbers } from './numbered-header';
import { type ImportSettings, rereadFix } from './settings';
import { isDateText } from './spelling/dates';
import { isNumberText } from './spelling/numbers';
import { isMissingAmount, quoted, tidy } from './spelling/words';

/** How many of a source's first rows show where its table begins. */
export const HEAD_ROWS = 200;
const MOST_DESCRIBING_ROWS = 2;
const MOST_HEADER_ROWS = 4;

export interface SheetLayout {
  /** The header's cells, or none. */
  header: string[];
  /** How many rows come before the table, and before its data. */
  skip: number;
  firstDataRow: number;
  notices: Notice[];
}

type Look = 'empty' | 'missing' | 'amount' | 'word';

const PLAIN_NUMBER = /^-?\d{1,20}([.,]\d{1,20})?$/;

export function lookOf(cell: string): Look {
  if (PLAIN_NUMBER.test(cell)) return 'amount';
  const text = tidy(cell);
  if (!text) return 'empty';
  return isMissingAmount(text) ? 'missing' : isNumberText(text) || isDateText(text) ? 'amount' : 'word';
}

/** The commonest value; the largest of those that tie. */
export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

export const rowQuote = (row: readonly string[]): string => quoted(row.filter(Boolean).join(' | '));

interface Profile {
  filled: number;
  /** Distinct words. */
  words: number;
  /** In the columns that mostly hold numbers or dates: the amounts, and the words. */
  amounts: number;
  misfits: number;
}

function profilesOf(rows: readonly string[][]): { profiles: Profile[]; amountColumns: number[] } {
  const looks = rows.map((row) => row.slice(0, EXAMINED_COLUMNS).map(lookOf));
  const amountColumns = Array.from({ length: EXAMINED_COLUMNS }, (_, column) => column).filter((column) => {
    const cells = looks.map((row) => row[column]);
    // From the first amount on, so that titles and the header do not count.
    const below = cells.slice(Math.max(0, cells.indexOf('amount')));
    const count = (look: Look, among = below): number => among.filter((other) => other === look).length;
    return count('amount') > count('word') && count('amount') > (count('word', cells) - 2) / 4;
  });
  const profiles = looks.map((row, r) => ({
    filled: row.filter((look) => look !== 'empty').length,
    words: new Set(rows[r].filter((_, column) => row[column] === 'word')).size,
    amounts: amountColumns.filter((column) => row[column] === 'amount').length,
    misfits: amountColumns.filter((column) => row[column] === 'word').length,
  }));
  return { profiles, amountColumns };
}

function findHeader(rows: readonly string[][], profiles: Profile[]): { top: number; hasHeader: boolean } {
  const usual = commonest(profiles.map(({ filled }) => filled).filter(Boolean));
  const isFull = ({ filled }: Profile): boolean => filled > usual / 2;
  const isData = (profile: Profile): boolean => isFull(profile) && profile.amounts > 0 && !profile.misfits;
  // Details of an export may look like data. A header after an empty row, with more rows below than above, outranks them.
  const afterGap = profiles.findIndex(
    (profile, r) =>
      r > 0 &&
      r <= 30 &&
      2 * r <= rows.length + 1 &&
      !profiles[r - 1].filled &&
      profile.words >= usual &&
      profile.misfits > 0 &&
      !profile.amounts &&
      isData(profiles[r + 1] ?? profile) &&
      !profiles
        .slice(0, r)
        .some(({ words, misfits }, above) => words >= usual && misfits > 0 && isData(profiles[above + 1])),
  );
  if (afterGap >= 0) return { top: afterGap, hasHeader: true };
  const firstData = profiles.findIndex(isData);
  if (firstData < 0) return { top: Math.max(0, profiles.findIndex(isFull)), hasHeader: true };
  let top = -1;
  profiles.slice(0, firstData).forEach(({ filled, words }, r) => {
    const isBetter = top < 0 || words > profiles[top].words || (usual === 1 && !profiles[r - 1].filled);
    if (words > 0 && filled >= usual / 2 && isBetter) top = r;
  });
  const isNamed =
    top >= 0 && profiles[top].words >= profiles[firstData].filled - 1 && profiles[top].words > 1;
  if (!isNamed && namesByNumbers(rows[firstData], rows.slice(firstData + 1)))
    return { top: firstData, hasHeader: true };
  return top < 0
    ? { top: profiles.findIndex(({ amounts }) => amounts > 0), hasHeader: false }
    : { top, hasHeader: true };
}

/** Short words above the columns of amounts, with nothing above the others that could be a level. */
function areUnits(
  cells: readonly string[],
  { misfits, amounts }: Profile,
  amountColumns: readonly number[],
): boolean {
  const isBracketed = (cell: string): boolean => /^[([]/.test(cell);
  const fits = (cell: string, column: number): boolean =>
    isBracketed(cell) ||
    lookOf(cell) !== 'word' ||
    (amountColumns.includes(column) && cell.length <= 16 && !/^\W{0,2}\d/.test(cell));
  const isLoneWord = misfits === 1 && cells.length === 1 && !isBracketed(cells[0]);
  return misfits > 0 && !amounts && !isLoneWord && cells.slice(0, EXAMINED_COLUMNS).every(fits);
}

/** Survey tools repeat the header as the questions' wording: different words above the amounts, none of them found below. */
function areLabels(
  cells: readonly string[],
  { misfits, amounts, words, filled }: Profile,
  later: readonly string[][],
): boolean {
  const recurs = cells
    .slice(0, EXAMINED_COLUMNS)
    .some((cell, column) => cell && later.some((row) => row[column] === cell));
  return misfits > 2 && !amounts && words === filled && !recurs;
}

/** The first and last row of a header that takes in row `found`. It grows upwards as far as `highest`. */
function headerExtent(
  rows: readonly string[][],
  profiles: readonly Profile[],
  spans: readonly Span[],
  { found, highest, headEnd }: { found: number; highest: number; headEnd: number },
): { top: number; bottom: number } {
  const mayHoldNames = (r: number): boolean => {
    const { misfits, amounts } = profiles[r];
    if (amounts) return namesByNumbers(rows[r], rows.slice(r + 1));
    const isMerged = spans.some(({ top, bottom }) => top < r && r <= bottom);
    const isGap = (cell: string): boolean => lookOf(cell) === 'missing';
    return (misfits > 0 || isMerged || rows[r].some((cell) => FILLER.test(cell))) && !rows[r].some(isGap);
  };
  // Row `r` and the one above both name all the columns of amounts, and only it names the first column.
  const completes = (r: number): boolean =>
    profiles[r].misfits > 1 &&
    profiles[r].misfits === profiles[r + 1]?.amounts &&
    profiles[r].misfits === profiles[r - 1].misfits + profiles[r - 1].amounts &&
    !rows[r - 1][0] &&
    Boolean(rows[r][0]);
  let top = found;
  let bottom = found;
  const hasRoom = (): boolean => bottom - top + 1 < MOST_HEADER_ROWS;
  while (
    hasRoom() &&
    bottom + 2 < rows.length &&
    mayHoldNames(bottom + 1) &&
    (isGroupRow(rows, bottom, bottom + 1, spans) || completes(bottom + 1))
  )
    bottom++;
  while (hasRoom() && top > highest && (isGroupRow(rows, top - 1, bottom, spans) || completes(top))) top--;
  // pandas gives the names of its index a row of their own.
  const next = rows[bottom + 1] ?? [];
  const isIndex =
    next.some(Boolean) &&
    next.every((cell, column) => !cell || (!rows[top][column] && lookOf(cell) === 'word'));
  // Below a single row of names, it could as well be a record with no values.
  const isShown = bottom > top || bottom + 1 < headEnd || isHeading(next[0] ?? '');
  return { top, bottom: isIndex && isShown ? bottom + 1 : bottom };
}

/** Finds the header among a source's first rows, past any titles, and a row of units below it. A source may mark its first `headRows` as no data. */
export function findLayout(
  rows: readonly string[][],
  settings: ImportSettings,
  { merged = [], headRows = 0 }: { merged?: readonly Span[]; headRows?: number } = {},
): SheetLayout {
  const skipped = settings.skip ?? 0;
  const rest = rows.slice(skipped);
  const { profiles, amountColumns } = profilesOf(rest);
  // Comment lines stand above a header, unless the last of them is the header itself.
  const comments = rest.findIndex((row) => !row[0]?.startsWith('#'));
  const from = comments > 0 && !profiles[comments].amounts ? comments : 0;
  const guess = findHeader(rest.slice(from), profiles.slice(from));
  const isFixed = settings.skip !== undefined || settings.range !== undefined;
  const found = isFixed
    ? Math.max(
        0,
        profiles.findIndex(({ filled }) => filled > 0),
      )
    : from + guess.top;
  const hasHeader = settings.header ?? (guess.hasHeader || profiles[found].misfits > 0);
  const spans = merged
    .map((span) => ({ ...span, top: span.top - skipped, bottom: span.bottom - skipped }))
    .filter((span) => span.top < rest.length);
  const { top, bottom } =
    hasHeader && rest.length && !settings.headerRows
      ? headerExtent(rest, profiles, spans, {
          found,
          highest: isFixed ? found : from,
          headEnd: headRows - skipped,
        })
      : {
          top: found,
          bottom: Math.max(found, Math.min(rest.length, found + (settings.headerRows ?? 1)) - 1),
        };
  const header = hasHeader && rest.length ? joinedNames(rest, top, bottom, spans) : [];
  const notices: Notice[] = [];
  if (bottom > top && !settings.headerRows)
    notices.push(
      doubtNotice({
        code: 'header-rows',
        chosen: `The column names were joined from ${bottom - top + 1} rows, as in ${quoted(header.findLast((name, column) => rest[bottom][column] && name !== rest[top][column]) ?? '')}`,
        why: 'Neither row names every column in full',
        other: rereadFix('Take the names from one row', { headerRows: 1 }),
        isOpen: false,
      }),
    );
  if (
    hasHeader &&
    settings.header === undefined &&
    bottom === top &&
    profiles[top]?.amounts &&
    !profiles[top].misfits
  )
    notices.push(
      doubtNotice({
        code: 'numbered-header',
        chosen: `The row ${rowQuote(rest[top])} was read as the column names`,
        why: 'It is unlike the rows below it',
        other: rereadFix('Read it as data', { header: false }),
        isOpen: false,
      }),
    );

  const titles = rest.slice(0, top).filter((_, r) => profiles[r].filled);
  if (titles.length)
    notices.push({
      code: 'title-rows',
      tone: titles.some((_, r) => profiles[r].amounts > 1) ? 'warning' : 'info',
      message: `${counted(titles.length, 'title row')} above the header ${titles.length === 1 ? 'was' : 'were'} skipped, beginning with ${rowQuote(titles[0])}.`,
      fixes: [rereadFix('Start at the first row', { skip: 0 })],
    });
  if (!hasHeader && settings.header === undefined)
    notices.push({
      code: 'no-header',
      message: `The first row, ${rowQuote(rest[top])}, looks like data and not a header, so the columns were numbered.`,
      fixes: [rereadFix('Use it as column names', { header: true })],
    });

  let first = hasHeader ? bottom + 1 : top;
  const described: string[][] = [];
  for (
    ;
    hasHeader && !settings.keepNotes && first <= bottom + MOST_DESCRIBING_ROWS && first < rest.length - 1;
    first++
  ) {
    const cells = rest[first];
    const isRule =
      cells.some(Boolean) &&
      cells.every(
        (cell, column) => /^(:?[-=]{2,}:?)?$/.test(cell) || (cell === '-' && amountColumns.includes(column)),
      );
    if (isRule) continue;
    const describes =
      areUnits(cells, profiles[first], amountColumns) ||
      areLabels(cells, profiles[first], rest.slice(first + 1)) ||
      [cells, rest[first + 1]].some((row) => row[0]?.startsWith('{"ImportId"'));
    if (!describes) break;
    described.push(cells);
  }
  const isOne = described.length === 1;
  if (described.length)
    notices.push({
      code: 'units-row',
      message: `The ${isOne ? 'row' : `${described.length} rows`} below the header, ${isOne ? '' : 'from '}${rowQuote(described[0])}, ${isOne ? 'looks' : 'look'} like units or labels and ${isOne ? 'was' : 'were'} skipped.`,
      fixes: [
        rereadFix(isOne ? 'Keep it' : 'Keep them', { keepNotes: true }),
        rereadFix('Join to the names', { skip: skipped + top, headerRows: first - top }),
      ],
    });
  return { header, skip: skipped + top, firstDataRow: skipped + first, notices };
}
