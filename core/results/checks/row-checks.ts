import { formatCell } from '../../blocks/format';
import type { Diagnostics } from '../../infer/checks/diagnostics';
import { influenceOf, outliersOf } from '../../infer/checks/unusual-rows';
import type { Fix } from '../../notice/notice';
import { capitalized, counted, noticeRows } from '../../notice/phrases';
import { namedRows } from '../../table/row-names';
import type { Context } from '../result';
import { passed, rounded, type Verdict } from './check';
import { exclusion } from './fixes';

/** `gentler` are the steps to offer before excluding a row. */
export function outliersVerdict(
  diagnostics: Diagnostics,
  { data: { table } }: Context,
  gentler: Fix[] = [],
): Verdict {
  const outliers = outliersOf(diagnostics);
  if (!outliers) return undefined;
  const { rows, worst, isInfluential } = outliers;
  const size = rounded(worst.residual);
  if (!rows.length)
    return passed(
      `The largest studentized residual, ${size} in ${namedRows(table, [worst.row])}, is no surprise among ${counted(diagnostics.fit.rows.length, 'row')}.`,
    );
  const [lie, residual, them] =
    rows.length === 1
      ? ['lies', 'studentized residual', 'it']
      : ['lie', 'the largest studentized residual is', 'them'];
  return {
    tone: isInfluential ? 'warning' : 'info',
    message: `${capitalized(namedRows(table, rows, 5))} ${lie} further from the fit than chance explains (${residual} ${size})${isInfluential ? '' : ', though no row moves the fit much'}. Check ${them} for errors before excluding ${them}.${gentler.length ? ` A robust fit keeps ${them}, with less weight.` : ''}`,
    rows: noticeRows(rows),
    fixes: [...gentler, ...exclusion(table, noticeRows(rows))],
  };
}

export function influenceVerdict(diagnostics: Diagnostics, { data: { table } }: Context): Verdict {
  const { rows, largestDistance, alone } = influenceOf(diagnostics);
  const size = formatCell(largestDistance, 'number', 2);
  const unchecked = alone.length
    ? ` ${capitalized(namedRows(table, alone, 5))} ${alone.length === 1 ? 'has' : 'have'} leverage 1: the fit must pass through such a row, so it cannot be checked.`
    : '';
  if (rows.length)
    return {
      tone: 'warning',
      message: `${capitalized(namedRows(table, rows, 5))} ${rows.length === 1 ? 'moves the fit a great deal (Cook’s distance' : 'each move the fit a great deal (Cook’s distance up to'} ${size}).${unchecked}`,
      rows,
      fixes: exclusion(table, rows),
    };
  if (alone.length) return { tone: 'info', message: unchecked.trim(), rows: noticeRows(alone) };
  return passed(`No row decides the fit alone: the largest Cook’s distance is ${size}.`);
}
