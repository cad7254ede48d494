import { isDateText } from './spelling/dates';
import { isNumberText } from './spelling/numbers';
import { tidy } from './spelling/words';

/** Enough columns to tell a header from data. */
export const EXAMINED_COLUMNS = 60;
const EXAMINED_ROWS = 50;

/** What a column of labels is often called, and a record hardly ever. */
export const isHeading = (cell: string): boolean =>
  /^(\w+[ _])?(name|id)$|^(label|index|sample|subject|patient|student|item|product|group|treatment|variety|site|city|state|region|country|year|month|date)$/i.test(
    cell,
  );

export const isYear = (cell: string): boolean => /^(1[89]|20)\d\d$/.test(cell);
const isPercent = (cell: string): boolean => cell.endsWith('%');
const isRound = (cell: string): boolean => /^[0.,]*\d[.,]?\d?0*$/.test(cell);
const isWhole = (cell: string): boolean => /^-?\d+$/.test(cell);
const numberIn = (cell: string): number => (cell ? Number(cell.replace(',', '.')) : NaN);

/** Doses, days, wavelengths or pandas' 0, 1, 2: rising, perhaps once for each group. */
function areSteps(cells: readonly string[], areEven: boolean): boolean {
  const again = cells.indexOf(cells[0], 1);
  const run = (again < 0 ? cells : cells.slice(0, again)).map(numberIn);
  const steps = run.slice(1).map((value, i) => value - run[i]);
  return (
    steps.length > 0 &&
    cells.every((cell, i) => cell === cells[i % run.length]) &&
    steps.every((step) => step > 0 && (!areEven || Math.abs(step / steps[0] - 1) < 1e-9))
  );
}

/** Whole above fractions, or farther from the values below than they are from each other. */
function standsApart(cell: string, below: readonly string[]): boolean {
  if (isWhole(cell) && below.filter(isWhole).length <= below.length / 3) return true;
  const values = below.map(numberIn).filter(Number.isFinite);
  const min = Math.min(...values);
  const max = Math.max(...values);
  return numberIn(cell) < min - (max - min) || numberIn(cell) > max + (max - min);
}

/** A word in small letters above labels that all have capitals or digits. */
const isUnlike = (cell: string, labels: readonly string[]): boolean =>
  /^\p{Ll}+$/u.test(cell) && labels.length > 2 && labels.every((label) => /^\p{Lu}|\d/u.test(label));

/** Whether a row's numbers or dates are column names: they follow a pattern that the rows below them do not. */
export function namesByNumbers(row: readonly string[], later: readonly string[][]): boolean {
  const cells = row.slice(0, EXAMINED_COLUMNS).map(tidy);
  const rows = later.slice(0, EXAMINED_ROWS).filter((other) => other.some(Boolean));
  const columns = [...cells.keys()].filter(
    (column) => isNumberText(cells[column]) || isDateText(cells[column]),
  );
  const isLevel = (cell: string, column: number): boolean =>
    cell !== '' && !columns.includes(column) && rows.some((other) => other[column] === cell);
  if (!columns.length || !rows.length || cells.some(isLevel)) return false;
  const names = columns.map((column) => cells[column]);
  const below = rows.map((other) => columns.map((column) => tidy(other[column] ?? '')));
  const under = (k: number): string[] => below.map((other) => other[k]).filter(Boolean);
  const isAlone = (isPeriod: (cell: string) => boolean): boolean =>
    names.every((name, k) => isPeriod(name) && under(k).filter(isPeriod).length <= under(k).length / 2) &&
    below.flat().filter(isPeriod).length < below.flat().length / 2;
  if (isHeading(cells[0]) || [isYear, isDateText, isPercent].some(isAlone)) return true;

  if (!areSteps(names, false)) return false;
  // R and pandas leave the corner above their row names blank, or leave it out.
  const labels = new Set(rows.map(([label]) => label).filter(Boolean));
  const lacksCorner = rows.every((other) => other.length === row.length + 1 && other[row.length] !== '');
  const hasRowNames = rows.length > 1 && labels.size === rows.length;
  if (hasRowNames && (lacksCorner || (cells[0] === '' && names.every(isWhole)))) return true;
  const stepOf = ([first, second]: readonly string[]): number => numberIn(second) - numberIn(first);
  const isAlike = (other: readonly string[]): boolean =>
    areSteps(other, true) && stepOf(other) === stepOf(names);
  const isEven = areSteps(names, true) && below.filter(isAlike).length <= below.length / 10;
  if (isEven && names.length > 1 && names.every(isYear))
    return columns[0] > 0 && (names.length > 2 || stepOf(names) === 1);
  if (rows.length < 3) return false;
  const apart = names.filter((name, k) => standsApart(name, under(k))).length;
  const isCounted = isEven && (columns[0] > 0 || (names[0] === '0' && names[1] === '1'));
  if (columns[0] > 0 && isUnlike(cells[0], [...labels])) return true;
  // A table of measurements often begins at 0, so that bare numbers need more to show for themselves.
  if (columns[0] === 0 && !isCounted) return names.length > 3 && apart === names.length;
  const mostAreApart = names.length > 2 && names.every(isRound) && 2 * apart > names.length;
  const isLongCount = isCounted && (new Set(names).size > 3 || (names.length > 3 && names.every(isRound)));
  return isLongCount || mostAreApart || (apart === names.length && (names.length > 2 || isCounted));
}
