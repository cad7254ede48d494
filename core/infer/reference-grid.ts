import { rowsPerCell } from '../design/cells';
import { contrastOf, type EncodedTerm, type FactorVariable, type NumericVariable } from '../design/encoding';
import { levelCodes } from '../design/factor';
import { inputsIn } from '../design/inputs';
import { trulyAliased } from '../linear/coefficients';
import type { Fit } from '../model/fit';
import {
  gridOf,
  lineageOf,
  predictorNamed,
  type PredictorOf,
  predictorsOf,
  type Setting,
} from '../model/grid';
import { InputError } from '../notice/notice';
import { indices } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import { evaluate } from '../table/evaluate';
import { columnNamed } from '../table/table';

type Factor = PredictorOf<'factor'>;

/** A predictor's values in the grid. A nested factor has only those that occur within its parents' levels. */
export interface Margin extends Setting {
  /** The levels that are left out of `values`, as they have no finite estimate. */
  separated?: string[];
  parents?: string[];
  /** By cell of this factor, which changes fastest, and its parents: its level's share of their cell. */
  shares?: Float64Array;
}

const MOST_CELLS = 500_000;

function hasTwoValues({ plan, rows }: Fit, { name, min, max }: PredictorOf<'number'>): boolean {
  const column = columnNamed(plan.lineage, name);
  if (column.kind === 'categorical' || min === max) return false;
  return rows.every((row) => column.values[row] === min || column.values[row] === max);
}

/** By cell, the share of a level of `inner` among those that occur in the same cell of `outers`. */
function sharesWithin(fit: Fit, inner: Factor, outers: readonly Factor[]): Float64Array {
  const variables = [inner, ...outers].map(({ variable }) => variable);
  const size = inner.stored.length;
  const counts = rowsPerCell(variables, lineageOf(fit));
  const within = indices(counts.length / size).map(
    (cell) => counts.subarray(cell * size, (cell + 1) * size).filter(Boolean).length,
  );
  return Float64Array.from(counts, (count, cell) => (count ? 1 / within[Math.floor(cell / size)] : 0));
}

/** `inner` is nested if each of its levels has one level of `outer`, or if it enters the model only within `outer`. */
function isNested(fit: Fit, inner: Factor, outer: Factor): boolean {
  checkpoint();
  const reading = (name: string): EncodedTerm[] =>
    fit.encoding.terms.filter(({ term }) => inputsIn(fit.plan, ...term).includes(name));
  const [withInner, withOuter] = [reading(inner.name), reading(outer.name)];
  if (withOuter.length > withInner.length && withInner.every((term) => withOuter.includes(term))) return true;
  const size = inner.stored.length;
  return size > outer.stored.length && sharesWithin(fit, inner, [outer]).filter(Boolean).length === size;
}

/** Nesting matters only where it leaves columns aliased, and only those factors are looked into. */
function parentsOf(fit: Fit, inner: Factor): Pick<Margin, 'parents' | 'shares'> {
  const { columns, terms } = fit.encoding;
  const aliasedTerms = new Set(
    trulyAliased(fit.coefficients).map(({ column }) => terms[columns[column].term].term),
  );
  const involved = inputsIn(fit.plan, ...[...aliasedTerms].flat());
  let cells = inner.stored.length;
  const outers = predictorsOf(fit)
    .filter((other) => other.kind === 'factor')
    .filter((outer) => outer !== inner && [inner, outer].some(({ name }) => involved.includes(name)))
    .sort((a, b) => b.stored.length - a.stored.length)
    .filter((outer) => isNested(fit, inner, outer) && (cells *= outer.stored.length) <= MOST_CELLS);
  return outers.length
    ? { parents: outers.map(({ name }) => name), shares: sharesWithin(fit, inner, outers) }
    : {};
}

/** A level whose rows are all separated would make every average over the factor infinite, so it is left out. */
function averagedLevels(fit: Fit, { variable, stored }: Factor): Pick<Margin, 'values' | 'separated'> {
  const all = indices(stored.length);
  if (!fit.coefficients.unbounded || trulyAliased(fit.coefficients).length) return { values: all };
  const { fitted } = fit.linear({ table: fit.table, rows: fit.rows });
  const codes = levelCodes(variable, lineageOf(fit));
  const finite = new Set(codes.filter((_, i) => Number.isFinite(fitted[i])));
  if (!finite.size || finite.size === all.length) return { values: all };
  return {
    values: all.filter((level) => finite.has(level)),
    separated: variable.levels.filter((_, level) => !finite.has(level)),
  };
}

/** As in emmeans: every level of a factor, both values of a number that has two, and the mean of any other number. */
export function referenceGrid(fit: Fit): Map<string, Margin> {
  return remember(referenceGrid, [fit], () => {
    const all = predictorsOf(fit).map((predictor): Margin => {
      const { name } = predictor;
      if (predictor.kind === 'factor')
        return { name, ...averagedLevels(fit, predictor), ...parentsOf(fit, predictor) };
      return {
        name,
        values: hasTwoValues(fit, predictor) ? [predictor.min, predictor.max] : [predictor.typical],
      };
    });
    return new Map(all.map((margin) => [margin.name, margin]));
  });
}

/** As against held at one number. */
export const isAveraged = ({ values, separated }: Margin): boolean => values.length > 1 || Boolean(separated);

