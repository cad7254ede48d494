import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import { dateText } from '../table/cell-text';
import { centuryOf } from './evidence/century';
import { showsMonths } from './evidence/months';
import { spacingOf } from './evidence/spacing';
import { withDaysUnswapped } from './evidence/swapped-days';
import type { Hints } from './hints';
import { better, misfitsToBeat, readEach, type Reading, type Tally } from './readings';
import { type ColumnChoice, type DateOrder, rereadFix } from './settings';
import { parseDate, parseMonth, shortYearOf, USUAL_FIRST_YEAR } from './spelling/dates';
import { quoted } from './spelling/words';

const opposite = (order: DateOrder): DateOrder => (order === 'day-first' ? 'month-first' : 'day-first');
const inWords = (order: DateOrder): string => order.replace('-', ' ');

/** The years that are written with two digits. One text of each day is enough to look at. */
function shortYears({ texts }: Tally, { values }: Reading): number[] {
  const example = texts[values.findIndex(Number.isFinite)] ?? '';
  if (shortYearOf(example) === undefined) return [];
  const byDay = new Map<number, string>();
  values.forEach((value, code) => Number.isFinite(value) && byDay.set(Math.floor(value), texts[code]));
  return [...new Set([...byDay.values()].map(shortYearOf))].filter((year) => year !== undefined);
}

/** Which hundred years these two-digit years fall in, where there is a choice to tell of. */
function readCentury(
  name: string,
  years: readonly number[],
  { precedent }: Hints,
): { firstYear: number; notice: Notice } | undefined {
  if (!years.length) return;
  const earlier = precedent?.firstYear;
  const own = centuryOf(name, years);
  const firstYear = earlier ?? own?.firstYear ?? USUAL_FIRST_YEAR;
  const rangeText = (from: number): string => {
    const moved = years.map((year) => from + ((year - from + 1000) % 100));
    return [...new Set([Math.min(...moved), Math.max(...moved)])].join(' to ');
  };
  const isUsual = rangeText(firstYear) === rangeText(USUAL_FIRST_YEAR);
  const isOwn = own !== undefined && rangeText(own.firstYear) === rangeText(firstYear);
  if (isUsual && !isOwn) return;
  const others = [USUAL_FIRST_YEAR, ...(own ? [own.firstYear, own.otherFirstYear] : [])];
  const fixes = [...new Map(others.map((year) => [rangeText(year), year]))]
    .filter(([range]) => range !== rangeText(firstYear))
    .map(([range, year]) => rereadFix(`Read as ${range}`, { columns: [{ name, firstYear: year }] }));
  const reason = own?.isOpen ? 'No cell shows the century' : 'That keeps its dates together';
  const notice = doubtNotice({
    code: 'two-digit-years',
    chosen: `In ${name}, two-digit years were read as ${rangeText(firstYear)}`,
    why: isOwn ? reason : 'That is nearest to the data read before',
    isOpen: isOwn && own.isOpen,
    column: name,
  });
  return { firstYear, notice: { ...notice, fixes } };
}

interface OrderVerdict {
  order: DateOrder;
  why: string;
  isOpen: boolean;
}

/** For a column whose every date can be read both ways. What is known of the file comes before the column's spacing. */
function orderVerdict(usual: DateOrder, first: Reading, second: Reading, hints: Hints): OrderVerdict {
  const [forUsual, forOther] = [
    spacingOf(first.values, second.values),
    spacingOf(second.values, first.values),
  ];
  if (forUsual === 'regular')
    return { order: usual, why: 'Only so are its dates evenly spaced', isOpen: false };
  if (hints.dateOrder ?? hints.precedent?.dateOrder) {
    const source = hints.dateOrder ? 'Another column has' : 'The data read before had';
    const isOpen = forOther === 'regular';
    const against = isOpen ? ', but these dates would be evenly spaced in the other' : '';
    return { order: usual, why: `${source} that order${against}`, isOpen };
  }
  if (forOther === 'regular')
    return { order: opposite(usual), why: 'Only so are its dates evenly spaced', isOpen: false };
  const order = forOther ? opposite(usual) : usual;
  return { order, why: 'No cell shows whether the day or the month comes first', isOpen: true };
}

