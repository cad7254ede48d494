import type { Notice } from '../notice/notice';
import { withLevels } from '../table/levels';
import type { Column } from '../table/table';
import { kindNotice } from './kind-doubt';
import { isNumberText } from './spelling/numbers';
import { isMissingAmount, quoted, tidy, unescaped } from './spelling/words';

/** Enough distinct texts to tell whether a column of text spells numbers or dates. */
const SAMPLED_TEXTS = 200;

export const sampleOf = (texts: readonly string[]): string[] =>
  texts.slice(0, SAMPLED_TEXTS).filter((text) => text && !isMissingAmount(text));

export const secondsNotice = (name: string): Notice => ({
  code: 'seconds',
  tone: 'info',
  message: `${name} holds times, which were read as seconds.`,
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
