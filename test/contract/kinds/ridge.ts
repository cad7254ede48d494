import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'passed',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(glmnet(x, passed, "binomial", alpha = 0, lambda = 0.1)), fully converged
    {
      spec: { formula: 'ridge(passed ~ x + g + years, family = logistic, lambda = 0.1)' },
      coefficients: { estimate: [-0.634489819, 0.209813606, -0.160747309, 0.144354298, -0.168304649] },
    },
  ],
} satisfies Entry;
