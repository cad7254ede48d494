import { InputError } from '../notice/notice';
import { type Random, seededRandom } from '../numeric/random';
import { countsOf, indices } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import { sharedCodes, sharedIndices } from '../runtime/shared';
import { allRows, filterRows, type RowSet } from '../table/rows';
import type { Column } from '../table/table';
import { type Groups, groupsOf, inGroupOrder, shuffledPlaces } from './groups';

export const FOLD_METHODS = ['random', 'stratified', 'grouped', 'given'] as const;
export type FoldMethod = (typeof FOLD_METHODS)[number];

interface FoldRule {
  method: FoldMethod;
  /** The strata, the groups or the folds themselves. Every method but `random` needs it. */
  column?: Column;
  /** k. There are never more folds than rows or groups. */
  count: number;
  repeats: number;
  seed: number;
}

/** Only row numbers: it fits nothing. */
export interface Folds {
  rows: RowSet;
  count: number;
  /** One per repeat: the fold, from 0, of each of `rows`. */
  assignments: readonly Int32Array[];
  label(fold: number): string;
  /** The name of the column that they are stratified by. */
  strata?: string;
  /** Each fold is predicted from the earlier ones. The rows before them all are in fold −1, and are not tested. */
  forward?: { time: string; tested: RowSet };
}

export const testedRows = ({ rows, forward }: Folds): RowSet => forward?.tested ?? rows;

export interface Split {
  training: RowSet;
  testing: RowSet;
}

function atRandom(rowCount: number, count: number, random: Random): Int32Array {
  const folds = sharedCodes(rowCount);
  for (let i = 0; i < rowCount; i++) folds[i] = i % count;
  return random.shuffle(folds);
}

/** Deals the rows out like cards, stratum by stratum. A round that starts a stratum takes the folds in a new order. */
function byStrata(strata: Groups, count: number, random: Random): Int32Array {
  const places = shuffledPlaces(strata.codes.length, random, strata);
  checkpoint();
  const folds = sharedCodes(places.length);
  const turn = Int32Array.from({ length: count }, (_, fold) => fold);
  for (let i = 0; i < places.length; i++) {
    const startsStratum = i === 0 || strata.codes[places[i]] !== strata.codes[places[i - 1]];
    if (i % count === 0 && startsStratum) random.shuffle(turn);
    folds[places[i]] = turn[i % count];
  }
  return folds;
}

/** Whole groups in random order, k at a time: the largest of them goes to the fold with the fewest rows, and so on. */
function byGroups({ count: groupCount, codes, sizes }: Groups, count: number, random: Random): Int32Array {
  const [foldOf, filled] = [new Int32Array(groupCount), new Float64Array(count)];
  const [order, emptiest] = [shuffledPlaces(groupCount, random), indices(count)];
  for (let from = 0; from < groupCount; from += count) {
    emptiest.sort((a, b) => filled[a] - filled[b]);
    const round = order.subarray(from, from + count).sort((a, b) => sizes[b] - sizes[a]);
    round.forEach((group, k) => {
      foldOf[group] = emptiest[k];
      filled[emptiest[k]] += sizes[group];
    });
  }
  const folds = sharedCodes(codes.length);
  for (let i = 0; i < codes.length; i++) folds[i] = foldOf[codes[i]];
  return folds;
}

function given(rows: RowSet, name: string, groups: Groups): Folds {
  if (groups.label(groups.count - 1) === '')
    throw new InputError(`${name} is missing on some rows, so it cannot give each row a fold.`);
  return { rows, count: groups.count, assignments: [groups.codes], label: groups.label };
}

function drawFolds(rows: RowSet, rule: FoldRule): Folds {
  const { method, column } = rule;
  if (rows.length < 2) throw new InputError('Cross-validation needs at least two rows.');
  const groups = column && method !== 'random' ? groupsOf(column, rows) : undefined;
  const units = groups && method !== 'stratified' ? groups.count : rows.length;
  if (column && units < 2)
    throw new InputError(
      `${column.name} has one value on all these rows, so it cannot split them into folds.`,
    );
  if (column && groups && method === 'given') return given(rows, column.name, groups);
  const count = Math.min(rule.count, units);
  const random = seededRandom(rule.seed);
  // With one row or group to a fold, every repeat would be the same.
  const assignments = Array.from({ length: count === units ? 1 : rule.repeats }, () =>
    groups
      ? (method === 'grouped' ? byGroups : byStrata)(groups, count, random)
      : atRandom(rows.length, count, random),
  );
  const strata = method === 'stratified' ? column?.name : undefined;
  return { rows, count, assignments, strata, label: (fold) => String(fold + 1) };
}

/** The same rows and rule always give the same folds. */
export const foldsFor = (rows: RowSet, rule: FoldRule): Folds =>
  remember(foldsFor, [rows, rule.method, rule.column, rule.count, rule.repeats, rule.seed], () =>
    drawFolds(rows, rule),
  );

/** It reads every row, so for all the folds together it costs rows × k. */
export function splitOf({ rows, count, assignments, forward }: Folds, fold: number, repeat = 0): Split {
  const folds = assignments[repeat];
  let trained = 0;
  let tested = 0;
  const latest = forward ? fold : count;
  for (let i = 0; i < rows.length; i++) {
    tested += Number(folds[i] === fold);
    trained += Number(folds[i] <= latest);
  }
  const split = { training: sharedIndices(trained - tested), testing: sharedIndices(tested) };
  const { training, testing } = split;
  for (let i = 0, a = 0, b = 0; i < rows.length; i++)
    if (folds[i] === fold) testing[b++] = rows[i];
    else if (folds[i] < latest) training[a++] = rows[i];
  return split;
}

/** Work over all the training rows is done for every fold only while it stays linear in rows, or small. */
export const affordsEveryRow = ({ rows, count }: Folds): boolean => count <= 20 || rows.length * count <= 4e6;

export function foldGroups({ count, assignments }: Folds, repeat: number): Omit<Groups, 'label'> {
  const codes = assignments[repeat];
  return { count, codes, sizes: remember(foldGroups, [codes], () => countsOf(codes, count)) };
}

export interface Fold {
  fold: number;
  /** Its rows, and their places among all the rows. */
  rows: RowSet;
  places: Uint32Array;
}

/** The folds of one repeat. Unless they go forwards, it takes one pass over the rows. */
export function* eachFold(folds: Folds, repeat: number): Generator<Fold> {
  if (folds.forward) {
    for (const fold of indices(folds.count)) {
      const places = filterRows(allRows(folds.rows.length), (i) => folds.assignments[0][i] === fold);
      yield { fold, rows: splitOf(folds, fold).testing, places };
    }
    return;
  }
  const groups = foldGroups(folds, repeat);
  const order = inGroupOrder(groups);
  const ordered = sharedIndices(order.length);
  for (let i = 0; i < order.length; i++) ordered[i] = folds.rows[order[i]];
  let from = 0;
  for (let fold = 0; fold < folds.count; fold++) {
    const to = from + groups.sizes[fold];
    yield { fold, rows: ordered.subarray(from, to), places: order.subarray(from, to) };
    from = to;
  }
}
