import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../core/numeric/random';
import { evenlySpaced, indices } from '../../core/numeric/sums';
import { optimumOf } from '../../core/project/aims/optimum';
import { reportOf } from '../../core/report/document';
import { shownBlocks } from '../../core/report/shown';
import { tableBlocks } from '../../core/report/tables';
import { blocksToText } from '../../core/report/writers/text';
import { queries } from '../../core/views/queries';
import { withAims } from '../../electron/cli/aims';
import { optimum as reference } from '../reference/optimum.json';
import { after, projectOf, reopened } from '../support/projects';

const aiming = (data, formulas, goal, options = {}) =>
  withAims(projectOf(data, formulas), { goal, ...options });
const rowsOf = (project, id) => tableBlocks(project, [id]).find(({ type }) => type === 'table').rows;
const found = (project) =>
  Object.fromEntries(rowsOf(project, 'optimum').map(({ name, value }) => [name, value]));
const said = (project) => blocksToText(shownBlocks(project, 'optimum')).replace(/\s+/g, ' ');
const near = (value, digits = 5) => expect.closeTo(value, digits);

const product = (...lists) =>
  lists.reduce((rows, list) => rows.flatMap((row) => list.map((value) => [...row, value])), [[]]);
const NAMES = ['a', 'b', 'c', 'd'];
/** Each response is a function of a run's settings. */
const tableOf = (runs, responses) => ({
  ...Object.fromEntries(runs[0].map((_, k) => [NAMES[k], runs.map((run) => run[k])])),
  ...Object.fromEntries(Object.entries(responses).map(([name, of]) => [name, runs.map((run) => of(...run))])),
});
const corners = (count) => product(...indices(count).map(() => [-1, 1]));
const composite = (count) => [
  ...corners(count),
  ...product(indices(count), [-1, 1]).map(([k, sign]) =>
    indices(count).map((j) => (j === k ? sign * Math.sqrt(count) : 0)),
  ),
  indices(count).map(() => 0),
];
const BOX_BEHNKEN = product([-1, 0, 1], [-1, 0, 1], [-1, 0, 1]).filter((run) =>
  [0, 2].includes(run.filter(Boolean).length),
);
const total = (...run) => run.reduce((a, b) => a + b);

const surfaces = (goal = ['y=max:75,85', 'z=min:3,7'], options = {}) =>
  aiming(reference.data, ['y ~ a * b + I(a^2) + I(b^2)', 'z ~ a + b + I(a^2)'], goal, {
    importance: ['y=2'],
    ...options,
  });

test('settings, desirability and the confirming run agree with R', () => {
  const project = surfaces();
  const { settings, desirability, confirming } = reference;
  expect(found(project)).toEqual({
    a: near(settings[0]),
    b: near(settings[1]),
    y: near(confirming[0][0], 4),
    z: near(confirming[1][0], 4),
    desirability: near(desirability[0], 9),
  });
  expect(
    rowsOf(project, 'confirmation').map((row) => [
      row.prediction,
      row.lower,
      row.upper,
      row.mean_lower,
      row.mean_upper,
    ]),
  ).toEqual(confirming.map((row) => row.map((value) => near(value, 4))));
  expect(found(surfaces())).toEqual(found(project));
});

