import type { Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import type { DeclaredColumn } from './frame';

function hasDeclaredGaps({ values, missing = [], missingRange }: DeclaredColumn): boolean {
  if (!missing.length && !missingRange) return false;
  const [low, high] = missingRange ?? [NaN, NaN];
  return values instanceof Float64Array
    ? values.some((value) => (value >= low && value <= high) || missing.includes(value))
    : values.texts.some((text) => text !== '' && missing.includes(text));
}

/** One notice for the whole file, as a survey may declare such codes for every question. Ask before they are cleared. */
export function declaredMissingNotices(
  columns: readonly DeclaredColumn[],
  names: readonly string[],
): Notice[] {
  const cleared = names.filter((_, position) => hasDeclaredGaps(columns[position]));
  const message = `In ${listText(cleared, 5)}, the codes that the file declares missing were read as missing.`;
  return cleared.length
    ? [{ code: 'declared-missing', tone: 'info', message, doubt: { chosen: message, isOpen: false } }]
    : [];
}
