import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'cost',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(glmnet(x, cost, weights = tried, alpha = 0.3, lambda = 1.5)), fully converged
    {
      spec: { formula: 'elastic(cost ~ x + g + years, alpha = 0.3, lambda = 1.5)', weights: 'tried' },
      coefficients: { estimate: [2.83702272, 2.26370748, -0.620688551, 3.67547144, 0] },
    },
  ],
} satisfies Entry;
