import { type Gap, gapsIn, withinSubset, withoutGaps } from '../design/usable-rows';
import { columnRef, columnsIn, type Expression } from '../formula/expression';
import { conjuncts, subsetOf } from '../formula/subset';
import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { type Errors, errorsOf } from '../model/metrics';
import { observedMean } from '../model/observed';
import { type Outcomes, outcomesOf } from '../model/outcomes';
import { attempt, InputError } from '../notice/notice';
import { listText, suggestion } from '../notice/phrases';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { allRows } from '../table/rows';
import { columnNames, findColumn, type Table } from '../table/table';

/** y, and a share's trials. */
const scoredBy = ({ encoding, trials }: Fit): Expression[] => [
  encoding.scale.base,
  ...(trials ? [columnRef(trials.name)] : []),
];

/** Throws InputError unless `table` has what it takes to score the fit. */
function checkColumns(fit: Fit, table: Table): void {
  const { kind } = fit.plan.formula;
  const needed = columnsIn(...scoredBy(fit), ...fit.plan.needed, ...conjuncts(subsetOf(kind)));
  const absent = needed.filter((name) => !findColumn(table, name));
  if (absent.length) {
    const spare = columnNames(table).filter((name) => !findColumn(fit.table, name));
    throw new InputError(`It has no column named ${listText(absent, 5)}.${suggestion(absent[0], spare)}`);
  }
  const none = { table, rows: allRows(0) };
  gapsIn([...scoredBy(fit), ...fit.plan.needed], none);
  withinSubset(kind, none);
  fit.linear(none);
}

export interface TestRows {
  /** The rows that have y and every variable of every fit that the table suits. */
  data: Data;
  gaps: Gap[];
  /** Per fit: why the table does not suit it. */
  problems: (InputError | undefined)[];
}

/** The rows of `offered` on which fits of one response and subset are all scored. y is needed only on its own scale. */
export function testRows(fits: readonly Fit[], offered: Data): TestRows {
  const problems = fits.map((fit) => attempt(() => checkColumns(fit, offered.table)) ?? undefined);
  const variables = fits.flatMap((fit, k) => (problems[k] ? [] : [...scoredBy(fit), ...fit.plan.needed]));
  const { table } = offered;
  const within = withinSubset(fits.find((_, k) => !problems[k])?.plan.formula.kind, offered);
  const gaps = gapsIn(variables, { table, rows: within.rows });
  return { data: { table, rows: withoutGaps(within.rows, gaps) }, gaps: [...within.gaps, ...gaps], problems };
}

export const observedOn = (fit: Fit, { table, rows }: Data): Float64Array =>
  evaluate(fit.encoding.scale.base, table, rows);

/** The errors on rows that the fit has not seen. The baseline predicts each by the fitting rows' mean. */
export const testErrors = (fit: Fit, data: Data, method: BackTransform): Errors =>
  remember(testErrors, [fit, data.table, data.rows, method], () =>
    errorsOf(
      observedOn(fit, data),
      fit.predict(data, method),
      data.rows,
      observedMean(fit),
      fit.trials && evaluate(columnRef(fit.trials.name), data.table, data.rows),
    ),
  );

/** For a yes/no response. */
export const testOutcomes = (fit: Fit, data: Data, method: BackTransform): Outcomes =>
  remember(testOutcomes, [fit, data.table, data.rows, method], () =>
    outcomesOf(fit, [{ observed: observedOn(fit, data), predicted: fit.predict(data, method) }]),
  );
