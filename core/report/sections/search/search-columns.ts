import type { TableColumn } from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';

export const SEARCH_COLUMNS = {
  size: figureColumn('size', 'Terms', 'A factor counts as one term, however many levels it has.', 'count'),
  rank: figureColumn('rank', 'Coefficients', 'How many are estimated, the intercept included.', 'count'),
  r2: figureColumn(
    'r2',
    'R²',
    'On the model’s own scale. It never falls when a term is added.',
    'proportion',
  ),
  aic: figureColumn(
    'aic',
    'AIC',
    'Fit on the model’s own scale, with a penalty of 2 for each coefficient. Lower is better.',
    'statistic',
  ),
  bic: figureColumn(
    'bic',
    'BIC',
    'Like AIC, with a penalty that grows with the rows, so it keeps fewer terms.',
    'statistic',
  ),
  behind: figureColumn(
    'delta_aic',
    'Behind the best',
    'How much higher its AIC is than the lowest. Up to about 2 is a near tie.',
    'statistic',
  ),
} satisfies Record<string, TableColumn>;
