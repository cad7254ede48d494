import type { Notice } from '../notice/notice';
import { counted, firstRowsText, listText, noticeRows } from '../notice/phrases';
import { sharedFloats } from '../runtime/shared';
import { dateText } from '../table/cell-text';
import { type Column, numberColumn, type NumberColumn } from '../table/table';
import { type Cells, cellsFrom, plainCount, rowsWithText, sampleOf, spelledOut, textCounts } from './cells';
import { noneCount, weighWords } from './evidence/classes';
import { identifierNotices, isPadded, labelVerdict, mayBeIdentifiers } from './evidence/labels';
import { readDates } from './read-dates';
import { readLevels } from './levels';
import type { Hints } from './hints';
import { type Reading, readNumbers, sharedUnit, type Tally } from './readings';
import { type ColumnChoice, type Kind, rereadFix, type Spelling } from './settings';
import { type Grounds, kindNotice } from './kind-doubt';
import { daysToSerial, numberToDays } from './spelling/dates';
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

/** Infinities are no numbers that a model can use, but no sign of categories either. */
const infiniteCount = ({ texts, counts }: Pick<Tally, 'texts' | 'counts'>): number =>
  texts.reduce(
    (sum, text, code) =>
      text.length < 10 && /^[-+−]?(inf|infinity|∞)$/i.test(text) ? sum + counts[code] : sum,
    0,
  );

function tallyOf(cells: Cells, { missing = [] }: Context, isKindChosen = false): Tally {
  const counts = textCounts(cells);
  let filled = 0;
  const texts = cells.texts.map((raw, code) => {
    const text = tidy(raw);
    if (!counts[code] || (isMissingAmount(text) && !/^none$/i.test(text)) || missing.includes(text))
      return '';
    filled += counts[code];
    return text;
  });
  const half =
    (filled + plainCount(cells) + infiniteCount({ texts, counts }) + noneCount({ texts, counts })) / 2;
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
  if (plain) values.set(areSerials ? plain.values.map(numberToDays) : plain.values);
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
    text: `${counted(rows.length, 'cell')} that ${what}: ${examples}, in ${firstRowsText(rows, 5)}`,
    rows: noticeRows(rows),
  };
}

const SAMPLED_ROWS = 500;

/** Among very many texts, a sample shows those that are plainly names or ids: hardly any two alike, and no amounts. */
function areNames(cells: Cells, choice: ColumnChoice, context: Context): boolean {
  if (plainCount(cells) || cells.texts.length < 100 * SAMPLED_ROWS) return false;
  const { column, notices } = interpret(sampleOf(cells, SAMPLED_ROWS), choice, context);
  return column.kind === 'categorical' && column.levels.length > 0.9 * SAMPLED_ROWS && !notices.length;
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
  if (choice.kind === 'categorical' || areNames(cells, choice, context)) return asLevels();
  if (choice.kind === 'numeric' && areDates) return interpret(asSerials(cells), choice, context);

  const tally = tallyOf(cells, context, choice.kind !== undefined);
  const plain = plainCount(cells);
  const asLevelsSince = (grounds: Grounds, other: Kind = 'numeric'): Meaning => {
    const { column, notices } = asLevels();
    const notice = kindNotice(name, 'categorical', other, grounds);
    return { column, notices: [...notices, notice] };
  };
  const isDecided = choice.kind !== undefined || areDates;
  // A workbook keeps only the codes that need it as text.
  if (!isDecided && plain && tally.texts.some(isPadded))
    return interpret(spelledOut(cells, String), choice, context);
  const verdict = isDecided || plain ? undefined : labelVerdict(name, tally, context);
  if (verdict?.areLabels) return asLevelsSince(verdict.doubt);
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
      if (Number.isNaN(serial) || Number.isNaN((reading.values[code] = numberToDays(serial)))) return;
      reading.fitting += tally.counts[code];
    });

  const noun = amountNoun(kind);
  // A bare number among dates is no date, unless the user says so.
  const hasBareNumbers = kind === 'date' && !choice.kind && !areDates && plain > 0;
  if (hasBareNumbers) return interpret(spelledOut(cells, String), choice, context);
  const amounts = reading.fitting + plain;
  const words = tally.filled - reading.fitting;
  const { hasClass, gaps } = weighWords(cells, tally, reading, amounts);
  if (choice.kind || (areFew(words - gaps - (amounts && infiniteCount(tally)), amounts) && !hasClass)) {
    const levels = amounts || choice.kind ? undefined : asLevels();
    // Only marks such as "-" or "None", and no number among them.
    if (levels?.column.kind === 'categorical' && levels.column.levels.length) return levels;
    const column = amountColumn(name, kind, cells, reading, context);
    const notices = [...reading.notices, ...(choice.kind ? [] : identifierNotices(column))];
    if (verdict) notices.push(kindNotice(name, 'numeric', 'categorical', verdict.doubt));
    if (words) {
      const { text, rows } = misfitsText(cells, tally, reading, noun);
      const message = `${name} has ${text}. ${words === 1 ? 'It was' : 'They were'} read as missing.`;
      const other = rereadFix('Read the column as categories', { columns: [{ name, kind: 'categorical' }] });
      notices.push({ code: 'words-among-numbers', message, rows, fixes: [other] });
    }
    return { column, notices, spelling: reading.spelling };
  }

  const unit = sharedUnit(tally.texts);
  if (unit) {
    const why = `Its numbers are followed by the unit ${quoted(unit.trim())}`;
    return asLevelsSince({ code: 'units-in-cells', why, isOpen: true }, kind);
  }
  const time = tally.texts.find(Boolean) ?? '';
  if (tally.texts.every((text) => !text || parseClock(text) >= 0)) {
    const why = `It holds times. As a number, ${quoted(time)} would be ${Number(parseClock(time).toFixed(4))}`;
    return asLevelsSince({ code: 'times', why, isOpen: true });
  }
  if (amounts < words) return asLevels();
  const { text, rows } = misfitsText(cells, tally, reading, noun);
  return asLevelsSince({ code: 'mixed-column', why: `It has ${text}`, isOpen: !hasClass, rows }, kind);
}
