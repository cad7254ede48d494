import { InputError, type Notice } from '../notice/notice';
import { firstRowsText, listText } from '../notice/phrases';
import { cleanName, defaultName, freeName } from '../table/names';
import { namesOfRows, namingColumn } from '../table/row-names';
import { createTable, type Table } from '../table/table';
import { plainCount } from './cells';
import type { FoundCode } from './evidence/missing-codes';
import { readColumns } from './read-columns';
import { recordsOf, type Sheet } from './records';
import type { ColumnPrecedent, ImportSettings, Spelling } from './settings';
import { tidy, unescaped } from './spelling/words';
import { secondHeaderNotices, summaryNotices } from './totals';

export interface Imported {
  table: Table;
  notices: Notice[];
  /** The decimal mark and date order that the file, or the user, settled. */
  spelling: Spelling;
  /** How each column was read, for a later file to follow. */
  precedents: ColumnPrecedent[];
  missingCodes: FoundCode[];
  /** What was guessed or chosen, for the import settings to show. */
  found: Pick<ImportSettings, 'sheet' | 'delimiter' | 'decimal' | 'skip' | 'header'>;
  format: 'text' | 'workbook' | 'parquet' | 'package';
  /** A workbook's sheets, or the tables in a statistics package's file. */
  sheets?: string[];
}

/** Enough for each question of a survey to have its notice, and the button that reverses it. */
const MOST_ALIKE = 100;

const UNCLOSED_QUOTE = /^"(?=[^"]+$)/;

const nameIn = (cell = ''): string => cleanName(unescaped(tidy(cell)).replace(UNCLOSED_QUOTE, ''));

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

export function renamedNotices(header: readonly string[], names: readonly string[]): Notice[] {
  const renamed = names.filter(
    (name, position) => header[position]?.trim() && name !== nameIn(header[position]),
  );
  const message = `Repeated column names were numbered: ${listText(renamed)}.`;
  return renamed.length ? [{ code: 'repeated-names', tone: 'info', message }] : [];
}

export function capped(notices: Notice[]): Notice[] {
  const seen = new Map<string, number>();
  const kept = notices.filter(
    ({ code }) => (seen.set(code, (seen.get(code) ?? 0) + 1).get(code) ?? 0) <= MOST_ALIKE,
  );
  const message = `${notices.length - kept.length} more columns have notices like these. The import settings can decide for all columns at once.`;
  const warnings = (some: Notice[]): number => some.filter(({ tone }) => tone !== 'info').length;
  const tone = warnings(kept) < warnings(notices) ? 'warning' : 'info';
  return kept.length < notices.length ? [...kept, { code: 'more-notices', tone, message }] : kept;
}

/** A row's number finds it in the file, and its name says which record it is: "rows 3 and 7 (Ames and Troy)". */
function withRowNames(table: Table, notice: Notice): Notice {
  const { rows, message, doubt } = notice;
  const names = rows && rows.length <= 5 && namesOfRows(table, rows);
  if (!names || doubt?.column === namingColumn(table)?.name) return notice;
  const numbers = firstRowsText(rows).slice(1);
  return { ...notice, message: message.replace(numbers, () => `${numbers} (${listText(names)})`) };
}

/** Names the columns, leaves out totals and footnotes, and decides what each column means. */
export function assemble(
  whole: Sheet,
  settings: ImportSettings,
): Pick<Imported, 'table' | 'notices' | 'spelling' | 'precedents' | 'missingCodes'> {
  const sheet = recordsOf(whole, settings);
  const { header, rowCount } = sheet;
  if (!rowCount) throw new InputError('There are no rows of data: the file has only a header, or is empty.');
  const names = headerNames(header, sheet.columns.length);
  const cells = sheet.columns.map((own, position) => {
    const isBlank =
      !header[position]?.trim() && !plainCount(own) && own.codes.every((code) => !own.texts[code]);
    return isBlank ? undefined : own;
  });
  const body = readColumns(cells, names, sheet.hints, settings);
  const columns = body.columns.filter((column) => column !== undefined);
  const notices = [
    ...secondHeaderNotices(columns, body.notices),
    ...sheet.notices,
    ...body.notices,
    ...(settings.keepNotes
      ? []
      : summaryNotices(
          columns,
          cells.filter((own) => own !== undefined),
        )),
    ...renamedNotices(header, names),
  ];
  const table = createTable(columns, rowCount);
  return {
    table,
    notices: capped(notices).map((notice) => withRowNames(table, notice)),
    spelling: body.spelling,
    precedents: body.precedents,
    missingCodes: body.missingCodes,
  };
}
