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

type Pass = Columns & { rows: RowSet; ways: GroupCodes[] };

function sumOneWay(
  { columns, origins, weights, rows, ways }: Pass,
  way: number,
): Record<'sums' | 'squares', Float64Array> {
  const { codes, count } = ways[way];
  const given = givenLayout(columns);
  const layout = { ...given, dense: given.dense.map((slot, j) => ({ ...slot, shift: origins[j - 1] ?? 0 })) };
  const blockRows = blockRowsFor(layout, rows.length);
  const tables = { sums: LANES * count, places: blockRows / 2 };
  const reader = openBlockReader(layout, createTable([], 0), blockRows, false, { squares: LANES }, tables);
  const { kernels, regions, slots, strideBytes } = reader;
  const { sums, squares, places } = regions;
  // Rows come multiplied by the roots of their weights, and so the constant holds those roots.
  const [roots, ...values] = slots.map((slot) => slot.values.address);
  const visit = (block: RowSet, from: number): void => {
    const size = block.length;
    reader.read(block, from, weights);
    if (way) values.forEach((own, j) => kernels.dot(squares.address + 8 * j, own, own, size));
    codesIn(places).set(codes.subarray(from, from + size));
    kernels.addByCode(
      sums.address,
      LANES,
      places.address,
      roots,
      values[0],
      strideBytes,
      values.length,
      size,
    );
  };
  forEachBlock(rows, visit, blockRows);
  return { sums: sharedCopy(sums.hi), squares: squares.hi.slice() };
}

const sumWays = defineTask('absorbed-sums', sumOneWay);

/** Each column's weighted sums by group and by combination, and its weighted sum of squares. */
export function sumColumns(
  columns: Columns,
  ways: [groups: GroupCodes, combinations: GroupCodes],
  meanwhile: () => void,
): Lanes & { squares: Float64Array } {
  const pass = { ...columns, ways, rows: allRows(ways[0].codes.length) };
  const [byGroup, byCombination] =
    pass.rows.length < MANY_GROUPED_ROWS
      ? ways.map((_, way) => sumOneWay(pass, way))
      : sumWays(pass, ways.length, meanwhile);
  return { groups: byGroup.sums, combinations: byCombination.sums, squares: byCombination.squares };
}
