import { expect, test } from 'vitest';
import { equationText } from '../../core/blocks/block';
import { fitOf, leaderboard } from '../../core/project/results';
import { leftOutCurves } from '../../core/report/sections/comparison/left-out-curves';
import { verdictBlocks } from '../../core/report/sections/comparison/verdict';
import { COEFFICIENT_PLOT } from '../../core/results/effects/coefficient-plot';
import { tableRows, textOf } from '../support/blocks';
import { expectDigits } from '../support/digits';
import { projectOf, projectWith } from '../support/projects';
import {
  checksSection,
  effectBlocks,
  equationBlocks,
  meaningsTable,
  summaryBlocks,
} from '../support/results';

/** Rows of a class and a shift, of which `passes` in 4 passed. */
const cell = (names: string, passes: number) =>
  [0, 1, 2, 3].map((k) => `${names},${k < passes ? 'Yes' : 'No'}`).join('\n');
const tableOf = (...cells: string[]) => `class,shift,passed\n${cells.join('\n')}\n`;
const MIXED = [cell('a,day', 1), cell('a,night', 3), cell('b,day', 1), cell('b,night', 3)];
const pointsOf = (chart) => chart.marks.find(({ type }) => type === 'points');

test.each([
  ['two levels', MIXED],
  ['one level', MIXED.slice(0, 2)],
])('effects average over the %s that separation leaves', (_, cells) => {
  const csv = tableOf(...cells, cell('c,day', 4), cell('c,night', 4));
  const blocks = effectBlocks(...projectWith(csv, 'logistic(passed ~ class + shift)'));
  expectDigits(pointsOf(blocks.at(-1)).y, [0.25, 0.75], 8);
  expect(textOf(blocks)).toContain('Averages leave out class c');
  expect(textOf(blocks)).not.toContain('at their means');
});

test('odds ratios are plotted against a line at 1', () => {
  const [project, model] = projectWith(tableOf(...MIXED), 'logistic(passed ~ shift)');
  const [chart] = COEFFICIENT_PLOT.blocks(fitOf(project, model), { confidence: 0.95 });
  expect(chart.title).toBe('Odds ratios, with 95% intervals');
  expect(chart.marks[0]).toEqual({ type: 'rule', x: 1 });
  expectDigits(pointsOf(chart).x, [9], 8);
});

const COUNTS = 'x,t,y\n1,1,2\n2,2,3\n3,3,9\n4,6,15\n';

test('an exposure has no coefficient, and the effects say where it is held', () => {
  const counted = projectWith(COUNTS, 'poisson(y ~ x + offset(log(t)))');
  expect(equationText(equationBlocks(...counted)[0])).toMatch(/ x \+ log\(t\)$/);
  expect(textOf(effectBlocks(...counted))).toContain('The exposure t is at its mean, 3.');
  expect(meaningsTable(...counted).note).toContain('Percentages compare rates of y.');
});

test('R² under an offset is said to be of the response less the offset', () => {
  // y − t is 1, 1, 6, 9: 14.5²/(5 × 46.75).
  expect(textOf(summaryBlocks(...projectWith(COUNTS, 'y ~ x + offset(t)')))).toContain(
    '90% of the variation in y less the offset',
  );
});

test('a marginal effect that separation takes has no standard error either', () => {
  const project = projectOf(tableOf(...MIXED, cell('c,day', 4)), ['logistic(passed ~ class)']);
  expect(tableRows(project, 'marginal_effects')).toMatchObject(
    Array(2).fill({ estimate: NaN, std_error: NaN }),
  );
});

test('a model with the other event is overlaid for the board’s event', () => {
  const formula = 'logistic(passed ~ shift)';
  const csv = tableOf(...MIXED, cell('c,day', 2), cell('c,night', 4), cell('d,night', 3));
  const project = projectOf(csv, [formula, { formula, factors: [{ column: 'passed', reference: 'Yes' }] }]);
  const calibration = leftOutCurves(project, leaderboard(project).boards[0]).find(({ title }) =>
    title?.startsWith('Calibration'),
  );
  const [first, second] = calibration.marks.filter(({ series }) => series);
  expectDigits([second.x[0], second.x.at(-1)], [first.x[0], first.x.at(-1)], 1);
  expect([first.series, second.series].sort()).toEqual(['M1', 'M2']);
});

test('a typo that makes a third level is found by its row', () => {
  expect(() => fitOf(...projectWith(tableOf(...MIXED, 'a,day,Yse'), 'logistic(passed ~ shift)'))).toThrow(
    /It is (Yes or No|No or Yes) except in row 17\./,
  );
});

test('no row is named for the random part of a yes/no residual', () => {
  const blocks = checksSection(projectOf(tableOf(...MIXED), ['logistic(passed ~ shift)']));
  const { marks } = blocks.find(({ id }) => id === 'residuals-fitted');
  expect(marks.map(({ type }) => type)).not.toContain('text');
});

test('the verdict names its model again after speaking of the exposure', () => {
  const csv = 'x,t,y\n1,2,2\n2,1,2\n3,2,8\n4,1,8\n5,2,32\n6,1,32\n';
  const project = projectOf(csv, ['poisson(y ~ x + offset(log(t)))', 'poisson(y ~ t + offset(log(t)))']);
  expect(textOf(verdictBlocks(project))).toMatch(/exposure alone.*M1 is also first by/s);
});

test('a straight line through yeses and noes names its event in sentences and in its equation', () => {
  // 1 in 4 passed by day, and 3 in 4 by night.
  const line = projectWith(tableOf(...MIXED), 'passed ~ shift');
  const [intercept, night] = meaningsTable(...line).rows.map(({ meaning }) => meaning);
  expect(intercept).toContain('the fitted P(passed = Yes) is 0.25');
  expect(night).toContain('P(passed = Yes) is 0.5 higher for shift night');
  expect(equationText(equationBlocks(...line)[0])).toMatch(/^fitted P\(passed = Yes\) /);
  expect(textOf(summaryBlocks(...line))).toContain('25% of the variation in passed.');
});
