import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'won',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(summary(glm(won / tried ~ x + g, binomial('probit'), data, weights = tried))), fully converged
    {
      spec: { formula: 'probit(I(won/tried) ~ x + g)', weights: 'tried' },
      coefficients: {
        estimate: [-0.7490933157, 0.1304102771, 0.2094250147, -0.05079837788],
        std_error: [0.1550310042, 0.02386497724, 0.1376295024, 0.1486384554],
        p: [1.352405357e-6, 4.642014371e-8, 0.1280948304, 0.7325330366],
      },
    },
  ],
} satisfies Entry;
