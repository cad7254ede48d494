import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../../notice/notice';
import { assemble, headerNames, type Imported } from '../assemble';
import { mayBeLists } from '../evidence/labels';
import { commonest, findLayout, HEAD_ROWS, lookOf, type SheetLayout } from '../layout';
import { checkShape, MOST_UNPACKED_BYTES } from '../limits';
import { needsSpelling } from '../meaning';
import type { Hints } from '../hints';
import { areRowNumbers, hasRowNames, ROW_NAME, rowNamesNotice } from '../row-names';
import { choiceFor, type Decimal, type Delimiter, type ImportSettings } from '../settings';
import { type ByteSource, bytesOf, sourceOf } from '../source';
import { provenDecimal } from '../spelling/numbers';
import { isMissingAmount, tidy } from '../spelling/words';
import { linesIn, tabbed } from './aligned';
import { flawRemarks, garbledNotices, misquotedNotice } from './damage';
import { declaredDelimiter, guessDelimiter } from './dialect';
import { CR, LF, QUOTE, type Records, splitRecords } from './fields';
import type { Mode } from './gather';
import { scan, type ScanPlan } from './scan';
import { areWrapped, unwrapped, wrappedNotice } from './wrapped';

const HEAD_BYTES = 2 ** 20;
const GLANCE_BYTES = 2 ** 15;
/** Enough cells to guess by. Every guess about a column is then checked against all of it. */
const SAMPLED_CELLS = 2000;

/** The first whole lines, from `start`. */
function headOf(source: ByteSource, start: number): Uint8Array {
  const bytes = bytesOf(source, start, start + HEAD_BYTES);
  const isWhole = start + bytes.length === source.size;
  const end = isWhole ? bytes.length : Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR));
  if (end < 0)
    throw new InputError('The first line is over 1 MB long, so this is not a table that can be read.');
  const head = new Uint8Array(end + 1).fill(LF);
  head.set(bytes.subarray(0, end));
  return head;
}

function checkIsText(head: Uint8Array): void {
  const controls = head.subarray(0, 4096).filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length;
  if (controls > 2 && controls > Math.min(head.length, 4096) / 20)
    throw new InputError(
      'This is a binary file, not a table. Open CSV or other delimited text, a workbook, or a Parquet, SPSS, Stata, SAS or R file. If it is UTF-16 text, choose that encoding in the import settings.',
    );
  if (head.every((byte) => byte <= 32)) throw new InputError('The file is empty: it has no data.');
}

function guessMode(sample: readonly string[][], column: number, decimal: Decimal): Mode {
  const plain = decimal === 'comma' ? /^[-+]?[\d,]+(e[-+]?\d+)?$/i : /^[-+]?[\d.]+(e[-+]?\d+)?$/i;
  const cells = sample.map((row) => row[column] ?? '').filter((cell) => !isMissingAmount(cell));
  if (mayBeLists(cells)) return 'texts';
  return cells.filter((cell) => plain.test(cell)).length >= 0.8 * cells.length ? 'numbers' : 'texts';
}

function holdsAmounts(sample: readonly string[][], column: number): boolean {
  const looks = sample.map((row) => lookOf(row[column] ?? ''));
  return looks.filter((look) => look === 'amount').length > looks.filter((look) => look === 'word').length;
}

/** A quote in the header joins no lines if, with each line taken alone, the header stands right above rows as wide as itself. */
function firstRecords(
  head: Uint8Array,
  delimiter: Delimiter,
  settings: ImportSettings,
): Records & { layout: SheetLayout } {
  const most = HEAD_ROWS + (settings.skip ?? 0);
  const joined = splitRecords(head, delimiter, most);
  const lines = splitRecords(head, delimiter, most, false);
  const swallowed = lines.starts.findIndex((start, r) => start !== joined.starts[r]);
  if (swallowed > 0 && !settings.trustQuotes) {
    const layout = findLayout(lines.rows, settings);
    const [names, ...below] = lines.rows.slice(swallowed - 1, swallowed + 2);
    const isRow = (row: string[]): boolean =>
      row.length === names.length && row.some((cell) => lookOf(cell) === 'amount');
    if (layout.header.length > 1 && layout.firstDataRow === swallowed && below.every(isRow))
      return { ...lines, layout: { ...layout, notices: [misquotedNotice(), ...layout.notices] } };
  }
  return { ...joined, layout: findLayout(joined.rows, settings) };
}

function allLines(source: ByteSource, start: number): string[] {
  if (source.size > MOST_UNPACKED_BYTES)
    throw new InputError('Text of fixed width, or with each row in one cell, can be at most 500 MB.');
  return linesIn(bytesOf(source, start));
}

const textSource = (text: string): ByteSource => sourceOf(utf8fromStringLoose(text));

function readAligned(source: ByteSource, start: number, settings: ImportSettings): Imported {
  const text = tabbed(allLines(source, start).slice(settings.skip));
  const read = readText(textSource(text), { ...settings, delimiter: 'tab', skip: settings.skip && 0 });
  return { ...read, found: { ...read.found, delimiter: 'aligned' } };
}

