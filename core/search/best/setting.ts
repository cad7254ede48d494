import { factorSource } from '../../design/factor';
import { type Plan, planModel, specFor } from '../../design/plan';
import type { ModelSpec } from '../../design/spec';
import { gapsIn, usableRows, withoutGaps } from '../../design/usable-rows';
import { fitModel } from '../../estimators/fit-model';
import { call, columnRef, columnsIn, type Expression, nodesOf } from '../../formula/expression';
import { groupColumns } from '../../formula/grouping';
import { variableLabel } from '../../formula/label';
import { printExpression } from '../../formula/print';
import { withoutStandIns } from '../../formula/stand-ins';
import type { Formula } from '../../formula/terms';
import type { Fit } from '../../model/fit';
import { projectFolds } from '../../model/folds';
import { InputError } from '../../notice/notice';
import { type Folds, type Split, splitOf } from '../../resample/folds';
import type { Data } from '../../table/data';
import { intersectRows, type RowSet } from '../../table/rows';
import { columnNamed, type Table, USUAL_FOLDING } from '../../table/table';
import { clockOf } from '../../table/timeline';
import { obstacleFinder, otherColumns } from '../candidates';
import type { PassedOver, Remark } from '../remarks';
import type { BestRule } from '../settings';
import { isIdentifier } from './identifiers';
import { type Predictor, predictorsOf, thinned } from './predictors';
import { emptyFormula, type Scale, scalesOf } from './scales';

/** All that is settled before any model is tried. */
export interface Setting extends Data {
  /** The model without terms. */
  empty: Fit;
  predictors: Predictor[];
  scales: Scale[];
  splits: Split[];
  /** Some of the rows, on which the models' predictions are compared with each other. */
  sample: RowSet;
  /** The starting model, if it has absorbed factors or a random intercept, which no Recipe would try. */
  grouped?: Formula;
  remarks: Remark[];
}

const LEAST_ROWS = 8;
/** Up to this share of the rows may be left out for their gaps. Beyond it, the gaps are filled in. */
const MOST_LOST_SHARE = 0.02;
const MOST_TRAINING_CELLS = 1e6;
const LEAST_TRAINING_ROWS = 5_000;
const MOST_TESTING_ROWS = 20_000;
const MOST_SAMPLE_ROWS = 1_000;

/** The model's factors and the columns behind its other terms, and with a wider scope every other column. */
function sourcesOf(plan: Plan, { scope, ignoredColumns }: BestRule, table: Table): Expression[] {
  const own = plan.variables.flatMap((variable) =>
    (factorSource(variable, table)?.kind ?? 'logical') !== 'logical'
      ? [withoutStandIns(variable)]
      : nodesOf(variable).filter(({ type }) => type === 'column'),
  );
  const others = scope === 'model' && own.length ? [] : otherColumns(plan, table);
  const groups = groupColumns(plan.formula).map((name) =>
    columnNamed(table, name).kind === 'categorical' ? columnRef(name) : call('factor', columnRef(name)),
  );
  const barred = [...ignoredColumns, plan.spec.weights];
  const all = [...own, ...groups, ...others.map(({ name }) => columnRef(name))].filter(
    (source) => !columnsIn(source).some((name) => barred.includes(name)),
  );
  return [...new Map(all.map((source) => [printExpression(source), source])).values()];
}

function candidatesIn(plan: Plan, rule: BestRule, data: Data): { sources: Expression[]; remarks: Remark[] } {
  const obstacleTo = obstacleFinder(plan, data);
  const offered = sourcesOf(plan, rule, data.table);
  const variables: PassedOver[] = [];
  const sources = offered.filter((source) => {
    const column = columnNamed(data.table, columnsIn(source)[0]);
    const isId = source.type === 'column' && isIdentifier(column, data, offered.length);
    const obstacle = isId ? 'identifier' : obstacleTo(column);
    if (obstacle) variables.push({ name: variableLabel(source), obstacle });
    return !obstacle;
  });
  return { sources, remarks: variables.length ? [{ code: 'not-candidates', variables }] : [] };
}

