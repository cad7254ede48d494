import { graded, type Graded } from '../../../infer/checks/grade';
import { type Independence, judgedNeighbours } from '../../../infer/checks/neighbours';
import { jarqueBera, MOST_SHAPIRO_WILK, shapiroWilk } from '../../../infer/checks/normality';
import { outlyingRows } from '../../../infer/checks/unusual-rows';
import type { LeastSquaresFit } from '../fit';
import { leverages } from '../per-row';
import { type MissingSquare, missingSquare } from './curvature';
import { neighbourCorrelation } from './durbin-watson';
import { diagnosticsOf, weightedResiduals } from './influence';
import { residualTests } from './residual-tests';
import type { SpreadTest } from './spread';

/** With enough rows every test rejects, so a fault must also be at least this large. */
const LEAST = { curvatureShare: 0.01, varianceVariation: 0.2, skewness: 0.5, kurtosis: 1 };
/** From here on, coefficients are close to normal whatever the errors are. */
const MANY_ROWS = 200;

/** A row of leverage 1 has a residual of 0. Many of them would pass for heavy tails and an unequal spread. */
function hasManyForcedZeros(fit: LeastSquaresFit): boolean {
  const most = fit.rows.length / 4;
  return fit.size > most && leverages(fit).filter((h) => h === 1).length > most;
}

interface Curvature extends Graded {
  share: number;
  /** Absent where the evidence is RESET's. */
  square?: MissingSquare;
}

export function judgeCurvature(fit: LeastSquaresFit): Curvature {
  const { reset } = residualTests(fit);
  const best = missingSquare(fit);
  // A square is named only if it accounts for much of what RESET sees.
  const square =
    best && best.p < 0.05 && best.share >= Math.max(LEAST.curvatureShare, reset.share / 3 || 0)
      ? best
      : undefined;
  const { p, share } = square ?? reset;
  return { ...graded(p, share >= LEAST.curvatureShare), share, square };
}

export function judgeSpread(fit: LeastSquaresFit): (Graded & SpreadTest) | undefined {
  if (hasManyForcedZeros(fit)) return undefined;
  const test = residualTests(fit).breusch_pagan;
  return { ...test, ...graded(test.p, test.variation >= LEAST.varianceVariation) };
}

function isNormalWithout(fit: LeastSquaresFit, rows: ArrayLike<number>): boolean {
  const strays = Array.from(rows);
  const others = weightedResiduals(fit).filter((_, i) => !strays.includes(fit.rows[i]));
  return (others.length > MOST_SHAPIRO_WILK ? jarqueBera : shapiroWilk)(others).p >= 0.05;
}

interface Normality extends Graded {
  /** Whether the test is Jarque and Bera's, since Shapiro and Wilk's does not exist. */
  isByMoments: boolean;
  skewness: number;
  kurtosis: number;
  isSkewed: boolean;
  hasManyRows: boolean;
  /** A few outliers, if the other rows pass without them. */
  strays?: ArrayLike<number>;
}

export function judgeNormality(fit: LeastSquaresFit): Normality | undefined {
  if (hasManyForcedZeros(fit)) return undefined;
  const { shapiro_wilk: exact, jarque_bera: shape } = residualTests(fit);
  const { skewness, kurtosis } = shape;
  const isByMoments = Number.isNaN(exact.p);
  const { p } = isByMoments ? shape : exact;
  const outliers = p < 0.05 ? outlyingRows(diagnosticsOf(fit)) : [];
  const isExcused = outliers.length > 0 && outliers.length <= 3 && isNormalWithout(fit, outliers);
  const isSkewed = Math.abs(skewness) >= LEAST.skewness;
  return {
    ...graded(p, isSkewed || Math.abs(kurtosis) >= LEAST.kurtosis),
    isByMoments,
    skewness,
    kurtosis,
    isSkewed,
    hasManyRows: fit.rows.length >= MANY_ROWS,
    strays: isExcused ? outliers : undefined,
  };
}

/** `statistic` is Durbin and Watson's d, which implies a correlation of 1 − d/2. */
export function judgeIndependence(fit: LeastSquaresFit): Independence & { statistic: number } {
  const { statistic, p } = residualTests(fit).durbin_watson;
  return { ...judgedNeighbours(neighbourCorrelation(fit, statistic), p), statistic };
}
