import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import { listText } from '../notice/phrases';
import { sharedFloats } from '../runtime/shared';
import { extentOf } from '../table/table';
import type { Cells } from './cells';
import type { Hints } from './hints';
import { type ColumnChoice, rereadFix } from './settings';
import { currencyOf, isAccountingZero } from './spelling/numbers';
import { quoted } from './spelling/words';

/** With its decimal point moved, and without the rounding error of doing so. */
export const shifted = (value: number, places: number): number =>
  Number((value * 10 ** places).toPrecision(15));

const hasPercentCells = ({ name }: ColumnChoice, { percentColumns }: Hints): boolean =>
  percentColumns?.has(name) ?? false;

/** Whether 25% is 0.25: as the user chose, as in the data read before, or as a workbook's percent cells store it. */
export const isShareIn = (choice: ColumnChoice, hints: Hints): boolean =>
  choice.isShare ?? hints.precedent?.isShare ?? hasPercentCells(choice, hints);

function percentNotice(
  text: string,
  value: number,
  choice: ColumnChoice,
  hints: Hints,
  isMixed = false,
): Notice[] {
  if (choice.isShare !== undefined) return [];
  const { name } = choice;
  const isShare = isShareIn(choice, hints);
  const usual = isShare ? 'So are the column’s percent cells' : 'Percent signs are left out';
  const why = hints.precedent?.isShare === undefined ? usual : 'So were percentages in the data read before';
  const other = `Read it as ${shifted(value, isShare ? 2 : -2)}`;
  return [
    doubtNotice({
      code: 'percent',
      chosen: `In ${name}, ${quoted(text)} was read as ${value}`,
      why: isMixed ? 'Other cells have no percent sign, and were read as they stand' : why,
      other: rereadFix(other, { columns: [{ name, isShare: !isShare }] }),
      isOpen: isMixed,
      column: name,
    }),
  ];
}

/** A workbook's percent cells as 25 for 25%, where that is how the column is read. */
export function withPercentCells(
  cells: Cells,
  choice: ColumnChoice,
  hints: Hints,
): { cells: Cells; notices: Notice[] } {
  const { plain } = cells;
  if (!plain || !hasPercentCells(choice, hints) || isShareIn(choice, hints)) return { cells, notices: [] };
  const values = sharedFloats(plain.values.length);
  plain.values.forEach((share, row) => (values[row] = shifted(share, 2)));
  const example = values.find((value) => Math.abs(value) > 0) ?? 0;
  return {
    cells: { ...cells, plain: { ...plain, values, extent: extentOf(values) } },
    notices: percentNotice(`${example}%`, example, choice, hints),
  };
}

const dashNotice = (name: string, dash: string): Notice =>
  doubtNotice({
    code: 'accounting-zero',
    chosen: `In ${name}, ${quoted(dash)} was read as 0`,
    why: 'That is how the accounting format writes it',
    other: rereadFix('Read it as missing', { columns: [{ name, isDashMissing: true }] }),
    isOpen: false,
    column: name,
  });

/** Signs are left out of a number, which matters when its cells do not all have the same one. */
export function signNotices(
  texts: readonly string[],
  values: Float64Array,
  choice: ColumnChoice,
  hints: Hints,
): Notice[] {
  const { name } = choice;
  const notices: Notice[] = [];
  const isAmount = (code: number): boolean => Math.abs(values[code]) > 0;
  const percent = texts.findIndex((text, code) => text.includes('%') && isAmount(code));
  if (percent >= 0) {
    const isMixed = texts.some((text, code) => !text.includes('%') && isAmount(code));
    notices.push(...percentNotice(texts[percent], values[percent], choice, hints, isMixed));
  }
  const dash = texts.find((text, code) => values[code] === 0 && isAccountingZero(text));
  if (dash) notices.push(dashNotice(name, dash));
  const currencies: string[] = [];
  texts.forEach((text, code) => {
    const isNew = isAmount(code) && !currencies.some((sign) => text.includes(sign));
    const currency = isNew && currencyOf(text);
    if (currency) currencies.push(currency);
  });
  if (currencies.length > 1) {
    const message = `${name} mixes ${listText(currencies)}. Its amounts were read as they stand, and not converted.`;
    notices.push({ code: 'mixed-currencies', message });
  }
  return notices;
}
