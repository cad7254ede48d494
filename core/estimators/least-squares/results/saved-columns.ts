import { fittedAndResiduals, PREDICTED, type SavedColumn } from '../../../results/saved-columns';
import { responseLabel } from '../../../results/wording';
import { cooksDistances, studentizedResiduals } from '../checks/influence';
import type { LeastSquaresFit } from '../fit';
import { fittedValues, leverages, residuals } from '../per-row';

export const SAVED_COLUMNS: SavedColumn<LeastSquaresFit>[] = [
  ...fittedAndResiduals(fittedValues, residuals),
  PREDICTED,
  {
    id: 'studentized',
    label: 'Studentized residuals',
    name: (fit) => `Studentized residual ${responseLabel(fit)}`,
    values: studentizedResiduals,
  },
  { id: 'leverage', label: 'Leverages', name: () => 'Leverage', values: leverages },
  { id: 'cooks', label: 'Cook’s distances', name: () => 'Cook’s distance', values: cooksDistances },
];
