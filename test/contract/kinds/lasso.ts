import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'cost',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(glmnet(x, log(cost), lambda = 0.05)), fully converged
    {
      spec: { formula: 'lasso(log(cost) ~ x + g + years, lambda = 0.05)' },
      coefficients: { estimate: [1.82277125, 0.135818587, 0, 0.148906269, 0] },
    },
  ],
} satisfies Entry;
