import { expect } from 'vitest';
import fc from 'fast-check';
import { InputError } from '../../core/notice/notice';
import { lengthOf } from '../../core/table/table';
import { contents, importBytes } from './support';

/** The table, or undefined for a refusal. Any other error, or a table that breaks its own rules, fails the test. */
async function tableOrRefusal(bytes: Uint8Array, fileName: string) {
  const read = await importBytes(bytes, fileName).catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });
  if (!read) return;
  for (const column of read.table.columns) {
    const isSound =
      column.kind === 'categorical'
        ? column.codes.every((code) => code >= -1 && code < column.levels.length)
        : column.values.every((value) => Math.abs(value) !== Infinity);
    if (!isSound || lengthOf(column) !== read.table.rowCount) expect.unreachable(`${column.name} is unsound`);
  }
  return read.table;
}

/** A file that is cut short is refused, unless it lost nothing of its table. `mayEndAt` allows cuts that its format cannot show. */
export async function checkCuts(
  bytes: Uint8Array,
  fileName: string,
  { runs = 60, mayEndAt = (_: number): boolean => false } = {},
) {
  const whole = contents((await importBytes(bytes, fileName)).table);
  const anywhere = fc.sample(fc.noBias(fc.nat(bytes.length - 1)), { seed: 1, numRuns: runs });
  for (const length of [0, ...anywhere, ...[1, 4, 8, 16].map((lost) => bytes.length - lost)]) {
    const table = await tableOrRefusal(bytes.subarray(0, length), fileName);
    if (table && !mayEndAt(length)) expect(contents(table), `cut at ${length}`).toEqual(whole);
  }
}

/** A file with a few bytes overwritten, often by extreme sizes, gives a table of no great size or a refusal. */
export async function checkMutations(bytes: Uint8Array, fileName: string, { runs = 150, seed = 1 } = {}) {
  const extremes = fc.constantFrom(
    [0],
    [255],
    [0, 0, 0, 0],
    [255, 255, 255, 255],
    [255, 255, 255, 127],
    [127, 255, 255, 255],
    [0, 16, 16, 0],
  );
  const patch = fc.tuple(
    fc.noBias(fc.nat(bytes.length - 1)),
    fc.oneof(extremes, fc.array(fc.nat(255), { minLength: 1, maxLength: 2 })),
  );
  for (const patches of fc.sample(fc.array(patch, { minLength: 1, maxLength: 3 }), { seed, numRuns: runs })) {
    const changed = Uint8Array.from(bytes);
    for (const [at, values] of patches) changed.set(values.slice(0, bytes.length - at), at);
    const table = await tableOrRefusal(changed, fileName);
    if (table) expect(table.rowCount * table.columns.length).toBeLessThan(100 * bytes.length);
  }
}
