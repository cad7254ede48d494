import type { Notice } from '../notice/notice';
import { checkpoint } from '../runtime/host';
import type { Column } from '../table/table';
import { calendarNotices } from './calendar-order';
import type { Cells } from './cells';
import { firstYearAround } from './evidence/century';
import {
  type FoundCode,
  withoutCodeLevels,
  withoutMissingCodes,
  withoutNoDates,
} from './evidence/missing-codes';
import { withDottedMonths } from './evidence/months';
import { withSerialsAsDates } from './evidence/serials';
import { interpret, type Meaning } from './meaning';
import type { Hints } from './hints';
import { choiceFor, type ColumnPrecedent, type ImportSettings, type Spelling } from './settings';
import { isShareIn, withPercentCells } from './signs';
import { isAccountingZero, provenDecimal } from './spelling/numbers';
import { tidy } from './spelling/words';

/** Enough cells of a column to show a decimal point. */
const SAMPLED_ROWS = 100;

export interface ReadColumns {
  /** By position in the sheet. One with no name and no value is undefined. */
  columns: (Column | undefined)[];
  notices: Notice[];
  spelling: Spelling;
  precedents: ColumnPrecedent[];
  missingCodes: FoundCode[];
}

interface FileMeaning extends Meaning {
  found?: FoundCode[];
  /** Set where it has percentages. */
  isShare?: boolean;
}

const showsPoint = (cells?: Cells): boolean =>
  !!cells &&
  (cells.plain?.values.subarray(0, SAMPLED_ROWS).some((value) => Math.abs(value % 1) > 0) ||
    provenDecimal(cells.texts.slice(0, SAMPLED_ROWS)) === 'point');

/** What all the columns that settle a point agree on. */
function agreed<Key extends keyof Spelling>(
  meanings: readonly (Meaning | undefined)[],
  key: Key,
): Spelling[Key] {
  const values = new Set(meanings.flatMap((meaning) => meaning?.spelling?.[key] ?? []));
  return values.size === 1 ? ([...values][0] as Spelling[Key]) : undefined;
}

const hasNotice = (meaning: Meaning | undefined, wanted: string): boolean =>
  !!meaning?.notices.some(({ code }) => code === wanted);

/** A notice about a column is a doubt that bears on that column alone. */
export const about = ({ name }: Column, notice: Notice): Notice =>
  notice.doubt
    ? notice
    : { ...notice, doubt: { chosen: notice.message, isOpen: notice.tone !== 'info', column: name } };

export function precedentOf(meaning: FileMeaning, file: Spelling): ColumnPrecedent {
  const { column, spelling = {}, found, isShare } = meaning;
  const { name, kind } = column;
  const firstYear = kind === 'date' ? firstYearAround(column.extent) : undefined;
  return {
    name,
    kind,
    ...(spelling.decimal && spelling.decimal !== file.decimal && { decimal: spelling.decimal }),
    ...(spelling.dateOrder && spelling.dateOrder !== file.dateOrder && { dateOrder: spelling.dateOrder }),
    ...(firstYear !== undefined && { firstYear }),
    ...(kind === 'numeric' && column.extent.min < 0 && { isSigned: true }),
    ...(hasNotice(meaning, 'year-first') && { isYearFirst: true }),
    ...(isShare !== undefined && { isShare }),
    ...(found && { missing: found.map(({ code }) => code) }),
  };
}

/** Decides what a file's columns mean, each from its own cells first, then from its neighbours and from an earlier file. */
export function readColumns(
  columns: readonly (Cells | undefined)[],
  names: readonly string[],
  hints: Hints,
  settings: ImportSettings,
): ReadColumns {
  const { columns: earlierColumns = [], ...earlier } = settings.precedent ?? {};
  const precedents = new Map(earlierColumns.map((precedent) => [precedent.name, precedent]));
  const isPointShown = (settings.decimal ?? hints.decimal) !== 'comma' && columns.some(showsPoint);

  function read(position: number, dateOrder?: Spelling['dateOrder']): FileMeaning | undefined {
    checkpoint({ label: 'Reading the columns', fraction: position / names.length });
    const cells = columns[position];
    if (!cells) return;
    const choice = choiceFor(names[position], settings);
    const own = precedents.get(choice.name);
    const precedent = { ...earlier, ...own };
    const dashes = choice.isDashMissing ? cells.texts.map(tidy).filter(isAccountingZero) : [];
    const context = {
      ...hints,
      // A column that differed from the rest of its file may do so again.
      decimal: own?.decimal ? undefined : hints.decimal,
      dateOrder: own?.dateOrder ? undefined : dateOrder,
      missing: [...(settings.missing ?? []), ...(choice.missing ?? []), ...dashes],
      isPointShown,
      precedent,
    };
    const scaled = withPercentCells(cells, choice, context);
    const meaning = interpret(scaled.cells, choice, context);
    if (meaning.column.kind === 'categorical' && !choice.keepMarks) {
      const { column, notices } = withoutCodeLevels(meaning.column, choice);
      return {
        column,
        notices: [...meaning.notices, ...notices, ...(choice.kind ? [] : calendarNotices(column))],
      };
    }
    if (meaning.column.kind === 'date' && !choice.missing) {
      const { column, notices } = withoutNoDates(meaning.column);
      return { ...meaning, column, notices: [...meaning.notices, ...notices] };
    }
    if (meaning.column.kind !== 'numeric') return meaning;
    const cleared = choice.missing
      ? { column: meaning.column, notices: [] }
      : withoutMissingCodes(meaning.column, precedent);
    const dated = choice.kind
      ? undefined
      : (withSerialsAsDates(cleared.column, precedent) ?? withDottedMonths(cleared.column, precedent));
    const first = hasNotice(meaning, 'percent') ? undefined : scaled;
    const notices = [first, meaning, cleared, dated].flatMap((step) => step?.notices ?? []);
    const hasPercents = hints.percentColumns?.has(choice.name) || hasNotice(meaning, 'percent');
    const isShare = hasPercents ? isShareIn(choice, context) : choice.isShare;
    return { ...meaning, ...cleared, ...dated, notices, isShare };
  }

  const alone = columns.map((_, position) => read(position));
  const isAmbiguous = (meaning?: Meaning): boolean => hasNotice(meaning, 'ambiguous-date');
  const proven = agreed(
    alone.filter((meaning) => !isAmbiguous(meaning)),
    'dateOrder',
  );
  const shown = proven ?? agreed(alone, 'dateOrder');
  const meanings = alone.map((meaning, position) =>
    shown && isAmbiguous(meaning) && meaning?.spelling?.dateOrder !== shown ? read(position, shown) : meaning,
  );
  // The commas of a list prove no decimal mark.
  const hasLists = meanings.some((meaning) => hasNotice(meaning, 'lists'));
  const spelling = {
    decimal:
      settings.decimal ??
      (hasLists ? undefined : hints.decimal) ??
      agreed(meanings, 'decimal') ??
      earlier.decimal,
    dateOrder: settings.dateOrder ?? shown ?? earlier.dateOrder,
  };
  const present = meanings.filter((meaning) => meaning !== undefined);
  return {
    columns: meanings.map((meaning) => meaning?.column),
    notices: present.flatMap(({ column, notices }) => notices.map((notice) => about(column, notice))),
    spelling,
    precedents: present.map((meaning) => precedentOf(meaning, spelling)),
    missingCodes: present.flatMap(({ column, found = [] }) => (column.kind === 'numeric' ? found : [])),
  };
}