function withParents(grid: Map<string, Margin>, names: readonly string[]): Margin[] {
  const wanted = new Set(names);
  for (const name of wanted) for (const parent of grid.get(name)?.parents ?? []) wanted.add(parent);
  return [...wanted].flatMap((name) => grid.get(name) ?? []);
}

/** The weight of each combination of the margins' values, the first changing fastest. */
function cellWeights(used: readonly Margin[]): Float64Array {
  const strides = used.reduce((all, { values }) => [...all, all[all.length - 1] * values.length], [1]);
  if (strides[used.length] > MOST_CELLS)
    throw new InputError('A term has too many combinations of levels to average over.');
  const weights = new Float64Array(strides[used.length]).fill(1);
  const position = (cell: number, k: number): number => Math.floor(cell / strides[k]) % used[k].values.length;
  used.forEach(({ parents = [], shares }, k) => {
    const own = [k, ...parents.map((parent) => used.findIndex(({ name }) => name === parent))];
    for (let cell = 0; shares && cell < weights.length; cell++)
      weights[cell] *= shares[own.reduceRight((at, j) => at * used[j].values.length + position(cell, j), 0)];
  });
  return weights;
}

interface Averaged extends Pick<EncodedTerm, 'term' | 'everyLevel' | 'columns'> {
  variables: (FactorVariable | Pick<NumericVariable, 'kind' | 'values'>)[];
  /** Of each column. */
  parts: number[][];
}

/** A term's columns averaged over the cells of `used`, for each of the `groups` cells of its first margins. */
function averageTerm(fit: Fit, term: Averaged, used: readonly Margin[], groups: number): Float64Array[] {
  const weights = cellWeights(used);
  const predictors = used.map(({ name }) => predictorNamed(fit, name));
  const grid = gridOf(fit, used, predictors);
  const readers = term.variables.map((variable, k) => {
    if (variable.kind === 'numeric') {
      const values = variable.values.map((value) => evaluate(value, grid.table));
      return (part: number, cell: number): number => values[part][cell];
    }
    const codes = levelCodes(variable, grid);
    const contrasts = variable.levels.map((_, level) => contrastOf(variable, level, term.everyLevel[k]));
    return (part: number, cell: number): number => contrasts[part][codes[cell]] ?? NaN;
  });
  const sums = indices(groups).map(() => new Float64Array(term.columns.length));
  const totals = new Float64Array(groups);
  weights.forEach((weight, cell) => {
    if (!weight) return;
    totals[cell % groups] += weight;
    term.parts.forEach((parts, j) => {
      let product = weight;
      for (let k = 0; k < readers.length && product; k++) product *= readers[k](parts[k], cell);
      sums[cell % groups][j] += product;
    });
  });
  return sums.map((sum, group) => sum.map((value) => value / totals[group]));
}

/** The model's terms, and its offset as one more whose column follows the design's. */
export function averagedParts({ encoding, plan: { offset } }: Fit): Averaged[] {
  const parts = encoding.terms.map((term) => ({
    ...term,
    variables: term.variables.map((own) => encoding.variables[own]),
    parts: term.columns.map((column) => encoding.columns[column].parts),
  }));
  if (!offset) return parts;
  const variables = [{ kind: 'numeric' as const, values: [offset] }];
  return [
    ...parts,
    { term: [offset], variables, everyLevel: [], columns: [encoding.columns.length], parts: [[0]] },
  ];
}

/** The design row, and then any offset, averaged over the whole reference grid. */
export function averageRow(fit: Fit): Float64Array {
  return remember(averageRow, [fit], () => {
    const row = new Float64Array(fit.encoding.columns.length + (fit.plan.offset ? 1 : 0)).fill(1);
    for (const term of averagedParts(fit)) {
      checkpoint();
      const used = withParents(referenceGrid(fit), inputsIn(fit.plan, ...term.term));
      row.set(averageTerm(fit, term, used, 1)[0], term.columns[0]);
    }
    return row;
  });
}

/** `base` holds the averages that no setting changes. Without it, columns outside these terms are 0. */
export function averagedRows(
  fit: Fit,
  terms: readonly Averaged[],
  settings: readonly Setting[],
  base?: Float64Array,
): Float64Array[] {
  const grid = new Map(referenceGrid(fit));
  for (const { name, values } of settings) grid.set(name, { ...grid.get(name), name, values });
  const names = settings.map(({ name }) => name);
  const linked = withParents(grid, names);
  const count = settings.reduce((cells, { values }) => cells * values.length, 1);
  const rows = indices(count).map(() => base?.slice() ?? new Float64Array(fit.encoding.columns.length + 1));
  for (const term of terms) {
    const own = inputsIn(fit.plan, ...term.term);
    if (base && !withParents(grid, own).some((margin) => linked.includes(margin))) continue;
    checkpoint();
    const averages = averageTerm(fit, term, withParents(grid, [...names, ...own]), count);
    rows.forEach((row, i) => row.set(averages[i], term.columns[0]));
  }
  return rows;
}

/**
 * For each combination of the settings, the first changing fastest, the design row averaged over the other
 * predictors' reference grid. Term by term, so no full grid is built. A factor's setting holds all its levels.
 */
export const adjustedRows = (fit: Fit, ...settings: Setting[]): Float64Array[] =>
  averagedRows(fit, averagedParts(fit), settings, averageRow(fit));