describe('the region that the data covers', () => {
  const highest = (runs, formula, y = total, options = {}) =>
    found(aiming(tableOf(runs, { y }), [formula], ['y=max'], options));

  test('is a central composite’s ball', () => {
    expect(highest(composite(2), 'y ~ a + b', (a, b) => 3 * a + 4 * b)).toMatchObject({
      a: near(0.6 * Math.SQRT2),
      b: near(0.8 * Math.SQRT2),
    });
  });
  test('lacks a Box-Behnken’s corners', () => {
    expect(highest(BOX_BEHNKEN, 'y ~ a + b + c').y).toBeCloseTo(Math.sqrt(6), 5);
  });
  test('has a fraction’s untried corners, even with a run lost', () => {
    const half = corners(4).filter(([a, b, c, d]) => a * b * c * d < 0);
    for (const runs of [half, half.slice(1)])
      expect(highest(runs, 'y ~ a + b + c + d')).toMatchObject({ a: 1, b: 1, c: 1, d: 1 });
  });
  test('follows correlated predictors', () => {
    const runs = product(evenlySpaced(0.5, 10.5, 21), [-0.5, 0.5]).map(([a, gap]) => [a, a + gap]);
    expect(highest(runs, 'y ~ a + b', (a, b) => a - b).y).toBeLessThan(1);
    const apart = aiming(tableOf(runs, { y: total }), ['y ~ a + b'], ['y=max'], { lock: ['a=1', 'b=9'] });
    expect(said(apart)).toContain('covers no setting within these locks');
  });
  test('keeps a mixture’s sum', () => {
    const runs = product([0, 0.25, 0.5, 0.75, 1], [0, 0.25, 0.5, 0.75, 1]).flatMap(([a, b]) =>
      a + b > 1 ? [] : [[a, b, 1 - a - b]],
    );
    for (const formula of ['y ~ 0 + a * b + c', 'y ~ a * b + c'])
      expect(highest(runs, formula, (a, b, c) => a + 2 * b + c / 2 + 4 * a * b)).toMatchObject({
        a: near(0.375),
        b: near(0.625),
        c: near(0),
      });
  });
  test('lacks an empty cell, and moves with a level', () => {
    const cells = product(['p', 'q'], ['r', 's']).slice(0, 3);
    const y = (a, b) => (a === 'q' ? 2 : 0) + (b === 's' ? 1 : 0);
    expect(highest([...cells, ...cells], 'y ~ a + b', y)).toMatchObject({ a: 'q', b: 'r' });
    const runs = [0.5, 1.5, 2.5].flatMap((b) => [
      ['p', b],
      ['q', b + 6],
    ]);
    expect(highest(runs, 'y ~ a + b', (a, b) => b + (a === 'p' ? 10 : 0))).toMatchObject({
      a: 'p',
      b: near(2.5),
    });
  });
});

describe('a fine grid never does better', () => {
  const inBall = (squared) => (run) => total(...run.map((x) => x * x)) <= squared;
  const steps = (end, count) => evenlySpaced(-end, end, count);
  const FIVE = steps(1, 5);
  const SHAPES = [
    {
      runs: composite(2),
      grid: product(steps(Math.SQRT2, 151), steps(Math.SQRT2, 151)).filter(inBall(2)),
      terms: 'a * b + I(a^2) + I(b^2)',
    },
    {
      runs: BOX_BEHNKEN,
      grid: product(steps(1, 33), steps(1, 33), steps(1, 33)).filter(inBall(2)),
      terms: '(a + b + c)^2 + I(a^2) + I(b^2) + I(c^2)',
    },
    { runs: corners(4), grid: product(...indices(4).map(() => steps(1, 11))), terms: '(a + b + c + d)^2' },
    {
      runs: product(FIVE, FIVE),
      grid: product(steps(1, 151), steps(1, 151)),
      terms: 'poly(a, 3) * ns(b, 3)',
    },
    {
      runs: product(FIVE, indices(7), [1, 2, 3]),
      grid: product(steps(1, 601), indices(7), [1, 2, 3]),
      terms: '(a + I(a^2) + b + I(b^2)) * factor(c) + a:b',
    },
  ];

  test.each(indices(40))('problem %d', (seed) => {
    const random = seededRandom(seed);
    const { runs, grid, terms } = SHAPES[seed % SHAPES.length];
    const names = ['u', 'v', 'w'].slice(0, 1 + random.index(3));
    const data = tableOf(runs, Object.fromEntries(names.map((name) => [name, () => 10 + random.normal()])));
    const goals = names.map((response) => {
      const low = 8.5 + 1.5 * random.uniform();
      const high = low + 0.5 + 2 * random.uniform();
      return {
        response,
        aim: ['max', 'min', 'target'][random.index(3)],
        low,
        high,
        target: low + (high - low) * (0.1 + 0.8 * random.uniform()),
        weight: 1 + random.index(3),
      };
    });
    const formulas = names.map((name) => `${random.index(4) ? name : `log(${name})`} ~ ${terms}`);
    const { problem, best, misses } = optimumOf(
      after(projectOf(data, formulas), ...goals.map((goal) => ['setGoal', goal])),
    );
    const weights = total(...goals.map(({ weight }) => weight));
    const overall = (responses) =>
      goals.reduce((all, { aim, low, target, high, weight }, k) => {
        const y = responses[k];
        const rising = aim === 'min' ? 1 : (y - low) / ((aim === 'max' ? high : target) - low);
        const falling = aim === 'max' ? 1 : (high - y) / (high - (aim === 'min' ? low : target));
        return all * Math.max(0, Math.min(1, rising, falling)) ** (weight / weights);
      }, 1);
    const heights = problem.predict(grid);
    const rival = grid.reduce((most, _, i) => Math.max(most, overall(heights.map((y) => y[i]))), 0);
    expect(overall(best.responses)).toBeGreaterThanOrEqual(rival - 1e-7);
    expect(misses.length > 0).toBe(overall(best.responses) === 0);
  });
});

