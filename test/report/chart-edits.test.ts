import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isInterval } from '../../core/blocks/chart';
import { editedChart, noEdits, rangeProblem, withEdits, sizeProblem } from '../../core/blocks/chart-edits';
import { withIntervals } from '../../core/blocks/estimates';
import { keptEdits } from '../../core/project/charts/kept-edits';
import { reportOf } from '../../core/report/document';
import { shownBlocks } from '../../core/report/shown';
import { chartPicture, pictureAlone } from '../../renderer/charts/draw';
import { chartOf } from '../explore/support';
import { after, projectOf, reopened } from '../support/projects';

const rows = Array.from({ length: 24 }, (_, i) => i);
const DATA = {
  y: rows.map((i) => 10 + i + ((i * i) % 5)),
  z: rows.map((i) => 5000 - 40 * i + ((i * i) % 7)),
  x: rows,
  w: rows.map((i) => (7 * i) % 12),
};
const plainCharts = (project, result) => shownBlocks(project, result).filter(({ type }) => type === 'chart');
const charts = (project, result) => withEdits(plainCharts(project, result), keptEdits(project));

function edited(project, result, edits) {
  const [{ address, title, x, y }] = plainCharts(project, result);
  return after(project, ['editChart', { address, edits, was: { title, x: x.label, y: y.label } }]);
}

const EDITS = { title: 'Mine', x: { title: 'Dose', min: 2 }, y: { title: 'Gain', max: 30 }, isGrey: true };
const start = () => edited(projectOf(DATA, ['y ~ x + w', 'y ~ x * w']), 'effects', EDITS);
const titles = ({ title, x, y }) => [title, x.label, y.label];
const withFormula = (project, formula) => after(project, ['setFormula', { id: 1, formula }]);

test('edits stay with their chart through saving, renaming, labelling and a change of terms', () => {
  const renamed = after(
    start(),
    ['renameColumn', { column: 'y', to: 'gain (a+b)' }],
    ['renameColumn', { column: 'x', to: 'dose' }],
  );
  const { table } = start();
  const columns = table.columns.map((column) => ({ ...column, label: `Long ${column.name}`, unit: 'kg' }));
  for (const project of [reopened(start()), renamed, { ...start(), table: { ...table, columns } }]) {
    const [own, other] = charts(project, 'effects');
    expect(titles(own)).toEqual(['Mine', 'Dose', 'Gain']);
    expect([own.x.min, own.y.max, other.look]).toEqual([2, 30, undefined]);
  }
  expect(charts(withFormula(start(), 'y ~ w + x'), 'effects').map(({ title }) => title)).toEqual([
    'Effect plot: w',
    'Mine',
  ]);
  expect(charts({ ...start(), activeModel: 2 }, 'effects')[0].look).toBeUndefined();
  expect(edited(start(), 'effects', {}).editedCharts).toEqual([]);
});

test('under another response only what is still true remains, and the rest returns with the response', () => {
  const other = withFormula(start(), 'z ~ x + w');
  const [chart] = charts(other, 'effects');
  expect(titles(chart)).toEqual(['Effect plot: x', 'Dose', 'z']);
  expect(chart.y.max).toBeGreaterThan(5000);
  expect(chart.look.isGrey).toBe(true);
  expect(titles(charts(withFormula(other, 'y ~ x + w'), 'effects')[0])).toEqual(['Mine', 'Dose', 'Gain']);
});

test('an item of the report has its chart’s edits, under any caption of its own', () => {
  const [{ address, title }] = plainCharts(start(), 'effects');
  const project = after(
    start(),
    ['addToReport', { address, title }],
    ['addToReport', { address, title, caption: 'Typed' }],
  );
  const items = reportOf(project).blocks.filter(({ isItem }) => isItem);
  expect(items.map(titles)).toEqual([
    ['Mine', 'Dose', 'Gain'],
    ['Typed', 'Dose', 'Gain'],
  ]);
  expect(items[0].note).toBe('The fitted mean of y, with 95% intervals. With w at its mean, 5.5.');
});

test('an axis whose wording does not name the response still follows it', () => {
  const project = edited(projectOf(DATA, ['y ~ x']), 'checks', { y: { title: 'Error in kg' } });
  expect(charts(project, 'checks')[0].y.label).toBe('Error in kg');
  expect(charts(withFormula(project, 'log(y) ~ x'), 'checks')[0].y.label).toBe('Residual');
});

