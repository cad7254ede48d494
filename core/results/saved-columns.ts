import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { predictedValues } from '../model/own-predictions';
import { meanLabel } from './response-wording';
import type { OptionsControl, Result } from './result';
import { responseLabel } from './wording';

/** Values that a user can add to the data, one for each row of the fit. */
export interface SavedColumn<Own extends Fit = Fit> {
  id: string;
  /** In the plural, for the menu. */
  label: string;
  name(fit: Own): string;
  values(fit: Own, method: BackTransform): Float64Array;
}

/** On the model's own scale. */
export const fittedAndResiduals = <Own extends Fit>(
  fitted: (fit: Own) => Float64Array,
  residuals: (fit: Own) => Float64Array,
): SavedColumn<Own>[] => [
  { id: 'fitted', label: 'Fitted values', name: (fit) => `Fitted ${responseLabel(fit)}`, values: fitted },
  { id: 'residual', label: 'Residuals', name: (fit) => `Residual ${responseLabel(fit)}`, values: residuals },
];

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
