import { formatCell } from '../../blocks/format';
import type { Diagnostics } from '../../infer/checks/diagnostics';
import { influenceOf, outliersOf } from '../../infer/checks/unusual-rows';
import type { Fix } from '../../notice/notice';
import { capitalized, counted, noticeRows, rowsText } from '../../notice/phrases';
import { passed, rounded, type Verdict } from './check';
import { exclusion } from './fixes';

/** `gentler` are the steps to offer before excluding a row. */
export function outliersVerdict(diagnostics: Diagnostics, gentler: Fix[] = []): Verdict {
  const outliers = outliersOf(diagnostics);
  if (!outliers) return undefined;
  const { rows, worst, isInfluential } = outliers;
  const size = rounded(worst.residual);
  if (!rows.length)
    return passed(
      `The largest studentized residual, ${size} in row ${worst.row + 1}, is no surprise among ${counted(diagnostics.fit.rows.length, 'row')}.`,
    );
  const [lie, residual, them] =
    rows.length === 1
      ? ['lies', 'studentized residual', 'it']
      : ['lie', 'the largest studentized residual is', 'them'];
  return {
    tone: isInfluential ? 'warning' : 'info',
    message: `${capitalized(rowsText(rows, 5))} ${lie} further from the fit than chance explains (${residual} ${size})${isInfluential ? '' : ', though no row moves the fit much'}. Check ${them} for errors before excluding ${them}.${gentler.length ? ` A robust fit keeps ${them}, with less weight.` : ''}`,
    rows: noticeRows(rows),
    fixes: [...gentler, ...exclusion(noticeRows(rows))],
  };
}

export function influenceVerdict(diagnostics: Diagnostics): Verdict {
  const { rows, largestDistance, alone } = influenceOf(diagnostics);
  const size = formatCell(largestDistance, 'number', 2);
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
}
