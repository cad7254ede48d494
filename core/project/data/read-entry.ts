import { cellsFrom } from '../../import/cells';
import { readLevels } from '../../import/levels';
import { DATE_ORDERS, type Spelling } from '../../import/settings';
import { isDateText } from '../../import/spelling/dates';
import { isNumeral, readDate, readNumber, spellingOfTexts } from '../../import/spelling/typed';
import { isMissingAmount, tidy } from '../../import/spelling/words';
import { InputError, type Notice } from '../../notice/notice';
import { sharedFloats } from '../../runtime/shared';
import { isBlank } from '../../table/edit';
import { type Column, numberColumn } from '../../table/table';
import type { Project } from '../project';
import { amountOfCode, missingCodesOf } from './missing-codes';
import { typedSpelling } from './typed-spelling';
import { readAmount, whyNoAmount } from './typed-values';

/** Texts on their way into a column. */
export interface ColumnEntry {
  column: Column;
  texts: readonly string[];
}

const filled = (texts: readonly string[]): string[] =>
  texts.map(tidy).filter((text) => !isMissingAmount(text));

/** As a number, 007 or an identifier of twenty digits would lose some of them. */
const isCode = (text: string): boolean =>
  /^0\d\d+$/.test(text) || (/^\d{16,}$/.test(text) && String(Number(text)) !== text);

/** The kind that all of these texts have. Undefined if none of them is a value. */
export function kindOfTexts(texts: readonly string[]): Column['kind'] | undefined {
  const all = (test: (text: string) => boolean): boolean =>
    texts.every((text) => isMissingAmount(tidy(text)) || test(tidy(text)));
  if (all(() => false)) return undefined;
  if (all((text) => isNumeral(text) && !isCode(text))) return 'numeric';
  return all(isDateText) ? 'date' : 'categorical';
}

/** A blank column takes the kind of what is entered first. */
const kindOf = ({ column, texts }: ColumnEntry): Column['kind'] =>
  isBlank(column) ? (kindOfTexts(texts) ?? column.kind) : column.kind;

const hasFractions = (column: Column): boolean =>
  column.kind === 'numeric' &&
  column.formula === undefined &&
  column.values.some((value) => Math.abs(value % 1) > 0);

/**
 * The project's spelling, with what it leaves open settled where the entry can be read in only one way.
 * Decimal points that are already on show settle the mark against the comma.
 */
export function spellingFor(project: Project, entries: readonly ColumnEntry[]): Spelling {
  const textsOf = (kind: Column['kind']): string[] =>
    entries.filter((entry) => kindOf(entry) === kind).flatMap(({ texts }) => filled(texts));
  const spelling = typedSpelling(project);
  if (!spelling.decimal) {
    const numbers = textsOf('numeric');
    const fits = (decimal: Spelling['decimal']): boolean =>
      numbers.every((text) => !Number.isNaN(readNumber(text, { decimal })));
    if (!fits(undefined) && fits('point') !== fits('comma')) {
      if (fits('point')) spelling.decimal = 'point';
      else if (!project.table.columns.some(hasFractions)) spelling.decimal = 'comma';
    }
  }
  if (!spelling.dateOrder) {
    const dates = textsOf('date');
    const orders = DATE_ORDERS.filter((dateOrder) =>
      dates.every((text) => !Number.isNaN(readDate(text, { dateOrder }))),
    );
    if (orders.length === 1) spelling.dateOrder = orders[0];
  }
  return spelling;
}

export function spellingNotices(before: Spelling, after: Spelling): Notice[] {
  if (before.decimal === after.decimal || after.decimal !== 'comma') return [];
  const message =
    'Numbers are now typed and shown with a decimal comma. Edit › Decimal mark, on the Data tab, changes that.';
  return [{ code: 'decimal-comma', tone: 'info', message }];
}

function adviceOn(kind: Column['kind'], refused: string): string[] {
  if (refused.startsWith('='))
    return ['A formula belongs to a whole column: choose Compute on the Data tab.'];
  if (kindOfTexts([refused]) !== kind) return [];
  return [`To change the ${kind === 'date' ? 'date order' : 'decimal mark'}, use the Data tab’s Edit menu.`];
}

/** The texts as cells for their column. One that does not fit is refused, under the name that `cellName` gives it. */
export function readEntry(
  project: Project,
  entry: ColumnEntry,
  spelling: Spelling,
  cellName: (index: number) => string,
): Column {
  const { column, texts } = entry;
  const { name } = column;
  const kind = kindOf(entry);
  const codes = missingCodesOf(project, name);
  if (kind === 'categorical') {
    const keepMarks = column.kind === 'categorical' && column.levels.includes('NA');
    const cells = cellsFrom(texts.length, (row) => texts[row] || ' ');
    return readLevels({ texts: cells.texts, codes: cells.codes }, { name, keepMarks }, codes).column;
  }
  const missing = codes.map((code) => amountOfCode(kind, code));
  const written = spellingOfTexts(texts, spelling);
  const values = sharedFloats(texts.length).fill(NaN);
  texts.map(tidy).forEach((text, index) => {
    if (isMissingAmount(text) || codes.includes(text)) return;
    const value = readAmount(kind, text, written);
    if (Number.isNaN(value)) {
      const why = [whyNoAmount(kind, text, spelling), 'Nothing was entered.', ...adviceOn(kind, text)];
      throw new InputError(`${cellName(index)}: ${why.join(' ')}`);
    }
    if (!missing.includes(value)) values[index] = value;
  });
  return numberColumn(name, values, kind);
}