function readInOrder(tally: Tally, choice: ColumnChoice, hints: Hints, firstYear: number): Reading {
  const { name, dateOrder } = choice;
  const { texts } = tally;
  const yearLast = texts.find((text) => /^\d\d?[-/.] ?\d/.test(text));
  // Where dates have points, the day comes first.
  const hasPoints = /^\d+\./.test(yearLast ?? '');
  const known = dateOrder ?? hints.dateOrder ?? hints.precedent?.dateOrder;
  const custom = hasPoints || hints.leansToComma ? 'day-first' : 'month-first';
  const usual = hasPoints && !dateOrder ? custom : (known ?? custom);
  const takesMonths = choice.kind === 'date' || hints.precedent?.kind === 'date' || showsMonths(tally);
  const parse = (text: string, order: DateOrder): number => {
    const date = parseDate(text, order, firstYear);
    return takesMonths && Number.isNaN(date) ? parseMonth(text, firstYear) : date;
  };
  const first = readEach(tally, (text) => parse(text, usual), tally.mostMisfits);
  if (!yearLast) return first;
  if (dateOrder) return { ...first, spelling: { dateOrder } };
  const mostMisfits = misfitsToBeat(tally, first);
  const second = readEach(tally, (text) => parse(text, opposite(usual)), mostMisfits);
  const { reading, doubt } = better(first, second);
  if (hasPoints || first.fitting !== second.fitting)
    return { ...reading, spelling: { dateOrder: reading === first ? usual : opposite(usual) } };
  if (doubt < 0) return first;

  const { order, why, isOpen } = orderVerdict(usual, first, second, hints);
  const [taken, left] = order === usual ? [first, second] : [second, first];
  const [date, otherDate] = [taken, left].map(({ values }) => dateText(values[doubt]));
  const notice = doubtNotice({
    code: 'ambiguous-date',
    chosen: `In ${name}, ${quoted(texts[doubt])} was read ${inWords(order)}, as ${date} and not ${otherDate}`,
    why,
    other: rereadFix(`Read ${inWords(opposite(order))}`, { columns: [{ name, dateOrder: opposite(order) }] }),
    isOpen,
    column: name,
    spelling: { dateOrder: order },
  });
  return { ...taken, notices: [notice], spelling: isOpen ? undefined : { dateOrder: order } };
}

function readYearLast(tally: Tally, choice: ColumnChoice, hints: Hints): Reading {
  const usual = readInOrder(tally, choice, hints, choice.firstYear ?? USUAL_FIRST_YEAR);
  const century = choice.firstYear === undefined && readCentury(choice.name, shortYears(tally, usual), hints);
  if (!century) return usual;
  const reading = readInOrder(tally, choice, hints, century.firstYear);
  return { ...reading, notices: [...reading.notices, century.notice] };
}

const THREE_PAIRS = /^(\d\d)([-/.])(\d\d)\2(\d\d)(?=$|[ T])/;

/** 24-01-31 has its year last, unless only the other reading spaces the dates evenly. */
export function readDates(tally: Tally, choice: ColumnChoice, hints: Hints): Reading {
  const { name } = choice;
  const usual = withDaysUnswapped(tally, readYearLast(tally, choice, hints), choice);
  const known = choice.isYearFirst ?? hints.precedent?.isYearFirst;
  const example = tally.texts.findIndex(Boolean);
  if (known === false || (choice.dateOrder && !known) || !THREE_PAIRS.test(tally.texts[example] ?? ''))
    return usual;
  const parse = (text: string): number =>
    parseDate(text.replace(THREE_PAIRS, '$4/$3/$1'), 'day-first', choice.firstYear);
  const other = readEach(tally, parse, known ? tally.mostMisfits : 0);
  const isEven = (): boolean => spacingOf(other.values, usual.values) === 'regular';
  if (!other.fitting || !(known || (usual.fitting === other.fitting && isEven()))) return usual;
  const notice = doubtNotice({
    code: 'year-first',
    chosen: `In ${name}, ${quoted(tally.texts[example])} was read year first, as ${dateText(other.values[example])}`,
    why: known ? 'The data read before had that order' : 'Only so are its dates evenly spaced',
    other: rereadFix('Read the year last', { columns: [{ name, isYearFirst: false }] }),
    isOpen: false,
    column: name,
  });
  return { ...other, notices: [notice] };
}
