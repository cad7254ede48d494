import type { Notice } from '../notice/notice';
import { counted, listText, noticeRows, rowsText } from '../notice/phrases';
import { sharedFloats } from '../runtime/shared';
import { dateText } from '../table/cell-text';
import { type Column, numberColumn, type NumberColumn } from '../table/table';
import { type Cells, cellsFrom, plainCount, rowsWithText, spelledOut, textCounts } from './cells';
import { readLevels } from './levels';
import { type Hints, readDates, type Reading, readNumbers, sharedUnit, type Tally } from './readings';
import { type ColumnChoice, type Kind, rereadFix, type Spelling } from './settings';
import { mayBeIdentifiers, suspicions } from './suspicions';
import { daysToSerial, serialToDays } from './spelling/dates';
import { isNumberText, parseClock } from './spelling/numbers';
import { amountNoun, isMissingAmount, quoted, tidy } from './spelling/words';

export interface Meaning {
  column: Column;
  notices: Notice[];
  /** What the column's cells, or the user, settled. */
  spelling?: Spelling;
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

/** Infinities are no numbers that a model can use, but no sign of categories either. */
const infiniteCount = ({ texts, counts }: Pick<Tally, 'texts' | 'counts'>): number =>
  texts.reduce(
    (sum, text, code) =>
      text.length < 10 && /^[-+−]?(inf|infinity|∞)$/i.test(text) ? sum + counts[code] : sum,
    0,
  );

/** Whole numbers with leading zeros, or with more digits than a number holds. Returns one of those. */
function codeAmong({ texts }: Tally): string | undefined {
  if (!texts.every((text) => /^\d*$/.test(text))) return;
  const areLong = texts.every((text) => !text || (text.length > 14 && text.length < 25));
  return texts.find((text) => /^0\d\d/.test(text) || (areLong && !Number.isSafeInteger(Number(text))));
}

function tallyOf(cells: Cells, { missing = [] }: Context, isKindChosen = false): Tally {
  const counts = textCounts(cells);
  let filled = 0;
  const texts = cells.texts.map((raw, code) => {
    const text = tidy(raw);
    if (!counts[code] || isMissingAmount(text) || missing.includes(text)) return '';
    filled += counts[code];
    return text;
  });
  const half = (filled + plainCount(cells) + infiniteCount({ texts, counts })) / 2;
  return { texts, counts, filled, mostMisfits: isKindChosen ? Infinity : half };
}

/** Whether the column's meaning depends on how its plain numbers were spelt: 007 as a level, or 1.375 beside 1.234,5. */
export function needsSpelling(cells: Cells, context: Context): boolean {
  if (!plainCount(cells)) return false;
  const { texts, filled } = tallyOf(cells, context);
  return (
    mayBeIdentifiers(cells.plain?.extent) || !areFew(filled, plainCount(cells)) || texts.some(isNumberText)
  );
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

  const tally = tallyOf(cells, context, choice.kind !== undefined);
  const plain = plainCount(cells);
  const asLevelsSince = (code: string, cause: string, kind: Kind = 'numeric', rows?: number[]): Meaning => {
    const { column, notices } = asLevels();
    const fixes = [
      rereadFix(kind === 'date' ? 'Read as dates' : 'Read as numbers', { columns: [{ name, kind }] }),
    ];
    const message = `${name} was read as categories, because ${cause}.`;
    return { column, notices: [...notices, { code, message, fixes, ...(rows && { rows }) }] };
  };
  const codeText = choice.kind || plain ? undefined : codeAmong(tally);
  if (codeText)
    return asLevelsSince('codes', `as a number ${quoted(codeText)} would lose some of its digits`);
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

  const noun = amountNoun(kind);
  // A bare number among dates is no date, unless the user says so.
  const hasBareNumbers = kind === 'date' && !choice.kind && !areDates && plain > 0;
  if (hasBareNumbers) return interpret(spelledOut(cells, String), choice, context);
  const amounts = reading.fitting + plain;
  const words = tally.filled - reading.fitting;
  if (choice.kind || (areFew(words - (amounts && infiniteCount(tally)), amounts) && !hasOpenClass(tally))) {
    const levels = amounts || choice.kind ? undefined : asLevels();
    // Only marks such as "-" or "None", and no number among them.
    if (levels?.column.kind === 'categorical' && levels.column.levels.length) return levels;
    const column = amountColumn(name, kind, cells, reading, context);
    const notices = [...reading.notices, ...(choice.kind ? [] : suspicions(column, choice.missing))];
    if (words) {
      const { text, rows } = misfitsText(cells, tally, reading, noun);
      const fixes = [
        rereadFix('Read the column as categories', { columns: [{ name, kind: 'categorical' }] }),
      ];
      const message = `${name} has ${text}. ${words === 1 ? 'It was' : 'They were'} read as missing.`;
      notices.push({ code: 'words-among-numbers', message, rows, fixes });
    }
    return { column, notices, spelling: reading.spelling };
  }

  const unit = sharedUnit(tally.texts);
  if (unit)
    return asLevelsSince(
      'units-in-cells',
      `its numbers are followed by the unit ${quoted(unit.trim())}`,
      kind,
    );
  const time = tally.texts.find(Boolean) ?? '';
  if (tally.texts.every((text) => !text || parseClock(text) >= 0))
    return asLevelsSince(
      'times',
      `it holds times. As a number, ${quoted(time)} would be ${Number(parseClock(time).toFixed(4))}`,
    );
  if (amounts < words) return asLevels();
  const { text, rows } = misfitsText(cells, tally, reading, noun);
  return asLevelsSince('mixed-column', `it has ${text}`, kind, rows);
}
