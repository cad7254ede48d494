import type { Choices } from './choices';
import type { OptionsControl } from './result';

export const choosing = (
  label: string,
  changes: Partial<Choices>,
  isChosen: boolean,
): OptionsControl['options'][number] => ({
  label,
  command: 'changeInference',
  args: changes,
  isChosen,
});

export const factorControl = (label: string, names: readonly string[], chosen?: string): OptionsControl => ({
  label,
  style: 'list',
  options: names.map((factorColumn) => choosing(factorColumn, { factorColumn }, factorColumn === chosen)),
});

/** A list for each of two columns. Choosing the other's column swaps the two. */
export const pairControls = (
  key: 'interactionColumns' | 'contourColumns',
  labels: readonly string[],
  names: readonly string[],
  pair: string[],
): OptionsControl[] =>
  labels.map((label, place) => ({
    label,
    style: 'list',
    options: names.map((name) => {
      const columns = pair[1 - place] === name ? pair.toReversed() : pair.with(place, name);
      return choosing(name, { [key]: columns }, name === pair[place]);
    }),
  }));
