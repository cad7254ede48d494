import { isNeweyWest } from '../../design/spec';
import { columnOf } from '../../formula/edit/variable';
import { call, unwrapped } from '../../formula/expression';
import { variableLabel } from '../../formula/label';
import { printExpression } from '../../formula/print';
import { shiftsIn } from '../../formula/shifts';
import { likelyTimes } from '../../infer/time-columns';
import type { Fit } from '../../model/fit';
import type { Fix } from '../../notice/notice';
import { allRows } from '../../table/rows';
import { repeatedRows } from '../../table/timeline';
import type { Context } from '../result';
import { groupingFixes } from '../time';

/** The response's own lag, unless the model has it. */
function lagFixes({ plan }: Fit, id: number): Fix[] {
  const { response } = plan.formula;
  const column = columnOf(response);
  const lag = call('lag', unwrapped(response));
  const isKnown = plan.variables.some((variable) => printExpression(variable) === printExpression(lag));
  if (column === undefined || isKnown || shiftsIn(response).length) return [];
  return [
    { label: `Add ${variableLabel(lag)}`, command: 'addTimeTerm', args: { id, column, derive: 'lag' } },
  ];
}

/** For residuals that are like their neighbours: to name the time, and then Newey-West errors or a lag. */
export function timeFixes(fit: Fit, { modelId: id, data, standardErrors }: Context): Fix[] {
  const { clock, formula } = fit.plan;
  const neweyWest = {
    label: 'Use Newey-West errors',
    command: 'setStandardErrors',
    args: { id, standardErrors: { kind: 'newey-west' } },
  };
  const errorFixes = isNeweyWest(standardErrors) ? [] : [neweyWest];
  if (!clock) {
    const times = likelyTimes(data).filter(({ name }) => name !== columnOf(formula.response));
    if (!times.length) return errorFixes;
    return times.map(({ name }) => ({
      label: `Use ${name} as the time`,
      command: 'setTime',
      args: { time: name },
    }));
  }
  if (repeatedRows(clock, allRows(data.table.rowCount)).length) return groupingFixes(data.table, clock);
  return [...(clock.group ? [] : errorFixes), ...lagFixes(fit, id)];
}
