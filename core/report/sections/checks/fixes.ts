import { isUntransformed } from '../../../design/response';
import type { Fit } from '../../../fit/fit';
import { leverages, observedValues } from '../../../fit/per-row';
import { missingTerms } from '../../../formula/edit/terms';
import { columnOf, layersOf } from '../../../formula/edit/variable';
import type { Fix } from '../../../notice/notice';
import { counted, listText, rowsText } from '../../../notice/phrases';
import type { CommandArgs, CommandName } from '../../../project/commands';
import type { Model } from '../../../project/model';
import { extentOf } from '../../../table/table';

// Each gives a one-click next step, or none where it would not apply.

export const fix = <Name extends CommandName>(
  label: string,
  command: Name,
  args: CommandArgs<Name>,
): Fix[] => [{ label, command, args }];

export function logResponse(fit: Fit, { id }: Model): Fix[] {
  const { scale } = fit.encoding;
  const isPlain = isUntransformed(scale) && scale.base.type === 'column';
  return isPlain && extentOf(observedValues(fit)).min > 0
    ? fix(`Use log(${scale.label})`, 'setResponseTransform', { id, transform: 'log' })
    : [];
}

/** HC3, unless a row of leverage 1 rules it out. */
export const robustErrors = (fit: Fit, { id }: Model): Fix[] =>
  fix('Use robust errors', 'setStandardErrors', {
    id,
    standardErrors: leverages(fit).includes(1) ? 'hc1' : 'hc3',
  });

/** More rows than this are a feature of the data, not strays. */
const MOST_OFFERED_EXCLUSIONS = 20;

export const exclusion = (rows: number[]): Fix[] =>
  rows.length <= MOST_OFFERED_EXCLUSIONS
    ? fix(`Exclude ${rows.length > 3 ? counted(rows.length, 'row') : rowsText(rows)}`, 'excludeRows', {
        rows,
      })
    : [];

/** Only where centring leaves the fitted values as they are. */
export function centring({ encoding, plan }: Fit, { id }: Model, among: readonly string[]): Fix[] {
  const columns = among.filter((column) =>
    encoding.variables
      .filter(({ expression }) => columnOf(expression) === column)
      .every(({ kind, expression }) => kind === 'numeric' && layersOf(expression).scaling === 'none'),
  );
  return columns.length && encoding.intercept && !missingTerms(plan.formula).length
    ? fix(`Centre ${listText(columns, 3)}`, 'setScaling', { id, columns, scaling: 'center' })
    : [];
}
