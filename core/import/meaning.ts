import type { Notice } from '../notice/notice';
import { counted, listText, noticeRows, rowsText } from '../notice/phrases';
import { sharedFloats } from '../runtime/shared';
import { dateText } from '../table/cell-text';
import { type Column, numberColumn, type NumberColumn } from '../table/table';
import { type Cells, cellsFrom, plainCount, rowsWithText, spelledOut, textCounts } from './cells';
import { readLevels } from './levels';
import { type Hints, readDates, type Reading, readNumbers, sharedUnit, type Tally } from './readings';
import { type ColumnChoice, rereadFix } from './settings';
import { daysToSerial, serialToDays } from './spelling/dates';
import { isNumberText } from './spelling/numbers';
import { isMissingAmount, quoted, tidy } from './spelling/words';

export interface Meaning {
  column: Column;
  notices: Notice[];
}

export interface Context extends Hints {
  /** The user's own missing marks. */
  missing?: readonly string[];
}

/** A column stays numeric with one word among three numbers, or with words in up to a fifth of its cells. */
const areFew = (words: number, amounts: number): boolean =>
  words <= amounts / 4 || (words === 1 && amounts > 2);

/** A class such as "3+" or "5 or more" that several rows share makes the numbers beside it classes too. */
const hasOpenClass = ({ texts, counts }: Tally): boolean =>
  texts.some((text, code) => counts[code] > 1 && /^\d+ ?(\+|or more|and over)$/.test(text));

function tallyOf(cells: Cells, { missing = [] }: Context): Tally & { filled: number } {
  const counts = textCounts(cells);
  let filled = 0;
  const texts = cells.texts.map((raw, code) => {
    const text = tidy(raw);
    if (!counts[code] || isMissingAmount(text) || missing.includes(text)) return '';
    filled += counts[code];
    return text;
  });
  return { texts, counts, filled };
}

/** Whether the column's meaning depends on how its plain numbers were spelt: 007 as a level, or 1.375 beside 1.234,5. */
export function needsSpelling(cells: Cells, context: Context): boolean {
  if (!plainCount(cells)) return false;
  const { texts, filled } = tallyOf(cells, context);
  return !areFew(filled, plainCount(cells)) || texts.some(isNumberText);
}

function amountColumn(
  name: string,
  kind: NumberColumn['kind'],
  cells: Cells,
  reading: Reading,
  context: Context,
): NumberColumn {
  const { codes, plain } = cells;
  const marks =
    kind === 'numeric' ? (context.missing ?? []).filter(Boolean).map(Number).filter(Number.isFinite) : [];
  const areSerials = kind === 'date' && plain && !plain.areDates && plainCount(cells) > 0;
  if (plain && !reading.fitting && !marks.length && !areSerials)
    return { kind, name, values: plain.values, extent: plain.extent };
  const values = sharedFloats((plain?.values ?? codes).length);
  if (plain) values.set(areSerials ? plain.values.map((serial) => serialToDays(serial)) : plain.values);
  for (let i = 0; i < codes.length; i++) values[plain ? plain.rows[i] : i] = reading.values[codes[i]];
  if (marks.length) values.forEach((value, row) => marks.includes(value) && (values[row] = NaN));
  return numberColumn(name, values, kind);
}

/** Dates asked for as numbers are a spreadsheet's serials, which read back as the same dates. */
function asSerials(cells: Cells): Cells {
  const days = cells.plain?.values ?? [];
  return cellsFrom(days.length, (row) => daysToSerial(days[row]));
}

function misfitsText(
  cells: Cells,
  { texts }: Tally,
  reading: Reading,
  noun: string,
): { text: string; rows: number[] } {
  const isMisfit = (code: number): boolean => texts[code] !== '' && Number.isNaN(reading.values[code]);
  const rows = rowsWithText(cells, isMisfit);
  const words = texts.filter((_, code) => isMisfit(code));
  const examples = listText(words.slice(0, 4).map(quoted), 4, words.length);
  const what = rows.length === 1 ? `is not a ${noun}` : `are not ${noun}s`;
  return {
    text: `${counted(rows.length, 'cell')} that ${what}: ${examples}, in ${rowsText(rows, 5)}`,
    rows: noticeRows(rows),
  };
}

