import { indices, sum } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import type { RowSet } from '../../table/rows';
import { fewValues } from '../../table/summary';
import { type Column, findColumn, storedValues } from '../../table/table';
import type { Experiment } from './request';

/** A column that an experiment sets. A number has a low and a high, which are at the factorial points. */
export interface DesignFactor {
  column: string;
  ends?: number[];
}

const MOST_LEVELS = 6;
const MOST_CANDIDATES = 40;
/** A larger table is taken for no experiment, so that recognising one costs little. */
export const MOST_DESIGN_ROWS = 20_000;
const MOST_CELLS = 1_000_000;

const BLOCK_NAME = /^(blocks?|blk|batch|reps?|replicates?)([ _.]?(no\.?|id|number))?$/i;

export const isBlockColumn = (name: string, experiment?: Experiment): boolean =>
  experiment?.block?.column === name ||
  (BLOCK_NAME.test(name) && !experiment?.factors.some(({ column }) => column === name));

interface Levelled {
  column: Column;
  /** In order. NaN stands for an axial level whose only run was lost. */
  levels: number[];
  /** Each row's position in `levels`. */
  places: number[];
}

/** How many runs would have to be added for `first` to be symmetric at every level of `second`. */
function asymmetry(first: Levelled, second?: Levelled): number {
  const size = first.levels.length;
  const gaps = new Int32Array(size * (second?.levels.length ?? 1));
  first.places.forEach((place, i) => {
    const start = size * (second?.places[i] ?? 0);
    gaps[start + place]++;
    gaps[start + size - 1 - place]--;
  });
  return sum(gaps.map(Math.abs)) / 2;
}

function levelled(column: Column, rows: RowSet): Levelled | undefined {
  const values = storedValues(column);
  const found = column.kind === 'date' || column.formula ? null : fewValues(values, rows, MOST_LEVELS);
  if (!found || found.length < 2 || (column.kind === 'categorical' && found[0] < 0)) return undefined;
  if (rows.some((row) => Number.isNaN(values[row]))) return undefined;
  const mayLackOne = found.length === 4 && column.kind === 'numeric';
  return (mayLackOne ? [found, [NaN, ...found], [...found, NaN]] : [found])
    .map((levels) => ({ column, levels, places: Array.from(rows, (row) => levels.indexOf(values[row])) }))
    .reduce((best, other) => (asymmetry(other) < asymmetry(best) ? other : best));
}

/** Of five levels, the outer two are axial if the factors that have a centre are at it whenever this one is at them. */
function endsOf(own: Levelled, partners: readonly Levelled[]): number[] | undefined {
  if (own.column.kind !== 'numeric') return undefined;
  const centred = partners.filter(({ levels }) => levels.length === 5);
  const isAxial =
    own.levels.length === 5 &&
    centred.length > 0 &&
    indices(own.places.length).every(
      (i) => own.places[i] % 4 || centred.every(({ places }) => places[i] === 2),
    );
  const levels = isAxial ? own.levels.slice(1, 4) : own.levels.filter(Number.isFinite);
  return [levels[0], levels[levels.length - 1]];
}

/** In a factorial or a response surface, each factor is symmetric at every level of another, but for a few lost runs. */
function recognised({ table, rows }: Data): DesignFactor[] {
  if (rows.length < 4 || rows.length > Math.min(MOST_DESIGN_ROWS, MOST_CELLS / table.columns.length))
    return [];
  const slack = Math.min(2, Math.floor(rows.length / 7));
  const candidates: Levelled[] = [];
  for (const column of table.columns) {
    const own = candidates.length < MOST_CANDIDATES && !isBlockColumn(column.name) && levelled(column, rows);
    if (own && own.levels.length < rows.length / 2 + 1 && asymmetry(own) <= slack) candidates.push(own);
  }
  return candidates.flatMap((own) => {
    const partners = candidates.filter(
      (other) => other !== own && Math.max(asymmetry(own, other), asymmetry(other, own)) <= slack,
    );
    return partners.length ? [{ column: own.column.name, ends: endsOf(own, partners) }] : [];
  });
}

/** Remembered ends hold while some run is at one, and so not after the column is retyped in other units. */
function stillHolds({ column, ends }: DesignFactor, { table }: Data): boolean {
  const found = findColumn(table, column);
  if (!ends || found?.kind !== 'numeric') return found?.kind === 'categorical';
  const near = (ends[1] - ends[0]) / 10;
  return ends.every((end) => found.values.some((value) => Math.abs(value - end) <= near));
}

/** The factors that were planned here, and any that the rows show. None, if the data is no designed experiment. */
export function designFactors(data: Data, experiment?: Experiment): DesignFactor[] {
  return remember(designFactors, [data.table, data.rows, experiment], () => {
    const planned = (experiment?.factors ?? [])
      .filter((factor) => stillHolds(factor, data))
      .map((factor) =>
        findColumn(data.table, factor.column)?.kind === 'numeric' ? factor : { column: factor.column },
      );
    const known = [
      ...planned,
      ...(experiment?.responses ?? []),
      ...(experiment?.block ? [experiment.block] : []),
    ];
    return [
      ...planned,
      ...recognised(data).filter(({ column }) => !known.some((other) => other.column === column)),
    ];
  });
}
