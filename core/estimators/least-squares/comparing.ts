import { filterRows } from '../../table/rows';
import type { Comparing } from '../comparing';
import type { LeastSquaresFit } from './fit';
import { nestedTest } from './nested';
import { leverages } from './per-row';
import { adjustedRSquared, rSquared } from './statistics';

export const COMPARING: Comparing<LeastSquaresFit> = {
  ownScale: (fit) => ({
    r2: rSquared(fit),
    adjustedR2: adjustedRSquared(fit),
    residualSquares: fit.solution.sse,
  }),
  irreplaceableRows(fit) {
    const h = leverages(fit);
    return filterRows(fit.rows, (_, i) => h[i] === 1);
  },
  nestedTest,
  nestedTestName: 'F test',
  methods: (isAmongOthers) => `${isAmongOthers ? 'Linear models' : 'Models'} are fitted by least squares.`,
  rKind: () => 'least_squares',
};