describe('factors', () => {
  const runs = product([0, 1, ...indices(7)], [0.5, 1.5, 2.5, 3.5], ['I', 'II']);
  const y = (a, b, c) => 20 - (a - 2.3) ** 2 - (b - 1.2) ** 2 + (c === 'II' ? 5 : 0);
  const { c: Block, ...data } = tableOf(runs, { y });
  const blocked = (options = {}) =>
    aiming({ ...data, Block }, ['y ~ a + I(a^2) + b + I(b^2) + Block'], ['y=max'], options);

  test('a count stays whole and a block is held, aloud, until they are freed', () => {
    expect(found(blocked())).toMatchObject({ a: 2, b: near(1.2), Block: 'I' });
    expect(said(blocked())).toMatch(
      /Block is taken as a block, so it is held at I .*a is kept to whole numbers/,
    );
    expect(found(blocked({ vary: ['Block', 'a'] }))).toMatchObject({
      a: near(2.3, 3),
      Block: 'II',
      y: near(25),
    });
  });
  test('a design’s levels are no counts, even if they are whole and a run is lost', () => {
    const square = product([0, 1, 2], [0, 1, 2]);
    const line = indices(12).map((k) => [k + 1, 0]);
    const best = (runs, formula) => found(aiming(tableOf(runs, { y }), [formula], ['y=max']));
    for (const runs of [square, square.slice(1)])
      expect(best(runs, 'y ~ a + b + I(b^2)').b).toBeCloseTo(1.2, 1);
    expect(best(line, 'y ~ poly(a, 2)').a).toBeCloseTo(2.3, 4);
  });
  test('locks and bounds hold', () => {
    expect(found(blocked({ whole: ['a=3.5,9'], vary: ['b=2,3'], lock: ['Block=II'] }))).toMatchObject({
      a: 4,
      b: 2,
      y: near(y(4, 2, 'II')),
    });
  });
  test('a computed column follows its source', () => {
    const project = after(
      projectOf({ ...data, Block }),
      ['defineColumn', { name: 'square', formula: 'b^2' }],
      ['setFormula', { id: null, formula: 'y ~ b + square' }],
      ['startOptimizing', { id: 1 }],
    );
    expect(Object.keys(found(project))).toEqual(['b', 'y', 'desirability']);
    expect(found(project).b).toBeCloseTo(1.2, 5);
  });
  test.each([
    'logistic(yes ~ a + b)',
    'poisson(n ~ a + b)',
    'robust(n ~ a + b)',
    'ridge(n ~ a + b, lambda = 0.1)',
    'n ~ a + b | Block',
    'n ~ a + b + (1 | Block)',
  ])('%s rises to its corner', (formula) => {
    const random = seededRandom(2);
    const n = runs.map(([a, b]) => Math.round(10 + a - 2 * b + 3 * random.uniform()));
    const yes = n.map((value) => Number(value + 4 * random.normal() > 10));
    const project = after(projectOf({ ...data, Block, n, yes }, [formula]), ['startOptimizing', { id: 1 }]);
    expect(found(project)).toMatchObject({ a: 6, b: 0.5 });
    expect(said(project)).not.toMatch(/NaN|undefined/);
  });
});

test('settings in a hole between clusters, or beside one stray row, are owned up to', () => {
  const random = seededRandom(4);
  const cloud = (a, b) => indices(60).map(() => [a + random.normal(), b + random.normal()]);
  const peak = (a, b) => -((a - 20) ** 2) - b ** 2;
  const warns = (runs, y = peak) =>
    said(aiming(tableOf(runs, { y }), ['y ~ a + b + I(a^2) + I(b^2)'], ['y=max'])).includes(
      'Hardly any rows',
    );
  expect(warns([...cloud(10, 0), ...cloud(30, 0)])).toBe(true);
  expect(warns([...cloud(0, 0), [15, 15]], total)).toBe(true);
  expect(warns(cloud(20, 0))).toBe(false);
  expect(warns([...composite(2), ...composite(2), ...composite(2)], total)).toBe(false);
});

