import { isUntransformed } from '../../../../design/response';
import { missingTerms } from '../../../../formula/edit/terms';
import { columnOf, layersOf } from '../../../../formula/edit/variable';
import { call } from '../../../../formula/expression';
import { printFormula } from '../../../../formula/print-formula';
import { criteriaOnY } from '../../../../model/likelihood';
import { observedValues } from '../../../../model/observed';
import { attempt, type Fix, InputError } from '../../../../notice/notice';
import { counted, listText, rowsText } from '../../../../notice/phrases';
import type { CommandArgs, CommandName } from '../../../../project/commands';
import type { Model } from '../../../../project/model';
import { extentOf } from '../../../../table/table';
import { fitModel } from '../../../fit-model';
import type { MissingSquare } from '../../checks/curvature';
import type { LeastSquaresFit as Fit } from '../../fit';
import { leverages } from '../../per-row';

// Each gives a one-click next step, or none where it would not apply.

export const fix = <Name extends CommandName>(
  label: string,
  command: Name,
  args: CommandArgs<Name>,
): Fix[] => [{ label, command, args }];

/** Only where the model of log(y) has the lower AIC on y's own scale. */
export function logResponse(fit: Fit, { id, spec }: Model): Fix[] {
  const { scale } = fit.encoding;
  if (!isUntransformed(scale) || scale.base.type !== 'column' || extentOf(observedValues(fit)).min <= 0)
    return [];
  const formula = printFormula({ ...fit.plan.formula, response: call('log', scale.base) });
  const logged = attempt(() => fitModel({ ...spec, formula }, fit));
  if (logged instanceof InputError) return [];
  return criteriaOnY(logged).aic < criteriaOnY(fit).aic
    ? fix(`Use log(${scale.label})`, 'setResponseTransform', { id, transform: 'log' })
    : [];
}

export const addSquare = ({ column, label }: MissingSquare, { id }: Model): Fix[] =>
  fix(`Add the square of ${label}`, 'setDegree', { id, columns: [column], degree: 2 });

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
