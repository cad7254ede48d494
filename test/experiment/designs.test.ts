import { describe, expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { fractionsFor } from '../../core/design/experiment/fractions';
import { layOut } from '../../core/design/experiment/layouts';
import { indices, sum } from '../../core/numeric/sums';
import { plannedBlocks } from '../../core/results/design/planned';
import { numbers, planned, requestOf } from './support';

const pointsOf = (...args) => layOut(requestOf(...args)).blocks;
const total = (points, factors) =>
  sum(points.map((point) => factors.reduce((product, k) => product * point[k], 1)));
const said = (...args) =>
  plannedBlocks(requestOf(...args))
    .filter(({ type }) => type === 'sentence')
    .map(sentenceText)
    .join(' ');

function subsets(items, size) {
  return size
    ? items.flatMap((item, k) => subsets(items.slice(k + 1), size - 1).map((rest) => [item, ...rest]))
    : [[]];
}

/** How many words of each length the defining relation has, for added columns written as masks. */
function wordLengths(added) {
  const counts = Array(17).fill(0);
  const ones = (mask) => mask.toString(2).replaceAll('0', '').length;
  for (let chosen = 1; chosen < 2 ** added.length; chosen++)
    counts[
      ones(chosen) + ones(added.reduce((word, column, k) => (chosen & (1 << k) ? word ^ column : word), 0))
    ]++;
  return counts;
}

describe('two-level designs', () => {
  test.each(indices(14).map((k) => k + 2))(
    'of %i factors are balanced, orthogonal and of their stated resolution',
    (count) => {
      for (const { runs, resolution } of fractionsFor(count)) {
        const [points] = pointsOf('two-level', numbers(count), { corners: runs });
        expect(new Set(points.map(String)).size).toBe(runs);
        const sumsOf = (order) =>
          subsets(indices(count), order).map((factors) => Math.abs(total(points, factors)));
        for (let order = 1; order < Math.min(resolution, count + 1); order++)
          expect(Math.max(...sumsOf(order))).toBe(0);
        if (resolution < Infinity) expect(sumsOf(resolution)).toContain(runs);
      }
    },
  );

  test('no other fraction of 8 or 16 runs, or of up to 8 factors in 32, has less aberration', () => {
    for (const count of [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
      for (const { runs, columns } of fractionsFor(count).filter(
        ({ runs }) => runs <= (count < 9 ? 32 : 16),
      )) {
        const added = columns.slice(Math.log2(runs));
        const own = wordLengths(added);
        const rivals = subsets(
          indices(runs).filter((column) => column & (column - 1)),
          added.length,
        );
        const gaps = rivals.map((rival) =>
          wordLengths(rival).reduce((gap, words, k) => gap || words - own[k], 0),
        );
        expect(Math.min(...gaps)).toBe(0);
      }
  });

  test.each([
    [3, 8, 2, 'A × B × C,'],
    [4, 16, 2, 'A × B × C × D,'],
    [5, 32, 4, ''],
    [7, 128, 16, ''],
    [8, 16, 4, ''],
  ])(
    '%i factors in %i runs and %i blocks lose what is stated, and no main effect',
    (count, corners, blocks, words) => {
      const request = requestOf('two-level', numbers(count), { corners, blocks });
      const layout = layOut(request);
      expect(layout.blocks.map(({ length }) => length)).toEqual(Array(blocks).fill(corners / blocks));
      for (const points of layout.blocks) {
        for (const k of indices(count)) expect(total(points, [k])).toBe(0);
        for (const mask of layout.confounded)
          expect(
            Math.abs(
              total(
                points,
                indices(count).filter((k) => mask & (1 << k)),
              ),
            ),
          ).toBe(points.length);
      }
      expect(said('two-level', numbers(count), { corners, blocks })).toContain(`confounded with ${words}`);
    },
  );

  test('blocks take whole replicates first, and each has its centre points at each text level', () => {
    const factors = [...numbers(2), { name: 'Tool', levels: ['steel', 'carbide'] }];
    const more = { replicates: 2, blocks: 2, centrePoints: 2 };
    expect(said('two-level', factors, more)).toMatch(
      /^24 runs in 2 blocks, including 8 centre points.* with no effect/,
    );
    const { runs } = planned('two-level', factors, more);
    expect(
      runs.filter(({ A, B, Tool, Block }) => A === 15 && B === 15 && Tool === 'steel' && Block === '2'),
    ).toHaveLength(2);
  });
});

describe('response surfaces', () => {
  const isOrthogonal = (points, count) =>
    [1, 2, 3].every((order) =>
      subsets(indices(count), order).every((factors) => Math.abs(total(points, factors)) < 1e-9),
    );

  test.each([
    [2, 4],
    [3, 8],
    [5, 16],
    [6, 32],
    [8, 64],
  ])('a central composite of %i factors is rotatable', (count, corners) => {
    const [points] = pointsOf('composite', numbers(count), { corners, centrePoints: 3 });
    expect(points).toHaveLength(corners + 2 * count + 3);
    expect(isOrthogonal(points, count)).toBe(true);
    expect(total(points, [0, 0, 0, 0])).toBeCloseTo(3 * total(points, [0, 0, 1, 1]), 9);
  });

  test('axial points are in natural units, or on the faces', () => {
    const levels = (more) => [
      ...new Set(planned('composite', numbers(2), { centrePoints: 1, ...more }).runs.map(({ A }) => A)),
    ];
    expect(levels({})).toEqual([10, 20, 7.929, 22.071, 15]);
    expect(levels({ isFaceCentred: true })).toEqual([10, 20, 15]);
  });

  test.each([
    [3, 12, 1],
    [4, 24, 3],
    [5, 40, 2],
    [6, 48, 2],
    [7, 56, 2],
  ])('a Box-Behnken design of %i factors has %i runs, and orthogonal blocks', (count, runs, blocks) => {
    const parts = pointsOf('box-behnken', numbers(count), { centrePoints: 1, blocks });
    const points = parts.flat();
    expect(new Set(points.map(String)).size).toBe(runs + 1);
    expect(isOrthogonal(points, count)).toBe(true);
    for (const pair of subsets(indices(count), 2)) {
      expect(total(points, [...pair, ...pair])).toBeGreaterThan(0);
      for (const part of parts) expect(total(part, pair)).toBe(0);
    }
    for (const part of parts)
      for (const k of indices(count))
        expect([total(part, [k]), total(part, [k, k])]).toEqual([0, total(points, [0, 0]) / blocks]);
  });

  test('blocks of a central composite say whether they overlap the squares', () => {
    expect(said('composite', numbers(2), { centrePoints: 3, blocks: 2 })).toContain(
      'confounded with no term',
    );
    expect(said('composite', numbers(3), { centrePoints: 3, blocks: 2 })).toContain(
      'partly confounded with the squares',
    );
  });
});

test('a general factorial has every combination equally often, in a seeded order within its blocks', () => {
  const factors = [
    { name: 'A', levels: [1, 2, 5] },
    { name: 'B', levels: ['z', 'a'] },
  ];
  const runsFor = (seed) => planned('general', factors, { replicates: 2, blocks: 2, seed }).runs;
  const runs = runsFor(7);
  expect(new Set(runs.map(({ A, B, Block }) => [A, B, Block].join())).size).toBe(12);
  expect(runs.map(({ Block }) => Block).join('')).toBe('111111222222');
  expect(runsFor(7)).toEqual(runs);
  expect(runsFor(8)).not.toEqual(runs);
  const withoutRun = (some) => some.map(({ Run: _, ...rest }) => rest);
  expect(withoutRun(runs.toSorted((a, b) => a.StdOrder - b.StdOrder))).toEqual(
    withoutRun(runsFor(undefined)),
  );
});

test.each([
  ['two-level', numbers(8), { corners: 8 }, '8 runs cannot separate 8 factors'],
  ['two-level', numbers(2, [5, 1]), {}, 'The low of A, 5, is above its high, 1'],
  ['two-level', numbers(2, [1, 1]), {}, 'the same level twice'],
  ['two-level', numbers(2, ['a', 'b']), { centrePoints: 1 }, 'need a numeric factor'],
  ['two-level', numbers(3), { blocks: 3 }, 'cannot be shared among 3 blocks'],
  ['two-level', numbers(7), { corners: 8, blocks: 2 }, 'confound a main effect'],
  ['two-level', numbers(2), { responses: ['A'] }, 'Two columns would be named A'],
  ['two-level', numbers(2), { responses: [' '] }, 'at least one response'],
  ['two-level', numbers(2), { replicates: 1e9 }, 'more than 10,000 runs'],
  ['general', numbers(15, [1, 2, 3, 4]), {}, 'more than 10,000 runs'],
  ['general', numbers(2), { blocks: 2 }, 'whole replicates'],
  ['composite', numbers(4), { corners: 8, centrePoints: 1 }, 'Use at least 16'],
  ['composite', numbers(2), { blocks: 3, centrePoints: 1 }, 'a two-way interaction'],
  ['box-behnken', numbers(2), { centrePoints: 1 }, 'from 3 to 7 numeric factors'],
  ['box-behnken', numbers(3), {}, 'needs a centre point'],
])('an impossible request gets its cause: %#', (kind, factors, more, cause) => {
  expect(() => planned(kind, factors, more)).toThrow(cause);
});
