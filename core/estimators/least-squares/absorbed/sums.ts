import { blockRowsFor, openBlockReader } from '../../../design/block-reader';
import { givenLayout } from '../../../design/layout';
import { LANES } from '../../../design/sweeps';
import { addCrossProducts } from '../../../linear/moments';
import { MANY_GROUPED_ROWS } from '../../../linear/parts';
import { packedLength } from '../../../numeric/symmetric';
import { subtract } from '../../../numeric/vectors';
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

/** Weighted: by group and by combination, and the packed cross-products of the constant and the columns. */
interface Sums extends Lanes {
  products: Float64Array;
}

/** Over the places from `start` to `end`. */
function sumRows(
  { columns, origins, weights, rows, ways }: Columns & { rows: RowSet; ways: Ways },
  start: number,
  end: number,
): Sums {
  const given = givenLayout(columns);
  const layout = { ...given, dense: given.dense.map((slot, j) => ({ ...slot, shift: origins[j - 1] ?? 0 })) };
  const blockRows = blockRowsFor(layout, rows.length);
  const tables = {
    groups: LANES * ways[0].count,
    combinations: LANES * ways[1].count,
    places: blockRows / 2,
  };
  const overall = { products: packedLength(layout.basisSize) };
  const reader = openBlockReader(layout, createTable([], 0), blockRows, false, overall, tables);
  const { kernels, regions, slots, strideBytes } = reader;
  const { groups, combinations, products, places } = regions;
  // Rows come multiplied by the roots of their weights, and so the constant holds those roots.
  const [roots, ...values] = slots.map((slot) => slot.values.address);
  const visit = (block: RowSet, offset: number): void => {
    const size = block.length;
    const from = start + offset;
    reader.read(block, from, weights);
    addCrossProducts(reader, products.address, size);
    [groups, combinations].forEach(({ address }, way) => {
      codesIn(places).set(ways[way].codes.subarray(from, from + size));
      kernels.addByCode(address, LANES, places.address, roots, values[0], strideBytes, values.length, size);
    });
  };
  forEachBlock(rows.subarray(start, end), visit, blockRows);
  return {
    groups: sharedCopy(groups.hi),
    combinations: sharedCopy(combinations.hi),
    products: products.hi.slice(),
  };
}

const sumFirst = defineTask('absorbed-sums', (pass: Parameters<typeof sumRows>[0] & { end: number }) =>
  sumRows(pass, 0, pass.end),
);

/** The share of many rows that another thread sums while this one does `meanwhile` and the rest. */
const SHARE_SENT = 0.66;

export function sumColumns(columns: Columns, ways: Ways, meanwhile: () => void): Sums {
  const { length } = ways[0].codes;
  const pass = { ...columns, ways, rows: allRows(length) };
  if (length < MANY_GROUPED_ROWS) return sumRows(pass, 0, length);
  const end = Math.round(SHARE_SENT * length);
  let rest!: Sums;
  const [sums] = sumFirst({ ...pass, end }, 1, () => {
    meanwhile();
    rest = sumRows(pass, end, length);
  });
  for (const name of ['groups', 'combinations', 'products'] as const) subtract(sums[name], -1, rest[name]);
  return sums;
}
