import { formatCell, pText } from '../../../../blocks/format';
import { rank } from '../../../../model/fit';
import { rowsText } from '../../../../notice/phrases';
import { missingSquare } from '../../checks/curvature';
import { outlyingRows, weightedResiduals } from '../../checks/influence';
import { jarqueBera, MOST_SHAPIRO_WILK, shapiroWilk } from '../../checks/normality';
import { residualTests } from '../../checks/residual-tests';
import type { LeastSquaresFit } from '../../fit';
import { leverages } from '../../per-row';
import { type Check, passed, rounded, type Verdict } from './check';
import { addSquare, logResponse, robustErrors } from './fixes';

/** With enough rows every test rejects, so a fault must also be at least this large. */
const LEAST = { curvatureShare: 0.01, varianceVariation: 0.2, skewness: 0.5, kurtosis: 1, correlation: 0.1 };
/** With this correlation, two neighbours in three agree in sign, or differ. */
const STRONG_CORRELATION = 0.5;
/** From here on, coefficients are close to normal whatever the errors are. */
const MANY_ROWS = 200;

interface Evidence {
  test: string;
  p: number;
  isMaterial: boolean;
  /** Completes "No clear sign of". */
  fault: string;
  /** Says how large the fault is. */
  size: string;
}

/** Several tests are made, so p from 0.01 to 0.05 is only a doubt. */
function judge({ test, p, isMaterial, fault, size }: Evidence, found: (cited: string) => Verdict): Verdict {
  const cited = `(${test}, ${pText(p)})`;
  if (Number.isNaN(p)) return undefined;
  if (p >= 0.05) return passed(`No clear sign of ${fault} ${cited}.`);
  if (!isMaterial) return passed(`Detectable ${cited} but slight: ${size}.`);
  return { tone: p < 0.01 ? 'warning' : 'info', message: '', ...found(cited) };
}

/** A row of leverage 1 has a residual of 0. Many of them would pass for heavy tails and an unequal spread. */
function hasManyForcedZeros(fit: LeastSquaresFit): boolean {
  const most = fit.rows.length / 4;
  return rank(fit) > most && leverages(fit).filter((h) => h === 1).length > most;
}

export const curvature: Check = (fit, context) => {
  const { reset } = residualTests(fit);
  const best = missingSquare(fit);
  // A square is named only if it accounts for much of what RESET sees.
  const square =
    best && best.p < 0.05 && best.share >= Math.max(LEAST.curvatureShare, reset.share / 3 || 0)
      ? best
      : undefined;
  const { p, share } = square ?? reset;
  const size = `a curve would take up ${share < 0.001 ? 'under 0.1%' : formatCell(share, 'percent', 4)} of the residual variation`;
  const test = square ? 'test of its square' : 'RESET';
  return judge({ test, p, isMaterial: share >= LEAST.curvatureShare, fault: 'curvature', size }, (cited) => ({
    message: square
      ? `The residuals bend against ${square.label} ${cited}: ${size}.`
      : `The residuals bend against the fitted values ${cited}: ${size}. An interaction or a transformation may be missing.`,
    fixes: [...(square ? addSquare(square, context) : []), ...logResponse(fit, context)],
  }));
};

export const spread: Check = (fit, context) => {
  if (hasManyForcedZeros(fit)) return undefined;
  const { p, variation, grows } = residualTests(fit).breusch_pagan;
  const size = `the variance differs between rows by about ${formatCell(Math.max(0.01, variation), 'percent', 3)}`;
  const isMaterial = variation >= LEAST.varianceVariation;
  return judge({ test: 'Breusch-Pagan', p, isMaterial, fault: 'unequal spread', size }, (cited) => {
    const found = `The residuals’ spread is unequal ${cited}`;
    const logs = grows ? logResponse(fit, context) : [];
    if (!context.standardErrors)
      return {
        message: `${found}, so standard errors and intervals may mislead.`,
        fixes: [...robustErrors(fit, context), ...logs],
      };
    return {
      tone: 'info',
      message: `${found}. The coefficients’ robust errors allow for it; prediction intervals do not.`,
      fixes: logs,
    };
  });
};

function isNormalWithout(fit: LeastSquaresFit, rows: ArrayLike<number>): boolean {
  const strays = Array.from(rows);
  const others = weightedResiduals(fit).filter((_, i) => !strays.includes(fit.rows[i]));
  return (others.length > MOST_SHAPIRO_WILK ? jarqueBera : shapiroWilk)(others).p >= 0.05;
}

export const normality: Check = (fit, context) => {
  if (hasManyForcedZeros(fit)) return undefined;
  const { shapiro_wilk: exact, jarque_bera: shape } = residualTests(fit);
  const { skewness, kurtosis } = shape;
  const [test, p] = Number.isNaN(exact.p) ? ['Jarque-Bera', shape.p] : ['Shapiro-Wilk', exact.p];
  const strays = p < 0.05 ? outlyingRows(fit) : [];
  if (strays.length && strays.length <= 3 && isNormalWithout(fit, strays))
    return passed(`Apart from ${rowsText(strays)}, no clear sign of errors that are not normal.`);
  const isSkewed = Math.abs(skewness) >= LEAST.skewness;
  const isMaterial = isSkewed || Math.abs(kurtosis) >= LEAST.kurtosis;
  const size = `skewness is ${rounded(skewness)} and excess kurtosis ${rounded(kurtosis)}`;
  const look = isSkewed
    ? `are skewed to the ${skewness > 0 ? 'right' : 'left'}`
    : `have ${kurtosis > 0 ? 'heavy' : 'short'} tails`;
  return judge({ test, p, isMaterial, fault: 'errors that are not normal', size }, (cited) => ({
    ...(fit.rows.length >= MANY_ROWS
      ? {
          tone: 'info',
          message: `The residuals ${look} ${cited}. With this many rows that matters little for the coefficients’ tests, but prediction intervals may be off.`,
        }
      : { message: `The residuals ${look} ${cited}, so p-values and intervals are only rough.` }),
    fixes: isSkewed && skewness > 0 ? logResponse(fit, context) : [],
  }));
};

export const independence: Check = (fit) => {
  const { statistic, p: lower } = residualTests(fit).durbin_watson;
  const correlation = 1 - statistic / 2;
  const correlationText = formatCell(correlation, 'number', 2);
  const evidence = {
    test: `Durbin-Watson ${rounded(statistic)}`,
    p: lower,
    isMaterial: correlation >= LEAST.correlation,
    fault: 'neighbouring rows being alike',
    size: `neighbouring residuals correlate by ${correlationText}`,
  };
  if (lower > 0.995 && correlation <= -LEAST.correlation)
    return {
      tone: 'info',
      message: `Neighbouring residuals ${correlation <= -STRONG_CORRELATION ? 'tend to alternate in sign' : 'are a little less alike than chance explains'}: they correlate by ${correlationText} (${evidence.test}). That matters only if the order has a meaning.`,
    };
  return judge(evidence, (cited) => ({
    message: `Neighbouring rows have ${correlation < STRONG_CORRELATION ? 'somewhat ' : ''}similar residuals ${cited}: they correlate by ${correlationText}. If the rows are in time order, standard errors are likely too small; if they are sorted, a term may be missing.`,
  }));
};
