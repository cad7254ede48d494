import { expect, test } from 'vitest';
import { equationText } from '../../core/blocks/block';
import { fitOf } from '../../core/project/results';
import { COEFFICIENT_PLOT } from '../../core/results/effects/coefficient-plot';
import { textOf } from '../support/blocks';
import { expectDigits } from '../support/digits';
import { projectWith } from '../support/projects';
import { effectBlocks, equationBlocks, summaryBlocks } from '../support/results';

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
});

test('R² under an offset is said to be of the response less the offset', () => {
  // y − t is 1, 1, 6, 9: 14.5²/(5 × 46.75).
  expect(textOf(summaryBlocks(...projectWith(COUNTS, 'y ~ x + offset(t)')))).toContain(
    '90% of the variation in y less the offset',
  );
});
