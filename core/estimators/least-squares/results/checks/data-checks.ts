import { formatCell } from '../../../../blocks/format';
import { inputsIn } from '../../../../design/inputs';
import { columnRef, columnsIn } from '../../../../formula/expression';
import { rank } from '../../../../model/fit';
import { capitalized, counted, listText, noticeRows, rowsText } from '../../../../notice/phrases';
import { fUpperTail } from '../../../../numeric/distributions';
import { filterRows } from '../../../../table/rows';
import { overlapInData } from '../../checks/collinearity';
import { cooksDistances, furthest, outlyingRows, studentizedResiduals } from '../../checks/influence';
import { leverages } from '../../per-row';
import { residualDf } from '../../statistics';
import { type Check, passed, rounded } from './check';
import { centring, exclusion } from './fixes';

export const outliers: Check = (fit) => {
  const t = studentizedResiduals(fit);
  const [worst] = furthest(t, 1);
  if (worst === undefined) return undefined;
  const rows = outlyingRows(fit);
  const size = rounded(t[worst]);
  if (!rows.length)
    return passed(
      `The largest studentized residual, ${size} in row ${fit.rows[worst] + 1}, is no surprise among ${counted(t.length, 'row')}.`,
    );
  const isInfluential = cooksDistances(fit)[furthest(cooksDistances(fit), 1)[0]] > 0.01;
  const [lie, residual, them] =
    rows.length === 1
      ? ['lies', 'studentized residual', 'it']
      : ['lie', 'the largest studentized residual is', 'them'];
  return {
    tone: isInfluential ? 'warning' : 'info',
    message: `${capitalized(rowsText(rows, 5))} ${lie} further from the fit than chance explains (${residual} ${size})${isInfluential ? '' : ', though no row moves the fit much'}. Check ${them} for errors before excluding ${them}.`,
    rows: noticeRows(rows),
    fixes: exclusion(noticeRows(rows)),
  };
};

/** Cook's own rule: leaving the row out moves the coefficients beyond their 50% confidence region. */
export const influence: Check = (fit) => {
  const [cooks, h] = [cooksDistances(fit), leverages(fit)];
  const largest = furthest(cooks, 20);
  const size = formatCell(cooks[largest[0]], 'number', 2);
  const rows = largest
    .filter((i) => fUpperTail(cooks[i], rank(fit), residualDf(fit)) < 0.5)
    .map((i) => fit.rows[i])
    .sort((a, b) => a - b);
  const alone = filterRows(fit.rows, (_, i) => h[i] === 1);
  const unchecked = alone.length
    ? ` ${capitalized(rowsText(alone, 5))} ${alone.length === 1 ? 'has' : 'have'} leverage 1: the fit must pass through such a row, so it cannot be checked.`
    : '';
  if (rows.length)
    return {
      tone: 'warning',
      message: `${capitalized(rowsText(rows, 5))} ${rows.length === 1 ? 'moves the fit a great deal (Cook’s distance' : 'each move the fit a great deal (Cook’s distance up to'} ${size}).${unchecked}`,
      rows,
      fixes: exclusion(rows),
    };
  if (alone.length) return { tone: 'info', message: unchecked.trim(), rows: noticeRows(alone) };
  return passed(`No row decides the fit alone: the largest Cook’s distance is ${size}.`);
};

/** A smaller factor on a standard error would be shown as 1.00. */
export const LEAST_WIDENING = 1.005;

export const collinearity: Check = (fit, context) => {
  const terms = overlapInData(fit).filter(({ df }) => df > 0);
  if (terms.length < 2 || !fit.encoding.intercept) return undefined;
  terms.sort((a, b) => b.widening - a.widening);
  const size = formatCell(terms[0].widening, 'number', 3);
  const high = terms.filter(({ widening }) => widening ** 2 > 10).map(({ term }) => term);
  if (terms[0].widening < LEAST_WIDENING) return passed('The terms do not overlap.');
  if (!high.length)
    return passed(`Overlap between the terms multiplies a standard error by ${size} at most.`);
  const uses = terms.flatMap(({ term }) => inputsIn(fit.plan, ...term.term));
  const isRepeated = (column: string): boolean => uses.indexOf(column) !== uses.lastIndexOf(column);
  // Centring leaves the columns that are computed from one as they are, and their overlap too.
  const followers = fit.plan.predictors.filter((name) => !fit.plan.inputs.includes(name));
  const followed = inputsIn(fit.plan, ...followers.map(columnRef));
  const repeated = [...new Set(high.flatMap(({ term }) => columnsIn(...term)))].filter(
    (column) => isRepeated(column) && !followed.includes(column),
  );
  const names = listText(
    high.map(({ label }) => label),
    4,
  );
  const found = `${names} ${high.length === 1 ? 'overlaps with the other terms' : 'overlap'}, which multiplies a standard error by up to ${size}`;
  const fixes = centring(fit, context, repeated);
  return high.every(({ term }) => inputsIn(fit.plan, ...term).some(isRepeated))
    ? {
        tone: 'info',
        message: `${found}. That is usual with powers and interactions, and does not harm predictions.`,
        fixes,
      }
    : {
        tone: 'warning',
        message: `${found}. Their separate effects are hard to tell apart; predictions within the data are not harmed.`,
        fixes,
      };
};
