import { expect, test } from 'vitest';
import { attempt, InputError } from '../../core/notice/notice';
import { sum } from '../../core/numeric/sums';
import { CHART_TYPES } from '../../core/project/explore/settings';
import { workingData } from '../../core/project/working-data';
import { byGroupBlocks } from '../../core/report/sections/explore/by-group';
import { panelsOf } from '../../renderer/charts/panels';
import { textOf } from '../support/blocks';
import { series } from '../support/data';
import { after, projectOf, reopened } from '../support/projects';
import { ask, chartOf, chartSpec, sample, slot } from './support';

const building = (spec, project = sample()) => after(project, ['exploreChart', chartSpec(spec)]);
const increasing = (rows) => [...rows].sort((a, b) => a - b);

/** Every row that a chart's points or bars stand for. */
function rowsDrawn(project, { marks }) {
  const inBars = marks('rects').flatMap(({ bars, x1 }) =>
    bars ? [...ask(project, 'rowsInBars', { bars, chosen: x1.map((_, k) => k) })] : [],
  );
  return increasing([...inBars, ...marks('points').flatMap(({ rows }) => rows)]);
}

test.each([
  [{ x: 'x' }, 'histogram', 'x ~ 1'],
  [{ y: 'log x', colour: 'g' }, 'histogram', 'log(x) ~ g'],
  [{ x: 'g' }, 'bars', undefined],
  [{ x: 'g', y: 'log y' }, 'boxes', 'log(y) ~ g'],
  [{ x: 'y', y: 'g' }, 'boxes', 'y ~ g'],
  [{ x: 'score', y: 'y', type: 'boxes' }, 'boxes', 'y ~ factor(score)'],
  [{ x: 'x', y: 'score', type: 'histogram' }, 'scatter', 'score ~ x'],
  [{ x: 'log x', y: 'y', colour: 'g', panel: 'h' }, 'scatter', 'y ~ log(x) * (g + h)'],
  [{ x: 'day', y: 'y' }, 'line', 'y ~ day'],
  [{ x: 'log x', y: 'won' }, 'boxes', 'logistic(won ~ log(x))'],
  [{ x: 'g', y: 'won' }, 'bars', 'logistic(won ~ g)'],
  [{ x: 'h', y: 'g' }, 'bars', undefined],
])('%j is drawn as %s and modelled as %s', (spec, type, formula) => {
  const builder = ask(building(spec), 'chartBuilder');
  expect([builder.type, builder.model.formula]).toEqual([type, formula]);
});

test('any columns in any roles draw each usable row once, or are refused in words', () => {
  const odd = projectOf('x,y,g,h,day,won\n1,5,a,u,2024-01-01,no\n1,-5,,u,2024-01-01,no\n1,,b,u,,yes');
  const names = ['log x', 'log y', 'y', 'g', 'day', 'won'];
  for (const project of [sample(), odd])
    for (const x of names)
      for (const y of [undefined, ...names])
        for (const type of CHART_TYPES) {
          const spec = { x, ...(y && { y }), type, colour: 'h', panel: 'won' };
          const chart = attempt(() => chartOf(project, spec));
          if (chart instanceof InputError) continue;
          const leftOut = sum(
            [...chart.words.matchAll(/(\d+) rows? with/g)].map(([, count]) => Number(count)),
          );
          const rows = rowsDrawn(project, chart);
          expect([rows.length, new Set(rows).size], JSON.stringify(spec)).toEqual(
            Array(2).fill(project.table.rowCount - leftOut),
          );
          expect(chart.words, JSON.stringify(spec)).not.toMatch(/NaN|undefined|Infinity|n\/a/);
        }
});

