import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'passed',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(summary(glm(passed ~ x + g, binomial, data))), fully converged
    {
      spec: { formula: 'logistic(passed ~ x + g)' },
      coefficients: {
        estimate: [-1.558540016, 0.3266004562, -0.4904427612, 0.1134962956],
        std_error: [0.9315651163, 0.1489999176, 0.8816088849, 0.8938512283],
        p: [0.0943206234, 0.02838307507, 0.5780028887, 0.8989605964],
      },
    },
  ],
} satisfies Entry;
