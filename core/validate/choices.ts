import { termLabel, variableLabel } from '../formula/label';
import type { Formula } from '../formula/terms';

interface Choice {
  label: string;
  isResponse: boolean;
  isInModel: boolean;
  /** Of the reruns that chose it. */
  share: number;
}

/** How often the reruns chose each response and term, the commonest first. A response that all share with `final` is no choice. */
export function choiceShares(chosen: readonly Formula[], final: Formula): Choice[] {
  const parts = new Map<string, Omit<Choice, 'share'> & { count: number }>();
  function add({ response, terms }: Formula, isInModel: boolean): void {
    [variableLabel(response), ...terms.map(termLabel)].forEach((label, k) => {
      const key = JSON.stringify([label, !k]);
      const part = parts.get(key) ?? { label, isResponse: !k, isInModel, count: 0 };
      if (!isInModel) part.count++;
      parts.set(key, part);
    });
  }
  add(final, true);
  for (const formula of chosen) add(formula, false);
  return [...parts.values()]
    .filter(({ isResponse, isInModel, count }) => !(isResponse && isInModel && count === chosen.length))
    .sort((a, b) => b.count - a.count)
    .map(({ count, ...part }) => ({ ...part, share: count / chosen.length }));
}