test('panels share their scales and colours, and many levels are pooled', () => {
  const lines = series(600, (k) => [k + 1, (k + 1) ** 2, `c${k % 20}`, `p${Math.floor(k / 30)}`].join());
  const { charts, words } = chartOf(projectOf(['x,y,c,p', ...lines].join('\n')), {
    x: 'x',
    y: 'log y',
    colour: 'c',
    panel: 'p',
  });
  const { panels } = panelsOf(charts[0], 600);
  expect(panels).toHaveLength(12);
  const looks = panels.map(({ x, y, marks }) =>
    JSON.stringify([x, y, [...new Set(marks.map((mark) => mark.series))]]),
  );
  expect(new Set(looks).size).toBe(1);
  expect([charts[0].y.min > 0, charts[0].y.min < 1, charts[0].y.max > 600 ** 2]).toEqual([true, true, true]);
  expect(words).toContain('c shows its 7 commonest levels, and pools 13 other levels.');
  expect(charts).toHaveLength(1);
});

test('a selection reaches the rows that thinning hides, and comes back to the bars', () => {
  const x = series(20_000, (k) => 1.001 ** k);
  const project = projectOf({ x, y: x.map((_, k) => k) });
  const [{ cloud, cloudLogs, rows }] = chartOf(project, { x: 'log x', y: 'y' }).marks('points');
  expect([rows.length < 4000, cloudLogs]).toEqual([true, ['x']]);
  const box = { x: { min: -1, max: 99.5 * Math.log(1.001) }, y: { min: -1, max: 1e5 } };
  const selected = ask(project, 'rowsInBox', { cloud, ...box });
  expect(selected).toEqual(series(100, (k) => k));
  const [{ bars, y2 }] = chartOf(project, { x: 'y' }).marks('rects');
  const [shares] = ask(project, 'selectedShares', { bars: [bars], rows: Uint32Array.from(selected) });
  expect(shares).toEqual(y2.map((count, k) => (k ? 0 : 100 / count)));
});

test('no view shows excluded, filtered or sealed rows', () => {
  const views = [
    ...CHART_TYPES.map((type) => ({ view: 'chart', ...chartSpec({ x: 'x', y: 'y', panel: 'y', type }) })),
    { view: 'chart', x: slot('y') },
    { view: 'statistics', by: slot('y') },
    { view: 'crossTable', down: slot('x'), across: slot('y') },
    { view: 'correlations', method: 'spearman' },
  ];
  const [one, other] = [1, 1000].map((hidden) => {
    const y = series(15, (k) => (k < 12 ? (k * k) % 7 : hidden * k));
    const project = after(
      projectOf({ x: series(15, (k) => k), y }, ['y ~ x']),
      ['excludeRows', { rows: [12] }],
      ['setFilter', { column: 'x', bounds: [{ comparison: '≠', value: '13' }] }],
    );
    const holdOut = { ids: Uint32Array.of(14), responses: ['y'], laterColumns: [] };
    return views.map((view) =>
      ask({ ...project, validation: { ...project.validation, holdOut } }, 'explore', view),
    );
  });
  expect(one).toEqual(other);
});

test('the builder is saved, and follows renamed and deleted columns', () => {
  const project = after(
    building({ x: 'log x', y: 'y', colour: 'g' }),
    ['exploreCorrelations', { columns: ['x', 'g', 'y'].map(slot) }],
    ['renameColumn', { column: 'x', to: 'dose' }],
    ['deleteColumns', { columns: ['g'] }],
  );
  const { chart, correlations } = reopened(project).explore;
  expect(chart).toEqual({ ...chartSpec({ x: 'log dose', y: 'y' }), trend: 'smoother' });
  expect(correlations.columns).toEqual(['dose', 'y'].map(slot));
  expect(() => chartOf(project, { x: 'g' })).toThrow('The column g is no longer in the data.');
  expect(after(project, ['exploreChart', { y: undefined }]).explore.chart.y).toBeUndefined();
});

test('a sentence names the column of a group that is a number', () => {
  const project = projectOf({ month: [5, 5, 8, 8], y: [1, 3, 7, 9] });
  const span = 'The mean of y runs from 2 for month 5 to 8 for month 8.';
  expect(chartOf(project, { type: 'bars', x: 'month', y: 'y' }).words).toContain(span);
  const [month, y] = project.table.columns;
  expect(textOf(byGroupBlocks(workingData(project), [y], [month]))).toBe(span);
});
