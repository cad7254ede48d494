import type { Notice } from '../notice/notice';
import { dateText } from '../table/cell-text';
import type { Extent, NumberColumn } from '../table/table';
import { hasWord } from './evidence/weigh';
import { rereadFix } from './settings';
import { serialToDays } from './spelling/dates';

export const mayBeIdentifiers = (extent?: Extent): boolean =>
  !!extent && extent.min >= 1e14 && extent.max > Number.MAX_SAFE_INTEGER && extent.max < 1e24;

function serialNotices({ name, kind, values, extent }: NumberColumn): Notice[] {
  if (kind !== 'numeric' || extent.min < 15_000 || extent.max > 65_000 || extent.min > extent.max) return [];
  if (!hasWord(name, 'date|when|day|datum|fecha|dob')) return [];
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
  if (kind !== 'numeric' || !mayBeIdentifiers(extent)) return [];
  const message = `${name} has numbers of more than 15 digits, whose last digits cannot be kept. If they are identifiers, read them as categories.`;
  return [
    {
      code: 'long-numbers',
      message,
      fixes: [rereadFix('Read as categories', { columns: [{ name, kind: 'categorical' }] })],
    },
  ];
}

/** Numbers that may stand for something else. */
export const suspicions = (column: NumberColumn): Notice[] => [
  ...serialNotices(column),
  ...identifierNotices(column),
];
