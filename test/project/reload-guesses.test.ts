import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchRows } from '../../core/table/matching/match-rows';
import { numberColumn } from '../../core/table/table';
import { allRows } from '../../core/table/rows';
import { contents } from '../import/support';
import { after } from '../support/projects';
import { excludedRows, opened, reloadOf, typed } from '../support/reloading';

test('a record that may be a correction or a newcomer is shown beside the other, and the user settles it', () => {
  const project = after(
    opened('site,dose,y\nN,1,30.5\nS,1,41.2\nN,2,38.9\nS,2,25.4\nN,1,52.3\nS,2,33.1'),
    typed(2, 1, '9'),
    ['excludeRows', { rows: [2, 4] }],
  );
  const file = 'site,dose,y\nS,1,20.7\nN,1,30.5\nS,1,41.2\nN,2,77.7\nS,2,25.4\nN,1,52.3\nS,2,33.1';
  const texts = (cells) => cells.map(({ text }) => text).join();
  const { guesses } = reloadOf(project, file).review;
  expect(
    guesses.map((guess) => [guess.row, texts(guess.cells), guess.freshRow, texts(guess.freshCells)]),
  ).toEqual([[3, 'N,2,38.9', 4, 'N,2,77.7']]);
  const same = reloadOf(project, file, undefined, () => true);
  expect([same.review, excludedRows(same.result), contents(same.result.table).dose[3]]).toEqual([
    undefined,
    [3, 5],
    9,
  ]);
  const other = reloadOf(project, file, undefined, () => false);
  expect(other.review).toMatchObject({ guessCount: 0, losses: [{ row: 3 }] });
  expect([excludedRows(other.result), contents(other.result.table).dose[3]]).toEqual([[5], 2]);
});

/** For each fresh row, the old one that it certainly is, or null. */
function certainOrigins(old, fresh) {
  const columnOf = (rows, c) =>
    numberColumn(
      'uvwx'[c],
      Float64Array.from(rows, (cells) => cells[c]),
    );
  const pairs = old[0].map((_, c) => ({
    old: columnOf(old, c),
    fresh: columnOf(fresh, c),
    unknown: allRows(0),
  }));
  const { partners, isGuess } = matchRows(pairs, old.length, fresh.length);
  return Array.from(partners.subarray(old.length), (row) => (row < 0 || isGuess[row] ? null : row));
}

/** How many values each column can take. */
test.each([[[3, 1000]], [[2, 3, 1000]], [[2, 3, 5]], [[4, 4, 4, 4]], [[2, 2]], [[10, 10]], [[20, 20, 20]]])(
  'with no key and columns of %j values, an insertion, a deletion and a correction misplace no work',
  (ranges) => {
    const row = fc.tuple(...ranges.map((range) => fc.nat(range - 1)));
    const place = fc.nat(9999);
    const trial = fc.tuple(
      fc.array(row, { minLength: 6, maxLength: 30, size: 'max' }),
      row,
      place,
      place,
      place,
      place,
    );
    let carriedCount = 0;
    let total = 0;
    for (const [rows, added, insertAt, deleteAt, correctAt, column] of fc.sample(fc.noBias(trial), {
      seed: 5,
      numRuns: 300,
    })) {
      const records = rows.map((cells, k) => ({ k, cells }));
      const kept = records.toSpliced(deleteAt % rows.length, 1);
      const { k, cells } = kept[correctAt % kept.length];
      const c = column % ranges.length;
      const fresh = kept
        .with(correctAt % kept.length, { k, cells: cells.with(c, (cells[c] + 1) % ranges[c]) })
        .toSpliced(insertAt % rows.length, 0, { k: -1, cells: added });
      // Changes that cancel out, or that read as one corrected cell, leave nothing to tell them by.
      const changedCells = rows.flat().filter((cell, i) => cell !== fresh.flatMap((each) => each.cells)[i]);
      // Nor does a new row that has every cell of one that went.
      const isReborn = [cells, rows[deleteAt % rows.length]].some((gone) => gone.join() === added.join());
      if (changedCells.length < 2 || isReborn) continue;
      const carried = certainOrigins(
        rows,
        fresh.map((each) => each.cells),
      );
      expect(carried).toEqual(fresh.map(({ k }, at) => (carried[at] === null ? null : k)));
      carriedCount += carried.filter((own) => own !== null).length;
      total += rows.length;
    }
    // Where rows seldom repeat, most work needs no question.
    if (ranges.reduce((count, range) => count * range) > 1000)
      expect(carriedCount / total).toBeGreaterThan(0.75);
  },
);
