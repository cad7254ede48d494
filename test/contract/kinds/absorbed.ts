import { SMALL } from '../../support/data';
import type { Entry } from '../entry';

export default {
  data: SMALL,
  response: 'y',
  factor: 'g',
  digits: 9,
  cases: [
    // coef(summary(lm(y ~ g + x + h, data)))
    {
      spec: { formula: 'y ~ x + h | g' },
      coefficients: { estimate: [2.26125359853, 1.43607694321], std_error: [0.339188076238, 2.44487118311] },
    },
    // coef(summary(lm(log(y) ~ g + h + x, data, weights = z)))
    {
      spec: { formula: 'log(y) ~ x | g + h', weights: 'z' },
      coefficients: { estimate: [0.155511718915], std_error: [0.0229581978104] },
    },
  ],
} satisfies Entry;
