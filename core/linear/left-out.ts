import type { Layout } from '../design/layout';
import { indices } from '../numeric/sums';
import { defineTask } from '../runtime/host';
import type { RowSet } from '../table/rows';
import type { Table } from '../table/table';
import { type Moments, momentsOf, momentsWithout } from './moments';
import { type Solution, solve } from './solve';

/** The moments of some rows, and the solution of all the others. */
export interface LeftOut {
  part: Moments;
  solution?: Solution;
}

interface Sets {
  layout: Layout;
  table: Table;
  total: Moments;
  /** The column that is regressed on those before it. */
  response: number;
  sets: { rows: RowSet; weights?: Float64Array }[];
}

const solveParts = defineTask('left-out', ({ layout, table, total, response, sets }: Sets, k): LeftOut => {
  const part = momentsOf(layout, { table, rows: sets[k].rows }, total.exact, sets[k].weights);
  return { part, solution: solve(momentsWithout(total, part), indices(response), response) };
});

/** Leaves out each set in turn, a thread to each. It suits a wide design, where solving is most of the work. */
export const solveWithoutSets = (sets: Sets): LeftOut[] => solveParts(sets, sets.sets.length);
