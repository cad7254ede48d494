import { factorsOf, type FactorVariable } from '../design/encoding';
import { levelCodes } from '../design/factor';
import { labelIn } from '../design/plan';
import { columnRef } from '../formula/expression';
import { groupColumns } from '../formula/grouping';
import { indices, mean } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import { cellText } from '../table/cell-text';
import { withComputed } from '../table/computed';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { allRows, type RowSet } from '../table/rows';
import { type Column, columnNamed, createTable, extentOf, numberColumn, storedValues } from '../table/table';
import type { Fit } from './fit';
import { groupRows, sharedGroups } from './groups';

/** A column that a model reads, itself or through a computed one, as the fitting rows show it. */
export type Predictor =
  | {
      kind: 'number';
      name: string;
      label: string;
      unit?: string;
      isDate: boolean;
      min: number;
      max: number;
      /** The mean. */ typical: number;
    }
  | {
      kind: 'factor';
      name: string;
      label: string;
      variable: FactorVariable;
      /** What the column holds at each of the variable's levels: a code, or a number. */
      stored: number[];
      /** Whether the column has more levels than these. */
      isPartial?: boolean;
      /** The position of the commonest level. */
      typical: number;
    };

export type PredictorOf<Kind extends Predictor['kind']> = Extract<Predictor, { kind: Kind }>;

/** The fitting rows of the predictors, and of the columns that they are computed from. */
export const lineageOf = ({ plan, rows }: Fit): Data => ({ table: plan.lineage, rows });

/** A number's value on each fitting row. */
export const predictorValues = ({ plan, rows }: Fit, name: string): Float64Array =>
  evaluate(columnRef(name), plan.lineage, rows);

const ownFactor = ({ encoding }: Fit, name: string): FactorVariable | undefined =>
  factorsOf(encoding).find(
    ({ source: { expression } }) => expression.type === 'column' && expression.name === name,
  );

/** How many of the plan's inputs are factors, without reading a row. */
export const factorCount = (fit: Fit): number =>
  fit.plan.inputs.filter(
    (name) => ownFactor(fit, name) || columnNamed(fit.plan.lineage, name).kind === 'categorical',
  ).length;

/** A list or a chart of more groups than this would be of no use. */
const MOST_OFFERED_GROUPS = 100;

/** A column that only names the model's groups, with the largest of them as its levels. */
function describeGroups(column: Column, label: string, rows: RowSet): Predictor {
  const groups = sharedGroups(column, rows);
  const bySize = indices(groups.count).sort((a, b) => groups.sizes[b] - groups.sizes[a]);
  const offered = bySize.slice(0, MOST_OFFERED_GROUPS).sort((a, b) => a - b);
  const examples = groupRows(groups, rows);
  return {
    kind: 'factor',
    name: column.name,
    label,
    variable: {
      ...standIn(column, label),
      levels: offered.map((group) => cellText(column, examples[group])),
    },
    stored: offered.map((group) => storedValues(column)[examples[group]]),
    isPartial: offered.length < groups.count,
    typical: offered.indexOf(bySize[0]),
  };
}

function describe(fit: Fit, name: string): Predictor {
  checkpoint();
  const data = lineageOf(fit);
  const column = columnNamed(data.table, name);
  const label = labelIn(fit.plan, name);
  if (groupColumns(fit.plan.formula).includes(name) && !fit.plan.inputs.includes(name))
    return describeGroups(column, label, fit.rows);
  const variable = ownFactor(fit, name);
  if (!variable && column.kind !== 'categorical') {
    const values = predictorValues(fit, name);
    const { min, max } = extentOf(values);
    const present = values.includes(NaN) ? values.filter((value) => value === value) : values;
    const isDate = column.kind === 'date';
    const unit = isDate ? undefined : column.unit;
    return { kind: 'number', name, label, unit, isDate, min, max, typical: mean(present) };
  }
  const factor = variable ?? standIn(column, label);
  const source = storedValues(column);
  const stored = factor.levels.map((_, level) => level);
  const counts = new Uint32Array(stored.length);
  const codes = levelCodes(factor, data);
  for (let i = 0; i < codes.length; i++)
    if (codes[i] >= 0 && !counts[codes[i]]++) stored[codes[i]] = source[fit.rows[i]];
  return {
    kind: 'factor',
    name,
    label,
    variable: factor,
    stored,
    typical: counts.indexOf(counts.reduce((a, b) => Math.max(a, b))),
  };
}

/** For a categorical column that is read only inside a comparison or a computed column. */
function standIn(column: Column, label: string): FactorVariable {
  const { name } = column;
  const expression = columnRef(name);
  const levels = column.kind === 'categorical' ? [...column.levels] : [];
  const source = { kind: column.kind, expression };
  return {
    kind: 'factor',
    expression,
    name,
    label,
    source,
    levels,
    coding: 'treatment',
    reference: 0,
    omitted: 0,
  };
}

export const predictorNamed = (fit: Fit, name: string): Predictor =>
  remember(predictorNamed, [fit, name], () => describe(fit, name));

/** Those that can be varied one at a time: the plan's inputs. */
export const predictorsOf = (fit: Fit): Predictor[] =>
  fit.plan.inputs.map((name) => predictorNamed(fit, name));

/** Values of one predictor: numbers, or positions among a factor's levels. */
export interface Setting {
  name: string;
  values: readonly number[];
}

/**
 * Rows for every combination of the settings, the first changing fastest. Other predictors keep their typical value,
 * and computed columns follow.
 */
export function gridOf(fit: Fit, settings: readonly Setting[], predictors = predictorsOf(fit)): Data {
  const combinations = (some: readonly Setting[]): number =>
    some.reduce((count, { values }) => count * values.length, 1);
  const count = combinations(settings);
  const columns = predictors.map((predictor) => {
    const position = settings.findIndex(({ name }) => name === predictor.name);
    const values = settings[position]?.values ?? [predictor.typical];
    const run = combinations(settings.slice(0, Math.max(0, position)));
    const cells = Float64Array.from({ length: count }, (_, i) => {
      const value = values[Math.floor(i / run) % values.length];
      return predictor.kind === 'factor' ? predictor.stored[value] : value;
    });
    return { name: predictor.name, cells };
  });
  return rowsOf(fit, columns, count);
}

/** Rows of the predictors' values as their columns store them. Computed columns follow. */
export function rowsOf(
  fit: Fit,
  given: readonly { name: string; cells: Float64Array }[],
  count: number,
): Data {
  const columns = given.map(({ name, cells }): Column => {
    const column = columnNamed(fit.plan.lineage, name);
    return column.kind === 'categorical'
      ? { ...column, codes: Int32Array.from(cells) }
      : numberColumn(column.name, cells, column.kind);
  });
  return { table: withComputed(createTable(columns, count), fit.plan.lineage), rows: allRows(count) };
}
