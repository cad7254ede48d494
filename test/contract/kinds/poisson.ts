import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'visits',
  factor: 'g',
  digits: 6,
  cases: [
    // coef(summary(glm(visits ~ x * g + offset(log(years)), poisson, data))), fully converged
    {
      spec: { formula: 'poisson(visits ~ x * g + offset(log(years)))' },
      coefficients: {
        estimate: [0.0488946181, 0.2396006054, -0.474844223, 0.4966345715, 0.07240701176, -0.1356359646],
        std_error: [0.2658747455, 0.040436878, 0.3431147207, 0.330853572, 0.04906047557, 0.05092917993],
        p: [0.8540911601, 3.117290765e-9, 0.16638215, 0.1333373007, 0.1399780957, 0.007739519545],
      },
    },
  ],
} satisfies Entry;
