import { isNeweyWest } from '../../design/spec';
import { columnOf } from '../../formula/edit/variable';
import { call, type Expression, nodesOf, unwrapped } from '../../formula/expression';
import { variableLabel } from '../../formula/label';
import { printExpression } from '../../formula/print';
import { shiftsIn } from '../../formula/shifts';
import { likelyTimes } from '../../infer/time-columns';
import type { Fit } from '../../model/fit';
import type { Fix } from '../../notice/notice';
import { readsOtherRows, withSources } from '../../table/computed';
import { allRows } from '../../table/rows';
import { columnNamed, type Table } from '../../table/table';
import { repeatedRows } from '../../table/timeline';
import type { Context } from '../result';
import { groupingFixes } from '../time';

/** Whether a term reads the response in earlier rows, in its formula or through a computed column. */
export function holdsOwnLag({ plan }: Fit, table: Table): boolean {
  const inputs = (...expressions: readonly Expression[]): string[] =>
    expressions
      .flatMap((each) => nodesOf(each))
      .flatMap((node) => {
        if (node.type !== 'column') return [];
        return node.shift ? inputs(node.shift) : [node.name];
      });
  const computed = withSources(table, inputs(...plan.variables)).filter((name) =>
    readsOtherRows(columnNamed(table, name)),
  );
  const earlier = withSources(table, [...inputs(...shiftsIn(...plan.variables)), ...computed]);
  return inputs(plan.formula.response).every((name) => earlier.includes(name));
}

/** No choice of errors mends this, since the lag is then correlated with the error. */
export const OWN_LAG_BIAS =
  'With a lag of the response among the terms, that biases the estimates, which no choice of errors mends. Another lag, a trend, a season or an effect of groups may be missing.';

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
export function timeFixes(fit: Fit, { modelId: id, data, standardErrors, takesErrors }: Context): Fix[] {
  const { clock, formula } = fit.plan;
  const neweyWest = {
    label: 'Use Newey-West errors',
    command: 'setStandardErrors',
    args: { id, standardErrors: { kind: 'newey-west' } },
  };
  const wouldHelp = takesErrors && !isNeweyWest(standardErrors) && !holdsOwnLag(fit, data.table);
  const errorFixes = wouldHelp ? [neweyWest] : [];
  if (!clock) {
    const times = likelyTimes(data).filter(({ name }) => name !== columnOf(formula.response));
    if (!times.length) return errorFixes;
    return times.map(({ name }) => ({
      label: `Use ${name} as the time`,
      command: 'setTime',
      args: { time: name },
    }));
  }
  // The errors read only the model's rows, but a lag reads the excluded ones too.
  const isOneSeries = !clock.group && !repeatedRows(clock, fit.rows).length;
  const hasRepeats = repeatedRows(clock, allRows(data.table.rowCount)).length > 0;
  return [
    ...(isOneSeries ? errorFixes : []),
    ...(hasRepeats ? groupingFixes(data.table, clock) : lagFixes(fit, id)),
  ];
}
