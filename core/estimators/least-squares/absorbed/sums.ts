import { blockRowsFor, openBlockReader } from '../../../design/block-reader';
import { givenLayout } from '../../../design/layout';
import { LANES } from '../../../design/sweeps';
import { groupedPartCount, partRange } from '../../../linear/parts';
import { subtract } from '../../../numeric/vectors';
import { codesIn } from '../../../numeric/workspace';
import type { GroupCodes } from '../../../resample/groups';
import { defineTask } from '../../../runtime/host';
import { sharedCopy } from '../../../runtime/shared';
import { forEachBlock } from '../../../table/evaluate';
import { allRows, type RowSet } from '../../../table/rows';
import { createTable, type Table } from '../../../table/table';
import type { Lanes } from './reduced';

const WAYS = ['groups', 'combinations'] as const;

/** Up to `LANES` columns, each less its origin, with each row's group, combination and weight. */
interface Columns extends Record<keyof Lanes, GroupCodes> {
  weights: Float64Array | undefined;
  columns: readonly Float64Array[];
  origins: readonly number[];
}

type Sums = Lanes & { squares: Float64Array };

const sumParts = defineTask(
  'absorbed-sums',
  (pass: Columns & { table: Table; rows: RowSet; parts: number }, part): Sums => {
    const { groups, combinations, weights, columns, origins, table, rows, parts } = pass;
    const given = givenLayout(columns);
    const layout = {
      ...given,
      dense: given.dense.map((slot, j) => ({ ...slot, shift: origins[j - 1] ?? 0 })),
    };
    const blockRows = blockRowsFor(layout, rows.length);
    const { kernels, regions, slots, strideBytes, read } = openBlockReader(
      layout,
      table,
      blockRows,
      false,
      { squares: LANES },
      {
        groups: LANES * groups.count,
        combinations: LANES * combinations.count,
        places: blockRows / 2,
      },
    );
    // Rows come multiplied by the roots of their weights, and so the constant holds those roots.
    const [roots, ...values] = slots.map((slot) => slot.values.address);
    const places = codesIn(regions.places);
    const [start, end] = partRange(rows.length, parts, part);
    const visit = (block: RowSet, offset: number): void => {
      const from = start + offset;
      read(block, from, weights);
      values.forEach((own, j) => kernels.dot(regions.squares.address + 8 * j, own, own, block.length));
      for (const way of WAYS) {
        places.set(pass[way].codes.subarray(from, from + block.length));
        kernels.addByCode(
          regions[way].address,
          LANES,
          regions.places.address,
          roots,
          values[0],
          strideBytes,
          values.length,
          block.length,
        );
      }
    };
    forEachBlock(rows.subarray(start, end), visit, blockRows);
    return {
      groups: sharedCopy(regions.groups.hi),
      combinations: sharedCopy(regions.combinations.hi),
      squares: regions.squares.hi.slice(),
    };
  },
);

/** Each column's weighted sums by group and by combination, and its weighted sum of squares. */
export function sumColumns(columns: Columns): Sums {
  const { groups, combinations } = columns;
  const { length } = groups.codes;
  const parts = groupedPartCount(length, groups.count + combinations.count);
  const [total, ...others] = sumParts(
    { ...columns, table: createTable([], 0), rows: allRows(length), parts },
    parts,
  );
  for (const other of others)
    for (const name of [...WAYS, 'squares'] as const) subtract(total[name], -1, other[name]);
  return total;
}
