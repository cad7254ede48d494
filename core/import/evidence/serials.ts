import type { Notice } from '../../notice/notice';
import { sharedFloats } from '../../runtime/shared';
import { dateText } from '../../table/cell-text';
import { numberColumn, type NumberColumn } from '../../table/table';
import { kindNotice } from '../kind-doubt';
import type { Precedent } from '../settings';
import { numberToDays } from '../spelling/dates';
import { hasWord } from './weigh';

/** Numbers that a spreadsheet would show as dates from 1941 to 2077, or such as 20240131, under a name that speaks of dates. */
export function withSerialsAsDates(
  column: NumberColumn,
  precedent: Precedent,
): { column: NumberColumn; notices: Notice[] } | undefined {
  const { name, values, extent } = column;
  const { min, max } = extent;
  const areCompact = min > 18e6 && max < 22e6 && [min, max].map(numberToDays).every(Number.isFinite);
  if (min > max || (!areCompact && (min < 15_000 || max > 65_000))) return;
  const wasDates = precedent.kind === 'date';
  if (!wasDates && !hasWord(name, 'date|when|day|datum|fecha|dob')) return;
  // SAS and Stata count days from 1960, which gives numbers below 30,000. "Sales to date" is no date.
  const isNamed = hasWord(name, '(?<!to.)date|datum|fecha') && min > 30_000 && !areCompact;
  const areDates = wasDates || (isNamed && precedent.kind !== 'numeric');
  const example = values.find(Number.isFinite) ?? NaN;
  const notice = kindNotice(name, areDates ? 'date' : 'numeric', areDates ? 'numeric' : 'date', {
    code: 'serial-dates',
    why: `As ${areCompact ? 'a year, month and day' : 'a spreadsheet’s count of days'}, ${example} is ${dateText(numberToDays(example))}`,
    isOpen: true,
  });
  if (!areDates) return { column, notices: [notice] };
  const days = sharedFloats(values.length);
  values.forEach((serial, row) => (days[row] = numberToDays(serial)));
  return { column: numberColumn(name, days, 'date'), notices: [notice] };
}
