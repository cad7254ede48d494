import { InputError, type Notice } from '../notice/notice';
import { listText } from '../notice/phrases';
import { cleanName, defaultName, freeName } from '../table/names';
import { createTable, type Table } from '../table/table';
import { type Cells, firstCells, plainCount } from './cells';
import { findFooter, type Footer, NO_FOOTER } from './footer';
import { type ReadColumns, readColumns } from './read-columns';
import type { Hints } from './readings';
import type { ColumnPrecedent, ImportSettings, Spelling } from './settings';
import { tidy, unescaped } from './spelling/words';
import { isSumOf, secondHeaderNotices, unlabelledTotalNotices, summaryNotices } from './totals';

export interface Imported {
  table: Table;
  notices: Notice[];
  /** The decimal mark and date order that the file, or the user, settled. */
  spelling: Spelling;
  /** How each column was read, for a later file to follow. */
  precedents: ColumnPrecedent[];
  /** What was guessed or chosen, for the import settings to show. */
  found: Pick<ImportSettings, 'sheet' | 'delimiter' | 'decimal' | 'skip' | 'header'>;
  format: 'text' | 'workbook' | 'parquet';
  /** A workbook's sheets. */
  sheets?: string[];
}

/** What a reader hands over. */
interface Sheet {
  header: readonly string[];
  columns: Cells[];
  rowCount: number;
  hints: Hints;
  notices: Notice[];
}

/** Only so many notices of one kind are worth reading. */
const MOST_ALIKE = 12;

const nameIn = (cell = ''): string => cleanName(unescaped(tidy(cell)));

export function headerNames(header: readonly string[], count: number): string[] {
  const given = Array.from({ length: count }, (_, column) => nameIn(header[column]));
  const reserved = new Set(given);
  const used = new Set<string>();
  return given.map((name, column) => {
    const free =
      name && !used.has(name) ? name : freeName(name || defaultName(column), (other) => reserved.has(other));
    used.add(free);
    reserved.add(free);
    return free;
  });
}

function capped(notices: Notice[]): Notice[] {
  const seen = new Map<string, number>();
  const kept = notices.filter(
    ({ code }) => (seen.set(code, (seen.get(code) ?? 0) + 1).get(code) ?? 0) <= MOST_ALIKE,
  );
  const message = `${notices.length - kept.length} more columns have notices like these. The import settings can decide for all columns at once.`;
  const warnings = (some: Notice[]): number => some.filter(({ tone }) => tone !== 'info').length;
  const tone = warnings(kept) < warnings(notices) ? 'warning' : 'info';
  return kept.length < notices.length ? [...kept, { code: 'more-notices', tone, message }] : kept;
}

interface Body extends ReadColumns {
  rowCount: number;
}

function readBody(sheet: Sheet, names: string[], footer: Footer, settings: ImportSettings): Body {
  const rowCount = sheet.rowCount - footer.count;
  if (!rowCount) throw new InputError('There are no rows of data: the file has only a header, or is empty.');
  const cells = sheet.columns.map((whole, position) => {
    const own = footer.count ? firstCells(whole, rowCount) : whole;
    const isBlank =
      !sheet.header[position]?.trim() && !plainCount(own) && own.codes.every((code) => !own.texts[code]);
    return isBlank ? undefined : own;
  });
  const read = readColumns(cells, names, sheet.hints, settings);
  const earlier = sheet.notices.filter(({ rows }) => !rows || rows[0] < rowCount);
  return { ...read, rowCount, notices: [...earlier, ...footer.notices, ...read.notices] };
}

/** Names the columns, leaves out totals and footnotes, and decides what each column means. */
export function assemble(
  sheet: Sheet,
  settings: ImportSettings,
): Pick<Imported, 'table' | 'notices' | 'spelling' | 'precedents'> {
  const { header } = sheet;
  const names = headerNames(header, sheet.columns.length);
  const keepsAll = settings.keepNotes || settings.range;
  const footer = keepsAll ? NO_FOOTER : findFooter(sheet.columns, sheet.rowCount);
  const guess = readBody(sheet, names, footer, settings);
  // A row called Total that adds up nothing is data.
  const addsUp = footer.totals.some((row) => row.some((cell, at) => isSumOf(cell, guess.columns[at])));
  const body =
    addsUp || !footer.totals.length
      ? guess
      : readBody(sheet, names, findFooter(sheet.columns, sheet.rowCount, false), settings);
  const columns = body.columns.filter((column) => column !== undefined);
  const notices = [
    ...secondHeaderNotices(columns, body.notices),
    ...body.notices,
    ...(settings.keepNotes ? [] : summaryNotices(columns)),
    ...(settings.keepNotes ? [] : unlabelledTotalNotices(columns, body.rowCount)),
  ];
  const renamed = names.filter(
    (name, position) => header[position]?.trim() && name !== nameIn(header[position]),
  );
  if (renamed.length)
    notices.push({
      code: 'repeated-names',
      tone: 'info',
      message: `Repeated column names were numbered: ${listText(renamed)}.`,
    });
  return {
    table: createTable(columns, body.rowCount),
    notices: capped(notices),
    spelling: body.spelling,
    precedents: body.precedents,
  };
}
