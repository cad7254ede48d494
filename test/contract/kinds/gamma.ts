import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'cost',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(summary(glm(cost ~ x + g, Gamma('log'), data, weights = years))), fully converged
    {
      spec: { formula: 'gamma(cost ~ x + g)', weights: 'years' },
      coefficients: {
        estimate: [1.828973817, 0.1422060484, 0.09217821559, 0.2614462086],
        std_error: [0.2393364421, 0.03251720341, 0.2324410953, 0.2427383253],
        p: [1.04223466e-8, 0.0001214433646, 0.6943199031, 0.2895020416],
      },
    },
  ],
} satisfies Entry;
