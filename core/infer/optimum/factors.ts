import { columnsIn } from '../../formula/expression';
import type { Fit } from '../../model/fit';
import { predictorNamed, type PredictorOf } from '../../model/grid';
import { absorbedColumns } from '../../model/groups';
import { positionOf } from '../../model/positions';
import { InputError } from '../../notice/notice';
import { sum } from '../../numeric/sums';
import { readsOtherRows, withSources } from '../../table/computed';
import { filterRows, intersectRows, type RowSet } from '../../table/rows';
import { fewValues } from '../../table/summary';
import { type Column, columnNamed, extentOf, storedValues } from '../../table/table';

/** A column that the models read, as the rows that they share show it. A setting is a value as the column stores it. */
export interface Factor {
  name: string;
  label: string;
  column: Column;
  /** On each shared row. */
  values: Float64Array;
  /** Present where any of the models takes it as categories. */
  levels?: { label: string; stored: number }[];
  /** Present otherwise. */
  number?: PredictorOf<'number'>;
  min: number;
  max: number;
  typical: number;
  /** Whether it looks like a count or a 0/1 switch. */
  isWhole: boolean;
  /** What it is, if it is nothing that one would set. */
  nuisance?: string;
}

/** The settings that a search may give a factor: those listed, or else the range. */
export interface Freedom {
  low: number;
  high: number;
  isWhole?: boolean;
  choices?: number[];
}

/** A setting for each factor. */
export type Point = number[];

const MOST_COUNTED_VALUES = 20;
const MOST_LOST_RUNS = 2;
const BLOCKING =
  /^(blocks?|blk|batch|lot|rep|replicates?|replication|run|(run|std|standard) ?order|day|subject)( ?(id|no|number))?$/i;

/** Levels that were chosen are used as often from the top as from the bottom, but for a lost run or two. */
function looksChosen(values: Float64Array, levels: readonly number[]): boolean {
  const counts = levels.map((level) => values.reduce((count, value) => count + Number(value === level), 0));
  const gaps = counts.map((count, k) => Math.abs(count - counts[counts.length - 1 - k]));
  return levels.length > 2 && sum(gaps) / 2 <= MOST_LOST_RUNS;
}

/** Designs set a continuous factor at two, three or five levels, so those count only if they start at 0. */
function looksWhole(values: Float64Array, rows: RowSet, column: Column): boolean {
  const found = fewValues(storedValues(column), rows, MOST_COUNTED_VALUES);
  if (!found || found[0] < 0 || !values.every(Number.isInteger)) return false;
  const hasNeighbours = found.some((value, k) => found[k + 1] === value + 1);
  return (
    hasNeighbours && (found[0] === 0 || ![2, 3, 5].includes(found.length)) && !looksChosen(values, found)
  );
}

function nuisanceOf(column: Column, fits: readonly Fit[]): string | undefined {
  const { name } = column;
  if (fits.some((fit) => absorbedColumns(fit).includes(name))) return 'an absorbed factor';
  if (BLOCKING.test(name.replace(/[._]/g, ' '))) return 'a block';
  if (column.kind === 'date') return 'a date';
  if (readsOtherRows(column)) return 'a past value';
  if (fits.some(({ plan }) => plan.clock?.time.name === name)) return 'the time';
  const isInTerm = ({ plan }: Fit): boolean =>
    withSources(plan.lineage, columnsIn(...plan.variables)).includes(name);
  return fits.some(isInTerm) ? undefined : 'an exposure or offset';
}

function describe(name: string, fits: readonly Fit[], rows: RowSet): Factor {
  const column = columnNamed(fits[0].plan.lineage, name);
  const stored = storedValues(column);
  const values = new Float64Array(rows.length).map((_, i) => stored[rows[i]]);
  const views = fits.map((fit) => predictorNamed(fit, name));
  const predictor = views.find(({ kind }) => kind === 'factor') ?? views[0];
  const common = {
    name,
    label: predictor.label,
    column,
    values,
    ...extentOf(values),
    nuisance: nuisanceOf(column, fits),
  };
  const typical = positionOf(predictor, undefined);
  if (predictor.kind === 'number') {
    const isWhole = looksWhole(values, rows, column);
    const isRounded = isWhole || (common.nuisance && values.every(Number.isInteger));
    const within = Math.min(common.max, Math.max(common.min, isRounded ? Math.round(typical) : typical));
    return { ...common, number: predictor, isWhole, typical: within };
  }
  const present = new Set(values);
  const levels = predictor.stored
    .map((value, k) => ({ label: predictor.variable.levels[k], stored: value }))
    .filter((level) => present.has(level.stored));
  const usual = predictor.stored[typical];
  return { ...common, levels, isWhole: false, typical: present.has(usual) ? usual : values[0] };
}

/** `inputs` are the names that each fit reads. */
export function factorsFor(fits: readonly Fit[], inputs: readonly string[][]): Factor[] {
  const names = [...new Set(inputs.flat())];
  const readers = names.map((name) => fits.filter((_, k) => inputs[k].includes(name)));
  let rows = fits.map((fit) => fit.rows).reduce((a, b) => intersectRows(a, b));
  names.forEach((name, k) => {
    const column = columnNamed(readers[k][0].plan.lineage, name);
    const stored = storedValues(column);
    const least = column.kind === 'categorical' ? 0 : -Infinity;
    rows = filterRows(rows, (row) => stored[row] >= least);
  });
  if (!rows.length)
    throw new InputError(
      'These models share no complete row, so there is no region that the data of all covers.',
    );
  return names.map((name, k) => describe(name, readers[k], rows));
}
