import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import { withLevels } from '../table/levels';
import type { Column } from '../table/table';
import { kindNotice } from './kind-doubt';
import { type ColumnChoice, rereadFix } from './settings';
import { isNumberText } from './spelling/numbers';
import { isMissingAmount, quoted, tidy, unescaped } from './spelling/words';

/** Enough distinct texts to tell whether a column of text spells numbers or dates. */
const SAMPLED_TEXTS = 200;

export const sampleOf = (texts: readonly string[]): string[] =>
  texts.slice(0, SAMPLED_TEXTS).filter((text) => text && !isMissingAmount(text));

export const secondsPerUnit = ({ isInHours }: ColumnChoice): number => (isInHours ? 3600 : 1);

/** For a time of day or a duration, whose unit the user has not chosen. */
export const secondsNotice = (name: string): Notice =>
  doubtNotice({
    code: 'seconds',
    chosen: `${name} was read as seconds`,
    why: 'The file declares it to hold times of day or durations',
    other: rereadFix('Read as hours', { columns: [{ name, isInHours: true }] }),
    isOpen: false,
    column: name,
  });

/** For a column that is kept as text, if most of it spells numbers. */
export function declaredTextNotice(
  name: string,
  texts: readonly string[],
  why = (example: string): string => `The file declares cells such as ${example} to be text`,
): Notice | undefined {
  const sample = sampleOf(texts);
  const numbers = sample.filter(isNumberText);
  if (numbers.length <= sample.length / 2) return;
  return kindNotice(name, 'categorical', 'numeric', {
    code: 'codes',
    why: why(quoted(numbers[0])),
    isOpen: false,
  });
}

/** With its levels in the order that its file declares. */
export function inOrder(column: Column, order: readonly string[]): Column {
  if (column.kind !== 'categorical' || !order.length) return column;
  const rank = new Map(order.map((level, place) => [unescaped(tidy(level)), place]));
  const levels = column.levels.toSorted(
    (a, b) => (rank.get(a) ?? order.length) - (rank.get(b) ?? order.length),
  );
  return withLevels(column, levels);
}