/** Cells that each hold a line of a table. */
export function readCellsAsLines(cells: readonly string[], settings: ImportSettings): Imported {
  const read = readText(textSource(cells.join('\n')), settings);
  return { ...read, notices: [wrappedNotice(), ...read.notices] };
}

/** Delimited or aligned text, in UTF-8 or Windows-1252. */
export function readText(source: ByteSource, settings: ImportSettings, isTabbed = false): Imported {
  let start = bytesOf(source, 0, 3).join() === '239,187,191' ? 3 : 0;
  let head = headOf(source, start);
  checkIsText(head);
  const firstLine = splitRecords(head, 'none', 1);
  const declared = declaredDelimiter(firstLine.rows[0][0] + (head[4] === 9 ? '\t' : ''));
  if (declared) head = headOf(source, (start = Math.min(source.size, start + firstLine.starts[1])));
  if (areWrapped(linesIn(head.subarray(0, GLANCE_BYTES)), settings))
    return readCellsAsLines(unwrapped(allLines(source, start)), settings);
  const delimiter = settings.delimiter ?? declared ?? guessDelimiter(head, isTabbed);
  if (delimiter === 'aligned') return readAligned(source, start, settings);
  const { rows, starts, layout } = firstRecords(head, delimiter, { ...settings, range: undefined });

  const body = rows.slice(layout.firstDataRow).filter((row) => row.some(Boolean));
  const usualWidth = commonest(body.map((row) => row.length));
  // numpy and gnuplot put a # before the names.
  if (layout.header[0] === '#' && layout.header.length === usualWidth + 1) layout.header.shift();
  const areQuoted = head[starts[layout.firstDataRow]] === QUOTE;
  const isNamed = settings.rowNames !== false && hasRowNames(layout.header, body, areQuoted);
  const header = isNamed ? [ROW_NAME, ...layout.header] : layout.header;
  const named = header.findLastIndex(Boolean) + 1;
  const width = Math.max(named, Math.min(header.length || usualWidth, usualWidth));
  checkShape(0, width);

  const sample = body.slice(0, Math.max(5, SAMPLED_CELLS / width));
  const hints: Hints = {
    decimal: provenDecimal(sample.flat().map(tidy)),
    leansToComma: delimiter === 'semicolon',
  };
  const decimal = settings.decimal ?? hints.decimal ?? 'point';
  const exceptions = new Set(settings.precedent?.columns?.flatMap((own) => (own.decimal ? own.name : [])));
  const isUnsure =
    (hints.leansToComma || settings.precedent?.decimal === 'comma') && !settings.decimal && !hints.decimal;
  const modesFor = (count: number): Mode[] =>
    headerNames(header, count).map((name, column) => {
      const choice = choiceFor(name, settings);
      const isSpelt =
        choice.kind === 'categorical' || exceptions.has(name) || (choice.decimal ?? decimal) !== decimal;
      return isSpelt || (isUnsure && sample.some((row) => row[column]?.includes('.')))
        ? 'texts'
        : guessMode(sample, column, decimal);
    });
  const first = start + (starts[layout.firstDataRow] ?? head.length);
  const plan: ScanPlan = {
    start: Math.min(first, source.size),
    delimiter,
    decimal,
    width,
    modes: modesFor(width),
    endsEmpty: sample.filter((row) => row.length === width && !row[width - 1]).length > sample.length / 2,
    holdsAmounts:
      settings.trustQuotes || width < 2
        ? undefined
        : Array.from({ length: width }, (_, column) => holdsAmounts(sample, column)),
  };
  let scanned = scan(source, plan);
  if (scanned.widest > width)
    scanned = scan(source, { ...plan, modes: (plan.modes = modesFor(scanned.widest)) });
  let columns = plan.modes.map((_, column) => scanned.cells(column));

  const modes = columns.map((cells): Mode => (needsSpelling(cells, settings) ? 'texts' : 'skip'));
  if (modes.includes('texts')) {
    const spelt = scan(source, { ...plan, modes });
    columns = columns.map((cells, column) => (modes[column] === 'texts' ? spelt.cells(column) : cells));
  }
  const notices = [...layout.notices, ...(settings.encoding ? [] : garbledNotices(header, columns))];
  const dropped = Number(isNamed && areRowNumbers(columns[0]));
  if (isNamed)
    notices.push(rowNamesNotice(dropped > 0, !areQuoted && !dropped && delimiter !== 'whitespace'));
  const sheet = {
    header: header.slice(dropped),
    columns: columns.slice(dropped),
    rowCount: scanned.rowCount,
    hints,
    notices,
    remarks: flawRemarks(scanned.flawed, { width, rowCount: scanned.rowCount }, settings),
  };
  const found = { delimiter, decimal, skip: layout.skip, header: layout.header.length > 0 };
  return { ...assemble(sheet, settings), format: 'text', found };
}
