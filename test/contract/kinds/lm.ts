import { SMALL } from '../../support/data';
import type { Entry } from '../entry';

export default {
  data: SMALL,
  response: 'y',
  factor: 'g',
  digits: 9,
  cases: [
    // coef(summary(lm(y ~ x + g, data)))
    {
      spec: { formula: 'y ~ x + g' },
      coefficients: {
        estimate: [1.54247885252, 2.36741449062, 0.0437660904744, 5.21895304646],
        std_error: [2.1044304999, 0.275024344203, 2.1984751795, 2.37329702486],
      },
    },
    // coef(summary(lm(log(y) ~ x * h, data, weights = z)))
    {
      spec: { formula: 'log(y) ~ x * h', weights: 'z' },
      coefficients: {
        estimate: [1.75980046132, 0.158526846202, 0.0615669600697, -0.0095651291203],
        std_error: [0.268108148331, 0.0555448958112, 0.41753136896, 0.0656612388275],
      },
    },
  ],
} satisfies Entry;
