import { blockRowsFor, openBlockReader } from '../../../design/block-reader';
import { givenLayout } from '../../../design/layout';
import { LANES } from '../../../design/sweeps';
import { MANY_GROUPED_ROWS } from '../../../linear/parts';
import { codesIn } from '../../../numeric/workspace';
import type { GroupCodes } from '../../../resample/groups';
import { defineTask } from '../../../runtime/host';
import { sharedCopy } from '../../../runtime/shared';
import { forEachBlock } from '../../../table/evaluate';
import { allRows, type RowSet } from '../../../table/rows';
import { createTable } from '../../../table/table';
import type { Lanes } from './reduced';

/** Up to `LANES` columns, each less its origin, with the rows' weights. */
interface Columns {
  columns: readonly Float64Array[];
  origins: readonly number[];
  weights: Float64Array | undefined;
}

type Ways = [groups: GroupCodes, combinations: GroupCodes];

/** Weighted: by group and by combination, and then over all the rows. */
interface Sums extends Lanes {
  totalWeight: number;
  totals: Float64Array;
  squares: Float64Array;
}

function sumRows({ columns, origins, weights, rows, ways }: Columns & { rows: RowSet; ways: Ways }): Sums {
  const given = givenLayout(columns);
  const layout = { ...given, dense: given.dense.map((slot, j) => ({ ...slot, shift: origins[j - 1] ?? 0 })) };
  const blockRows = blockRowsFor(layout, rows.length);
  const tables = {
    groups: LANES * ways[0].count,
    combinations: LANES * ways[1].count,
    places: blockRows / 2,
  };
  const overall = { totalWeight: 1, totals: LANES, squares: LANES };
  const reader = openBlockReader(layout, createTable([], 0), blockRows, false, overall, tables);
  const { kernels, regions, slots, strideBytes } = reader;
  const { groups, combinations, totalWeight, totals, squares, places } = regions;
  // Rows come multiplied by the roots of their weights, and so the constant holds those roots.
  const [roots, ...values] = slots.map((slot) => slot.values.address);
  const visit = (block: RowSet, from: number): void => {
    const size = block.length;
    reader.read(block, from, weights);
    kernels.dot(totalWeight.address, roots, roots, size);
    values.forEach((own, j) => {
      kernels.dot(totals.address + 8 * j, roots, own, size);
      kernels.dot(squares.address + 8 * j, own, own, size);
    });
    [groups, combinations].forEach(({ address }, way) => {
      codesIn(places).set(ways[way].codes.subarray(from, from + size));
      kernels.addByCode(address, LANES, places.address, roots, values[0], strideBytes, values.length, size);
    });
  };
  forEachBlock(rows, visit, blockRows);
  return {
    groups: sharedCopy(groups.hi),
    combinations: sharedCopy(combinations.hi),
    totalWeight: totalWeight.hi[0],
    totals: totals.hi.slice(),
    squares: squares.hi.slice(),
  };
}

const sumElsewhere = defineTask('absorbed-sums', sumRows);

/** On many rows, another thread takes them while this one does `meanwhile`. */
export function sumColumns(columns: Columns, ways: Ways, meanwhile: () => void): Sums {
  const pass = { ...columns, ways, rows: allRows(ways[0].codes.length) };
  return pass.rows.length < MANY_GROUPED_ROWS ? sumRows(pass) : sumElsewhere(pass, 1, meanwhile)[0];
}