test('ranges that cannot be drawn have a cause, and are never drawn', () => {
  const [chart] = plainCharts(start(), 'effects');
  const problem = (x, own = chart) => rangeProblem(own, { ...noEdits(), x });
  expect(problem({ min: 5, max: 5 })).toMatch(/must start below its end/);
  expect(problem({ min: 23.5 })).toMatch(/would be empty/);
  expect(problem({ min: 0 }, { ...chart, x: { label: 'x', log: true } })).toMatch(/logged/);
  const end = fc.option(fc.integer({ min: -50, max: 80 }), { nil: undefined });
  const range = fc.record({ min: end, max: end });
  fc.assert(
    fc.property(range, range, (x, y) => {
      const shown = editedChart(chart, { ...noEdits(), x, y });
      for (const { min = -Infinity, max = Infinity } of [shown.x, shown.y]) expect(min).toBeLessThan(max);
      expect(chartPicture(shown, { width: 400 }).svg).not.toContain('NaN');
    }),
    { seed: 1, numRuns: 25 },
  );
  expect(() => edited(start(), 'effects', { width: 5, fontSize: 18 })).toThrow(/at least 9.4 cm/);
});

test('no title promises intervals that are hidden or missing', () => {
  const [chart] = plainCharts(start(), 'coefficient-plots');
  const bare = editedChart(chart, { ...noEdits(), hidesBands: true });
  expect([chart.title, bare.title]).toEqual(['Coefficients, with 95% intervals', 'Coefficients']);
  expect(bare.marks.some(isInterval)).toBe(false);
  expect(withIntervals([{ lower: NaN, upper: NaN }], 0.95)).toBe('');
});

test('a picture says what is held constant, and in greyscale has no colour', () => {
  const { svg } = pictureAlone(charts(start(), 'effects')[0], 600);
  expect(svg).toContain('>With w at its mean, 5.5.<');
  expect(svg).not.toMatch(/"#(?!f{3,6}"|0{3,6}")\w+"|rgb\((?!(\d+),\1,\1\))/);
});

test('interaction means have the intervals of cell means', () => {
  // Each cell is its mean ± 1, so s² = 2 on 4 degrees of freedom, and the error of a mean is 1.
  const text = 'y,a,b\n1,p,u\n3,p,u\n5,q,u\n7,q,u\n2,p,v\n4,p,v\n11,q,v\n13,q,v';
  const [chart] = plainCharts(projectOf(text, ['y ~ a * b']), 'interactions');
  const bars = chart.marks.filter(isInterval);
  const ends = (sign) => [2, 6, 3, 12].map((mean) => expect.closeTo(mean + sign * 2.776445, 5));
  expect([bars.flatMap(({ y1 }) => y1), bars.flatMap(({ y2 }) => y2)]).toEqual([ends(-1), ends(1)]);
  expect(chart.legendTitle).toBe('b');
});

test('a note drops what is hidden, and never the user’s own words', () => {
  const level = 'Dots are odd. Yes';
  const text = ['y,x,g', ...rows.map((i) => `${DATA.y[i]},${i},${i % 3 ? level : 'z'}`)].join('\n');
  const [chart] = plainCharts(projectOf(text, ['log(y) ~ x']), 'model');
  const hidden = { ...noEdits(), hidesBands: true, hidesPoints: true, isGrey: true };
  expect(editedChart(chart, hidden).note).toBe(
    'The fitted median. The dashed line is the fitted mean, which is what the model predicts.',
  );
  expect(editedChart({ ...chart, note: `With g at ${level}.` }, hidden).note).toBe(`With g at ${level}.`);
});

test('panels are edited together, and make one picture of the size asked for', () => {
  const text = ['y,x,g', ...rows.map((i) => `${DATA.y[i]},${i},level${i % 5}`)].join('\n');
  const [chart] = chartOf(projectOf(text), { x: 'x', y: 'y', panel: 'g' }).charts;
  const edits = { ...noEdits(), unit: 'in', width: 6, height: 4, x: { title: 'Dose' } };
  const { svg, width, height } = pictureAlone(editedChart(chart, edits), 600);
  expect([width, height]).toEqual([expect.closeTo(576, 6), expect.closeTo(384, 6)]);
  expect(svg.match(/>g = level\d</g)).toHaveLength(5);
  expect(svg.match(/>Dose</g)).toHaveLength(5);
  expect(sizeProblem({ ...edits, height: 2 }, chart)).toMatch(/height must be at least 2.8 in/);
});
