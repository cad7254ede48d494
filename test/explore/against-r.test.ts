import { expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { tableBlocks } from '../../core/report/tables';
import inR from '../reference/explore.json';
import { expectDigits } from '../support/digits';
import { after, projectOf } from '../support/projects';
import { ask, chartOf, chartSpec, sample, slot } from './support';

const project = sample();
const tableOf = (view, id, of = project) => ask(of, 'explore', view).find((block) => block.id === id);

function expectFigures(row, figures) {
  for (const [key, value] of Object.entries(figures)) expectDigits(row[key], value, 9, 1e-14);
}

test.each([
  [{ by: slot('g') }, inR.byOne],
  [{ by: slot('g'), within: slot('h') }, inR.byTwo],
])('statistics by group: %j', (groups, expected) => {
  const { rows, note } = tableOf({ view: 'statistics', columns: [slot('y')], ...groups }, 'by_group');
  expect(rows).toHaveLength(expected.length);
  rows.forEach((row, k) => expectFigures(row, expected[k]));
  expect(note).toBe('1 row with no value of g is left out.');
});

test.each(Object.entries(inR.crossed))('a cross-table of g and %s', (across, expected) => {
  const view = { view: 'crossTable', down: slot('g'), across: slot(across) };
  for (const cells of ['counts', 'row', 'column']) {
    const { rows } = tableOf({ ...view, cells }, `cross_${cells}`);
    expected[cells].forEach((line, i) =>
      expectDigits(
        line.map((_, j) => rows[i][`c${j + 1}`]),
        line,
      ),
    );
  }
  expectFigures(tableOf(view, 'chi_square').rows[0], expected.test);
  const caution = ask(project, 'explore', view).find(({ code }) => code === 'small-counts');
  expect(parseInt(caution?.message ?? '0')).toBe(expected.small);
});

test.each([
  ['pearson', 'correlations_tests'],
  ['spearman', 'rank_correlations_tests'],
])('%s correlations, with gaps and ties', (method, id) => {
  const { rows } = tableOf({ view: 'correlations', method, columns: ['x', 'y', 'score'].map(slot) }, id);
  expect(rows).toHaveLength(3);
  for (const row of rows) expectFigures(row, inR[method][`${row.first} ${row.second}`]);
});

test('Spearman’s p is exact for a few rows', () => {
  for (const { a, b, ...expected } of inR.few) {
    const view = { view: 'correlations', method: 'spearman' };
    expectFigures(tableOf(view, 'rank_correlations_tests', projectOf({ a, b })).rows[0], expected);
  }
});

test('a histogram', () => {
  const { marks, words } = chartOf(project, { x: 'x' });
  const [{ x1, y2 }] = marks('rects');
  const first = inR.histogram.breaks.indexOf(x1[0]);
  expect(x1).toEqual(inR.histogram.breaks.slice(first, first + x1.length));
  expect(y2.map((count) => count || 0)).toEqual(inR.histogram.counts.slice(first, first + x1.length));
  expect(
    words
      .match(/\d+(\.\d+)?/g)
      .slice(0, 3)
      .map(Number),
  ).toEqual([1, 0, 2].map((k) => inR.quartiles[k]));
});

test('boxes, upright and on their side', () => {
  for (const [spec, side] of [
    [{ x: 'g', y: 'y' }, 'y'],
    [{ x: 'y', y: 'g' }, 'x'],
  ] as const) {
    const { marks } = chartOf(project, spec);
    const [[box], [whiskers]] = [marks('rects'), marks('segments')];
    const [from, to] = [`${side}1`, `${side}2`];
    inR.boxes.forEach(({ q, ends }, k) => {
      expectDigits([box[from][k], whiskers[from][3 * k + 2], box[to][k]], q);
      expectDigits([whiskers[from][3 * k], whiskers[to][3 * k + 1]], ends);
    });
  }
});

test('bars of means, and of shares', () => {
  const { marks } = chartOf(project, { x: 'g', y: 'y', type: 'bars' });
  const [{ y1: lower, y2: upper }] = marks('segments');
  expectFigures({ mean: marks('rects')[0].y2, lower, upper }, inR.means);
  chartOf(project, { x: 'g', y: 'won' })
    .marks('rects')
    .forEach(({ y1, y2 }, level) =>
      expectDigits(
        y2.map((top, k) => (top - y1[k]) / 100),
        inR.crossed.won.row.slice(0, 3).map((line) => line[level]),
      ),
    );
});

test('lines on log axes, and the model that they start', () => {
  const spec = { x: 'log x', y: 'log y', colour: 'g', trend: 'line' };
  const { marks, words } = chartOf(project, spec);
  for (const { series, x, lower, upper } of marks('band'))
    expectFigures(
      { x, lwr: lower, upr: upper, fit: marks('line').find((line) => line.series === series).y },
      inR.lines[series],
    );
  expect(marks('band')).toHaveLength(3);
  expect(words).toContain(`r = ${inR.logCorrelation.toFixed(2)}`);
  expect(words).toContain('4 rows with no value of x or y or g are left out. 3 rows with y of 0 or less');
  const modelled = after(project, ['exploreChart', chartSpec(spec)], ['modelChart']);
  const { rows } = tableBlocks(modelled, ['coefficients']).find(({ type }) => type === 'table');
  expectDigits(
    rows.map(({ estimate }) => estimate),
    inR.logModel,
  );
});

test('smoothers, and a time line', () => {
  expectFigures(chartOf(project, { x: 'x', y: 'y' }).marks('line')[0], inR.smoother);
  expectFigures(chartOf(project, { x: 'x', y: 'won', type: 'scatter' }).marks('line')[0], inR.yesNoSmoother);
  expectFigures(chartOf(project, { x: 'day', y: 'y' }).marks('line')[0], inR.timeLine);
});

test('the figures in the opening sentences', () => {
  const said = (spec) =>
    chartOf(project, spec)
      .words.split('. ')[0]
      .match(/\d+\.\d+/g)
      .map(Number);
  const ends = (values) => [Math.min(...values), Math.max(...values)];
  expectDigits(said({ x: 'day', y: 'y' }), inR.halves, 3);
  expectDigits(said({ x: 'g', y: 'y' }), ends(inR.medians), 3);
  expectDigits(said({ x: 'g', y: 'y', type: 'bars' }), ends(inR.means.mean), 3);
  expectDigits(said({ x: 'g', y: 'won' }), ends(inR.crossed.won.row.map(([, yes]) => 100 * yes)), 2);
  expect(chartOf(projectOf('t,y\n3,9\n1,4\n2,20'), { x: 't', y: 'y', type: 'line' }).words).toContain(
    'y goes from 4 to 9 as t goes from 1 to 3.',
  );
});

test('a cross-table with one level tests nothing', () => {
  const view = { view: 'crossTable', down: slot('a'), across: slot('b') };
  const blocks = ask(projectOf('a,b\np,u\nq,u\np,u'), 'explore', view);
  expect(sentenceText(blocks[0])).toBe('b has one value in these rows, so there is nothing to test.');
  expect(blocks).toHaveLength(2);
});
