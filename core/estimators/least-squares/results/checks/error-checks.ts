import { formatCell } from '../../../../blocks/format';
import type { Fix } from '../../../../notice/notice';
import { type Check, passed, rounded, unremedied, verdictOn } from '../../../../results/checks/check';
import { curveFixes } from '../../../../results/checks/curve-fixes';
import { addSquare, logResponse, robustErrors } from '../../../../results/checks/fixes';
import { independenceVerdict } from '../../../../results/checks/independence';
import type { Context } from '../../../../results/result';
import { namedRows } from '../../../../table/row-names';
import { diagnosticsOf } from '../../checks/influence';
import { judgeCurvature, judgeIndependence, judgeNormality, judgeSpread } from '../../checks/judgements';
import { isBetterLogged } from '../../checks/log-response';
import type { LeastSquaresFit } from '../../fit';
import { screeningIn, sharesSquare, UNKNOWN_BEND } from '../screen/listing';

const logIfBetter = (fit: LeastSquaresFit, context: Context): Fix[] =>
  isBetterLogged(fit, context.data.table) ? logResponse(fit, context) : [];

export const curvature: Check<LeastSquaresFit> = (fit, context) => {
  const { square, share, ...evidence } = judgeCurvature(fit);
  const size = `a curve would take up ${share < 0.001 ? 'under 0.1%' : formatCell(share, 'percent', 4)} of the residual variation`;
  const screening = square && screeningIn(fit, context);
  if (screening && sharesSquare(screening, square.column))
    return verdictOn({ ...evidence, test: 'test of a square', fault: 'curvature', size }, (cited) => ({
      message: `The centre points lie off the fitted surface ${cited}: ${size}. ${UNKNOWN_BEND}`,
      fixes: logIfBetter(fit, context),
    }));
  const test = square ? 'test of its square' : 'RESET';
  return verdictOn({ ...evidence, test, fault: 'curvature', size }, (cited) => ({
    message: square
      ? `The residuals bend against ${square.label} ${cited}: ${size}.`
      : `The residuals bend against the fitted values ${cited}: ${size}. An interaction or a transformation may be missing.`,
    fixes: [
      ...(square ? addSquare(square, context) : []),
      ...curveFixes(fit, context, square?.column),
      ...logIfBetter(fit, context),
    ],
  }));
};

export const spread: Check<LeastSquaresFit> = (fit, context) => {
  const judged = judgeSpread(fit);
  if (!judged) return undefined;
  const { variation, grows } = judged;
  const size = `the variance differs between rows by about ${formatCell(Math.max(0.01, variation), 'percent', 3)}`;
  return verdictOn({ ...judged, test: 'Breusch-Pagan', fault: 'unequal spread', size }, (cited) => {
    const found = `The residuals’ spread is unequal ${cited}`;
    const logs = grows ? logIfBetter(fit, context) : [];
    if (!context.standardErrors)
      return {
        message: `${found}, so standard errors and intervals may mislead.`,
        fixes: [...robustErrors(diagnosticsOf(fit), context), ...logs],
      };
    return (
      unremedied(`${found}.`, fit, context) ?? {
        tone: 'info',
        message: `${found}. The coefficients’ robust errors allow for it; prediction intervals do not.`,
        fixes: logs,
      }
    );
  });
};

export const normality: Check<LeastSquaresFit> = (fit, context) => {
  const judged = judgeNormality(fit);
  if (!judged) return undefined;
  const { skewness, kurtosis, isSkewed, strays } = judged;
  const test = judged.isByMoments ? 'Jarque-Bera' : 'Shapiro-Wilk';
  if (strays)
    return passed(
      `Apart from ${namedRows(context.data.table, strays)}, no clear sign of errors that are not normal.`,
    );
  const size = `skewness is ${rounded(skewness)} and excess kurtosis ${rounded(kurtosis)}`;
  const look = isSkewed
    ? `are skewed to the ${skewness > 0 ? 'right' : 'left'}`
    : `have ${kurtosis > 0 ? 'heavy' : 'short'} tails`;
  return verdictOn({ ...judged, test, fault: 'errors that are not normal', size }, (cited) => ({
    ...(judged.hasManyRows
      ? {
          tone: 'info',
          message: `The residuals ${look} ${cited}. With this many rows that matters little for the coefficients’ tests, but prediction intervals may be off.`,
        }
      : { message: `The residuals ${look} ${cited}, so p-values and intervals are only rough.` }),
    fixes: isSkewed && skewness > 0 ? logIfBetter(fit, context) : [],
  }));
};

export const independence: Check<LeastSquaresFit> = (fit, context) => {
  const { statistic, ...judged } = judgeIndependence(fit);
  return independenceVerdict(diagnosticsOf(fit), judged, `Durbin-Watson ${rounded(statistic)}`, context);
};
