import { planModel } from '../../../../design/plan';
import { isUntransformed } from '../../../../design/response';
import { missingTerms } from '../../../../formula/edit/terms';
import { columnOf, layersOf } from '../../../../formula/edit/variable';
import { call } from '../../../../formula/expression';
import { printFormula } from '../../../../formula/print-formula';
import { criteriaOnY } from '../../../../model/likelihood';
import { observedValues } from '../../../../model/observed';
import { attempt, type Fix, InputError } from '../../../../notice/notice';
import { counted, listText, rowsText } from '../../../../notice/phrases';
import type { Context } from '../../../../results/result';
import { extentOf } from '../../../../table/table';
import type { MissingSquare } from '../../checks/curvature';
import type { LeastSquaresFit } from '../../fit';
import { fitRows } from '../../fitting';
import { leverages } from '../../per-row';

// Each gives a one-click next step, or none where it would not apply.

const fix = (label: string, command: string, args: object): Fix[] => [{ label, command, args }];

/** Only where the model of log(y) has the lower AIC on y's own scale. */
export function logResponse(fit: LeastSquaresFit, { modelId: id, data }: Context): Fix[] {
  const { scale } = fit.encoding;
  if (!isUntransformed(scale) || scale.base.type !== 'column' || extentOf(observedValues(fit)).min <= 0)
    return [];
  const formula = printFormula({ ...fit.plan.formula, response: call('log', scale.base) });
  const logged = attempt(() => fitRows(planModel({ ...fit.plan.spec, formula }, data.table), fit.rows));
  if (logged instanceof InputError) return [];
  return criteriaOnY(logged).aic < criteriaOnY(fit).aic
    ? fix(`Use log(${scale.label})`, 'setResponseTransform', { id, transform: 'log' })
    : [];
}

export const addSquare = ({ column, label }: MissingSquare, { modelId: id }: Context): Fix[] =>
  fix(`Add the square of ${label}`, 'setDegree', { id, columns: [column], degree: 2 });

/** HC3, unless a row of leverage 1 rules it out. */
export const robustErrors = (fit: LeastSquaresFit, { modelId: id }: Context): Fix[] =>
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
export function centring(
  { encoding, plan }: LeastSquaresFit,
  { modelId: id }: Context,
  among: readonly string[],
): Fix[] {
  const columns = among.filter((column) =>
    encoding.variables
      .filter(({ expression }) => columnOf(expression) === column)
      .every(({ kind, expression }) => kind === 'numeric' && layersOf(expression).scaling === 'none'),
  );
  return columns.length && encoding.intercept && !missingTerms(plan.formula).length
    ? fix(`Centre ${listText(columns, 3)}`, 'setScaling', { id, columns, scaling: 'center' })
    : [];
}
