import type { Entry } from '../entry';
import { MIXED_RESPONSES } from '../kinds-data';

export default {
  data: MIXED_RESPONSES,
  response: 'cost',
  factor: 'g',
  digits: 7,
  cases: [
    // coef(summary(MASS::rlm(cost ~ x + g, data, acc = 1e-13, maxit = 2000))), with t on n − p
    {
      spec: { formula: 'robust(cost ~ x + g)' },
      coefficients: {
        estimate: [1.3290884971, 2.6806651068, -1.3849058817, 3.699564105],
        std_error: [3.1283860531, 0.47013324414, 3.06717407, 3.0673517166],
        p: [0.67379066554, 2.5769854434e-6, 0.65465662028, 0.23661706235],
      },
    },
    // The same of log(cost) ~ x * g, with weights = years
    {
      spec: { formula: 'robust(log(cost) ~ x * g)', weights: 'years' },
      coefficients: {
        estimate: [1.4825904246, 0.17790849734, 0.10189740608, 0.30505499108, -0.010192020755, 0.01010519838],
        std_error: [
          0.38406500464, 0.072878499268, 0.4597089499, 0.45517663688, 0.085431339468, 0.085627053077,
        ],
        p: [0.00055980173057, 0.020755084135, 0.8260833413, 0.50786298298, 0.90583243211, 0.90684312673],
      },
    },
  ],
} satisfies Entry;
