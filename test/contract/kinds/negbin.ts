import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'visits',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(summary(MASS::glm.nb(visits ~ x + g + offset(log(years)), data))), fully converged
    {
      spec: { formula: 'negbin(visits ~ x + g + offset(log(years)))' },
      coefficients: {
        estimate: [0.2162342941, 0.1896856057, 0.05457959507, -0.0407047832],
        std_error: [0.3497970219, 0.0503498807, 0.3324992118, 0.3388717233],
        p: [0.5364627763, 0.0001649898415, 0.8696134177, 0.9043892306],
      },
    },
  ],
} satisfies Entry;
