import { SMALL } from '../../support/data';
import type { Entry } from '../entry';

export default {
  data: SMALL,
  response: 'y',
  factor: 'g',
  digits: 5,
  cases: [
    // coef(summary(lmer(y ~ x + h + (1 | g), data)))
    {
      spec: { formula: 'y ~ x + h + (1 | g)' },
      coefficients: { estimate: [2.84076, 2.271208, 1.536051], std_error: [2.500856, 0.3408108, 2.431834] },
    },
    // coef(summary(lmer(log(y) ~ x + (1 | g), data, weights = z)))
    {
      spec: { formula: 'log(y) ~ x + (1 | g)', weights: 'z' },
      coefficients: { estimate: [1.837044, 0.1479284], std_error: [0.1621459, 0.01732862] },
    },
    // coef(summary(lmer(y ~ x + (1 | g), data, subset = z > 11)))
    {
      spec: { formula: 'lm(y ~ x + (1 | g), subset = z > 11)' },
      coefficients: { estimate: [3.225244, 2.361884], std_error: [2.729706, 0.3142912] },
    },
  ],
} satisfies Entry;
