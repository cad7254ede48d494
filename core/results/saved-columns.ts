import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { predictedValues } from '../model/own-predictions';
import { meanLabel } from './response-wording';

import type { OptionsControl, Result } from './result';

/** Values that a user can add to the data, one for each row of the fit. */
export interface SavedColumn<Own extends Fit = Fit> {
  id: string;
  /** In the plural, for the menu. */
  label: string;
  name(fit: Own): string;
  values(fit: Own, method: BackTransform): Float64Array;
}

export const PREDICTED: SavedColumn = {
  id: 'predicted',
  label: 'Predictions in the response’s own units',
  name: (fit) => `Predicted ${meanLabel(fit)}`,
  values: predictedValues,
};

/** The menu above a kind's checks. It offers the first two of `columns` together too. */
export function savingMenu<Own extends Fit>(columns: readonly SavedColumn<Own>[]): Result<Own> {
  const [first, second] = columns;
  const choices = [
    { label: `${first.label} and ${second.label.toLowerCase()}`, values: [first.id, second.id] },
    ...columns.map(({ id, label }) => ({ label, values: [id] })),
  ];
  const options = (id: number): OptionsControl['options'] =>
    choices.map(({ label, values }) => ({
      label,
      command: 'saveFitColumns',
      args: { id, values },
      done: `${label} were added after the last column of the data.`,
    }));
  return {
    id: 'saved-columns',
    title: 'Save as columns',
    pane: 'Residuals',
    controls: (_, { modelId }) => [{ label: 'Save as columns', style: 'menu', options: options(modelId) }],
    blocks: () => [],
  };
}
