import type { Comparing } from '../comparing';
import type { GlmFit } from './fit';
import { nestedRatioTest } from './likelihood-ratio';
import { deviance, nullDeviance, nullDf, residualDf } from './statistics';

export const COMPARING: Comparing<GlmFit> = {
  /** As for least squares, with deviances for the sums of squares. */
  ownScale(fit) {
    const left = deviance(fit) / nullDeviance(fit);
    return {
      r2: 1 - left,
      adjustedR2: residualDf(fit) ? 1 - (left * nullDf(fit)) / residualDf(fit) : NaN,
      residualSquares: deviance(fit),
    };
  },
  nestedTest: nestedRatioTest,
  nestedTestName: 'Likelihood-ratio test',
};
