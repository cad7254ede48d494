import { planModel } from '../../../design/plan';
import { isUntransformed } from '../../../design/response';
import { call } from '../../../formula/expression';
import { printFormula } from '../../../formula/print-formula';
import { criteriaOnY } from '../../../model/likelihood';
import { observedValues } from '../../../model/observed';
import { unlessRefused } from '../../../notice/notice';
import { extentOf, type Table } from '../../../table/table';
import type { LeastSquaresFit } from '../fit';
import { fitRows } from '../fitting';

/** Whether the same model of log(y) has the lower AIC on y's own scale. `whole` has every column. */
export function isBetterLogged(fit: LeastSquaresFit, whole: Table): boolean {
  const { scale } = fit.encoding;
  if (!isUntransformed(scale) || scale.base.type !== 'column' || extentOf(observedValues(fit)).min <= 0)
    return false;
  const formula = printFormula({ ...fit.plan.formula, response: call('log', scale.base) });
  const logged = unlessRefused(() => fitRows(planModel({ ...fit.plan.spec, formula }, whole), fit.rows));
  return logged !== undefined && criteriaOnY(logged).aic < criteriaOnY(fit).aic;
}