function serialNotices({ name, kind, values, extent }: NumberColumn): Notice[] {
  if (kind !== 'numeric' || extent.min < 15_000 || extent.max > 65_000 || extent.min > extent.max) return [];
  if (!/(\b|_)(date|when|day|datum|fecha|dob)(\b|_)/i.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')))
    return [];
  const example = values.find(Number.isFinite) ?? NaN;
  const message = `${name} was read as numbers, but may hold spreadsheet date serials: ${example} would be ${dateText(serialToDays(example))}.`;
  return [
    {
      code: 'serial-dates',
      message,
      fixes: [rereadFix('Read as dates', { columns: [{ name, kind: 'date' }] })],
    },
  ];
}

function identifierNotices({ name, kind, extent }: NumberColumn): Notice[] {
  if (kind !== 'numeric' || extent.min < 1e14 || extent.max <= Number.MAX_SAFE_INTEGER || extent.max >= 1e24)
    return [];
  const message = `${name} has numbers of more than 15 digits, whose last digits cannot be kept. If they are identifiers, read them as categories.`;
  return [
    {
      code: 'long-numbers',
      message,
      fixes: [rereadFix('Read as categories', { columns: [{ name, kind: 'categorical' }] })],
    },
  ];
}

/**
 * The one place that decides what cells mean, from the whole column: for every file format, for pastes and for typing.
 * `choice` holds what the user has decided already.
 */
export function interpret(cells: Cells, choice: ColumnChoice, context: Context = {}): Meaning {
  const { name } = choice;
  const areDates = cells.plain?.areDates ?? false;
  const asLevels = (): Meaning =>
    readLevels(spelledOut(cells, areDates ? dateText : String), choice, context.missing);
  if (choice.kind === 'categorical') return asLevels();
  if (choice.kind === 'numeric' && areDates) return interpret(asSerials(cells), choice, context);

  const tally = tallyOf(cells, context);
  const plain = plainCount(cells);
  const numbers = readNumbers(tally, choice, context);
  const dates =
    numbers.fitting === tally.filled && choice.kind !== 'date'
      ? undefined
      : readDates(tally, choice, context);
  const mostAreDates = areDates || (dates?.fitting ?? 0) > numbers.fitting + plain;
  const kind = choice.kind ?? (mostAreDates ? 'date' : 'numeric');
  const reading = kind === 'date' && dates ? dates : numbers;
  if (choice.kind === 'date')
    numbers.values.forEach((serial, code) => {
      if (Number.isNaN(serial) || Number.isNaN((reading.values[code] = serialToDays(serial)))) return;
      reading.fitting += tally.counts[code];
    });

  const noun = kind === 'date' ? 'date' : 'number';
  // A bare number among dates is no date, unless the user says so.
  const hasBareNumbers = kind === 'date' && !choice.kind && !areDates && plain > 0;
  if (hasBareNumbers) return interpret(spelledOut(cells, String), choice, context);
  const amounts = reading.fitting + plain;
  const words = tally.filled - reading.fitting;
  if (choice.kind || (areFew(words, amounts) && !hasOpenClass(tally))) {
    const levels = amounts || choice.kind ? undefined : asLevels();
    // Only marks such as "-" or "None", and no number among them.
    if (levels?.column.kind === 'categorical' && levels.column.levels.length) return levels;
    const column = amountColumn(name, kind, cells, reading, context);
    const notices = [
      ...reading.notices,
      ...(choice.kind ? [] : [...serialNotices(column), ...identifierNotices(column)]),
    ];
    if (words) {
      const { text, rows } = misfitsText(cells, tally, reading, noun);
      const fixes = [
        rereadFix('Read the column as categories', { columns: [{ name, kind: 'categorical' }] }),
      ];
      const message = `${name} has ${text}. ${words === 1 ? 'It was' : 'They were'} read as missing.`;
      notices.push({ code: 'words-among-numbers', message, rows, fixes });
    }
    return { column, notices };
  }

  const { column, notices } = asLevels();
  const unit = sharedUnit(tally.texts);
  const fixes = [rereadFix(`Read as ${noun}s`, { columns: [{ name, kind }] })];
  if (unit) {
    const message = `${name} was read as categories, because its numbers are followed by the unit ${quoted(unit.trim())}.`;
    notices.push({ code: 'units-in-cells', message, fixes });
  } else if (amounts >= words) {
    const { text, rows } = misfitsText(cells, tally, reading, noun);
    notices.push({
      code: 'mixed-column',
      message: `${name} was read as categories, because it has ${text}.`,
      rows,
      fixes,
    });
  }
  return { column, notices };
}
