import { filterRows } from '../../table/rows';
import type { Comparing } from '../comparing';
import type { LeastSquaresFit } from './fit';
import { nestedTest } from './nested';
import { hasLeverages, leverages } from './per-row';
import { adjustedRSquared, rSquared, withinRSquared } from './statistics';

export const COMPARING: Comparing<LeastSquaresFit> = {
  ownScale: (fit) => ({
    r2: rSquared(fit),
    adjustedR2: adjustedRSquared(fit),
    withinR2: fit.absorbed && withinRSquared(fit),
    residualSquares: fit.solution.sse,
  }),
  irreplaceableRows(fit) {
    if (!hasLeverages(fit)) return undefined;
    const h = leverages(fit);
    return filterRows(fit.rows, (_, i) => h[i] === 1);
  },
  nestedTest,
  nestedTestName: 'F test',
  methods: (isAmongOthers) => `${isAmongOthers ? 'Linear models' : 'Models'} are fitted by least squares.`,
  rKind: () => 'least_squares',
};