/** Folds of the project's sort. Few rows get more of them, because their scores are noisy and their fits quick. */
function foldsOn(empty: Fit, { table, rows }: Data): Folds {
  const { method, ...folding } = table.folding ?? USUAL_FOLDING;
  const count = rows.length > 200 || table.columns.length > 100 ? 5 : 10;
  const repeats = rows.length > 60 ? 1 : 2;
  const own = { ...folding, count, repeats, method: method === 'given' ? 'grouped' : method } as const;
  return projectFolds(own, clockOf(table)?.time, rows, empty);
}

/** A large table needs no more than two of its folds, and a sample of each. */
function splitsOf(folds: Folds, predictors: number): Split[] {
  const isLarge = folds.rows.length * predictors > 1e5 && folds.rows.length > 2_000;
  const mostTraining = Math.round(Math.max(MOST_TRAINING_CELLS / (predictors + 20), LEAST_TRAINING_ROWS));
  return folds.assignments
    .flatMap((_, repeat) => Array.from({ length: folds.count }, (_, fold) => ({ fold, repeat })))
    .slice(isLarge ? -2 : 0)
    .map(({ fold, repeat }) => splitOf(folds, fold, repeat))
    .map(({ training, testing }) => ({
      training: thinned(training, mostTraining),
      testing: thinned(testing, MOST_TESTING_ROWS),
    }));
}

/** `domain` holds the rows of `data` and any more that the models must be defined on. */
export function settingOf(start: ModelSpec, rule: BestRule, data: Data, domain: RowSet): Setting {
  const { table } = data;
  const plan = planModel(start, table);
  const spec = specFor(start, emptyFormula(plan, { table, rows: domain }));
  const bare = planModel(spec, table);
  const answered = usableRows(bare, domain);
  const offered = {
    table: { ...table, implied: [...(table.implied ?? []), ...plan.table.columns] },
    rows: answered.rows,
  };
  const { sources, remarks } = candidatesIn(plan, rule, offered);

  const gaps = gapsIn(sources, offered);
  const complete = withoutGaps(offered.rows, gaps);
  const lagGaps = gapsIn(
    sources.filter((source) => source.type === 'column' && source.shift),
    offered,
  );
  const lost = complete.length < (1 - MOST_LOST_SHARE) * offered.rows.length ? lagGaps : gaps;
  const wide = { ...offered, rows: withoutGaps(offered.rows, lost) };
  if (wide.rows.length < domain.length)
    remarks.push({
      code: 'rows-left-out',
      usable: { rows: wide.rows, gaps: [...answered.gaps, ...lost] },
      offered: domain.length,
    });
  const filled = sources.filter((source) => gapsIn([source], wide).length).map(variableLabel);
  if (filled.length) remarks.push({ code: 'gaps-filled', names: filled });

  const rows = domain === data.rows ? wide.rows : intersectRows(wide.rows, data.rows);
  const empty = fitModel(spec, { table, rows });
  if (rows.length < LEAST_ROWS)
    throw new InputError(
      `Finding the best model takes at least ${LEAST_ROWS} rows, and there are only ${rows.length} to use.`,
    );
  if (!sources.length)
    throw new InputError(
      `There is no column to predict ${bare.scale.label} from. Ids, copies of the response, and columns that are constant, mostly missing or have too many levels do not count.`,
    );
  const predictors = predictorsOf(sources, wide, foldsOn(empty, wide), rows);
  const splits = splitsOf(foldsOn(empty, { table, rows }), predictors.length);
  const isKept = plan.formula.grouping && usableRows(plan, wide.rows).rows.length === wide.rows.length;
  const grouped = isKept ? plan.formula : undefined;
  return {
    grouped,
    table: wide.table,
    rows,
    empty,
    predictors,
    scales: scalesOf(bare, { table, rows }),
    splits,
    sample: thinned(rows, MOST_SAMPLE_ROWS),
    remarks,
  };
}