test('a goal does not lapse when its model loses a predictor, but goes with its response', () => {
  const project = aiming(reference.data, ['y ~ a + b', 'z ~ a'], ['y=max', 'z=min']);
  const without = (column) => after(project, ['deleteColumns', { columns: [column] }]);
  expect(said(without('b'))).toContain('y has a goal, but its model, M1, cannot be fitted.');
  expect(said(without('y'))).toMatch(/The best settings are a = [^,]*, where the predicted z is/);
});

test('the goal that fails is named, with the nearest miss', () => {
  const data = tableOf(corners(2), { y: total, z: (a, b) => 2 * (a + b) });
  const missing = (...goal) => aiming(data, ['y ~ a + b', 'z ~ a + b'], goal);
  expect(found(missing('y=max:3,4'))).toEqual({ a: 1, b: 1, y: near(2), desirability: 0 });
  expect(said(missing('y=max:3,4'))).toMatch(
    /No setting meets the goal.*must be above 3, and is 2\..*no nearer than 2,/,
  );
  const clash = missing('y=max:1,2', 'z=min:-1,0');
  expect(found(clash).z).toBeCloseTo(0, 3);
  expect(said(clash)).toMatch(/y fails.*could be met alone/);
  expect(said(clash)).not.toContain('z fails');
});

test.each([
  [['y=max:85,75'], {}, 'limits of y are in the wrong order'],
  [['y=target:70,90,80'], {}, 'must lie between its limits'],
  [['y=max:75'], {}, '--goal takes'],
  [['yy=max'], {}, 'Did you mean y?'],
  [['y=max'], { importance: ['y=0'] }, 'must be above 0'],
  [['y=max'], { vary: ['a=1,0'] }, 'bounds of a are in the wrong order'],
  [['y=max'], { vary: ['a=5,6'] }, 'outside the data'],
  [['y=max'], { lock: ['a=5'] }, 'locked at 5, outside the data'],
  [['y=max'], { whole: ['a=0.2,0.8'] }, 'no whole number'],
])('%j with %j gets its cause', (goal, options, cause) => {
  expect(() => found(surfaces(goal, options))).toThrow(cause);
});

test('the shaded area is where the limits hold', () => {
  const project = aiming(
    tableOf(corners(2), { y: total, z: (a, b) => a - b }),
    ['y ~ a + b', 'z ~ a + b'],
    ['y=max:0.5,2', 'z=target:-0.5,0,0.5'],
  );
  const { marks } = shownBlocks(project, 'optimum').find(({ type }) => type === 'chart');
  const { x, lower, upper } = marks.find(({ type }) => type === 'band');
  const at = x.findIndex((value) => Math.abs(value - 0.25) < 1e-9);
  expect([lower[at], upper[at]]).toEqual([near(0.25), near(0.75)]);
  const { x1, y1 } = marks.find(({ series }) => series === 'y = 0.5');
  expect(x1.map((value, i) => value + y1[i])).toEqual(x1.map(() => near(0.5)));
});

test('goals follow renames, are saved, move the profiler, and stay with an item of the report', () => {
  const before = surfaces(undefined, { lock: ['b=0.5'] });
  const { a, y, z } = found(before);
  const project = reopened(
    after(
      before,
      ['renameColumn', { column: 'y', to: 'the yield' }],
      ['renameColumn', { column: 'b', to: 'time' }],
    ),
  );
  expect(found(project)).toMatchObject({ a, time: 0.5, 'the yield': y });
  const { figures, panels } = queries.profiler.run(after(project, ['profileOptimum']), { model: 1, from: 0 });
  expect(figures.map(({ rows }) => rows[0].prediction)).toEqual([near(y, 3), near(z, 3)]);
  expect(panels.map(({ charts }) => charts.length)).toEqual([2, 2]);
  const { address, title } = shownBlocks(project, 'optimum').find(({ id }) => id === 'best-settings');
  const kept = after(project, ['addToReport', { address, title }], ['stopOptimizing']);
  expect(JSON.stringify(reportOf(kept))).toContain('"factor":"time","setting":"0.5"');
});
