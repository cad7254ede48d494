import type { Cells } from '../cells';
import type { Reading, Tally } from '../readings';

/** With more distinct numbers than this a column holds measurements. */
const MOST_CLASSES = 12;
const NO_AMOUNT = /^(none|nil|zero|control|placebo|untreated|never)$/i;

export const noneCount = ({ texts, counts }: Pick<Tally, 'texts' | 'counts'>): number =>
  texts.reduce((sum, text, code) => (text === 'None' ? sum + counts[code] : sum), 0);

/** Whether the numbers are a few values that recur, as doses do. */
function areClasses({ plain }: Cells, { values }: Reading, amounts: number): boolean {
  const distinct = new Set<number>();
  for (const numbers of [plain?.values ?? [], values])
    for (let i = 0; i < numbers.length && distinct.size <= MOST_CLASSES; i++)
      if (!Number.isNaN(numbers[i])) distinct.add(numbers[i]);
  return distinct.size <= Math.min(MOST_CLASSES, (2 * amounts) / 3);
}

/**
 * What the words among numbers show. A class such as "3+" that several rows share, or "none" beside a few recurring
 * doses, makes the numbers classes too. Python's None among measurements is a gap, however many cells hold it.
 */
export function weighWords(
  cells: Cells,
  { texts, counts, filled }: Tally,
  reading: Reading,
  amounts: number,
): { hasClass: boolean; gaps: number } {
  if (reading.fitting === filled) return { hasClass: false, gaps: 0 };
  if (texts.some((text, code) => counts[code] > 1 && /^\d+ ?(\+|or more|and over)$/.test(text)))
    return { hasClass: true, gaps: 0 };
  if (!amounts || !texts.some((text) => NO_AMOUNT.test(text))) return { hasClass: false, gaps: 0 };
  if (areClasses(cells, reading, amounts)) return { hasClass: true, gaps: 0 };
  return { hasClass: false, gaps: noneCount({ texts, counts }) };
}
