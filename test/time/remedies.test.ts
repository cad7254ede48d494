import { expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { coefficientWords } from '../../core/infer/questions/line-text';
import { contextOf } from '../../core/project/context';
import { fitOf } from '../../core/project/results';
import { resultsFor } from '../../core/report/results';
import { dataBlocks } from '../../core/report/sections/data/data';
import { timeNotices } from '../../core/views/data/time';
import reference from '../reference/time.json';
import { textOf } from '../support/blocks';
import { after, projectOf } from '../support/projects';
import { checksSection, modelNotices } from '../support/results';

/** A slow wave, which one lag cannot follow, so that neighbouring residuals stay alike. */
const WAVE = Array.from({ length: 60 }, (_, t) =>
  [t, Math.round(500 + 200 * Math.sin(t / 4)), (t * 7) % 5, 'abc'[t % 3]].join(),
);
const inWave = (...specs) =>
  after(
    projectOf(['t,y,x,g', ...WAVE].join('\n'), specs),
    ['setTime', { time: 't' }],
    ['addTimeColumn', { column: 'y', derive: 'lag' }],
  );
const fixesOf = (blocks) => blocks.flatMap(({ fixes = [] }) => fixes.map(({ label }) => label));

test('a date in a test says that it is per day, and starts as a year', () => {
  const project = projectOf(reference.series.csv, ['sales ~ date + price']);
  const { items } = coefficientWords(fitOf(project, project.models[0]));
  expect(items.slice(1)).toMatchObject([
    { label: 'date (per day)', multiplier: 365.25 },
    { label: 'price', multiplier: 1 },
  ]);
});

test.each(['y ~ lag(y)', 'y ~ y_lag', 'log(y) ~ log(lag(y))', 'diff(y) ~ lag(y)'])(
  'Newey-West errors are no remedy for %s',
  (formula) => {
    const blocks = checksSection(inWave(formula));
    expect(textOf(blocks)).toContain('biases the estimates');
    const chosen = checksSection(inWave({ formula, standardErrors: { kind: 'newey-west' } }));
    expect(textOf(chosen)).not.toContain('Newey-West errors allow for that');
  },
);

test('a lag of another column biases nothing', () => {
  expect(textOf(checksSection(inWave('y ~ lag(x)')))).toContain('Standard errors are likely too small');
});

test.each([
  ['poisson(y ~ x)', ['Use Newey-West errors', 'Add lag(y)']],
  ['y ~ x + (1 | g)', ['Add lag(y)']],
  ['y ~ x + lag(y)', []],
])('residuals over time offer the remedies that suit %s', (formula, fixes) => {
  const project = inWave(formula);
  const [model] = project.models;
  const result = resultsFor(project, model).find(({ id }) => id === 'over-time');
  const blocks = result.blocks(project, { medium: 'window', model });
  expect(textOf(blocks)).toContain('Neighbouring residuals are alike');
  expect(fixesOf(blocks)).toEqual(fixes);
});

test('a panel whose series are not named does not pass as independent', () => {
  const rows = Array.from({ length: 48 }, (_, i) => {
    const shop = i % 4;
    return [Math.floor(i / 4), 'abcd'[shop], [10, 10, -10, -10][shop] + (i % 3)].join();
  });
  const project = after(projectOf(['t,shop,y', ...rows].join('\n'), ['y ~ t']), ['setTime', { time: 't' }]);
  expect(textOf(checksSection(project))).toContain('Whether rows are alike over time cannot be judged');
});

test('one mistyped time is shown, and is not taken for several series', () => {
  // Rows 7 and 8 share a time, and differ in g as any two neighbours do.
  const lines = WAVE.map((line, t) => (t === 7 ? line.replace(/^7,/, '6,') : line));
  const project = after(projectOf(['t,y,x,g', ...lines].join('\n'), ['y ~ x']), ['setTime', { time: 't' }]);
  expect(timeNotices(project)).toMatchObject([{ code: 'repeated-times', rows: [6, 7], fixes: [] }]);
  expect(fixesOf(checksSection(project)).join()).not.toContain('A series for each');
  expect(fixesOf(checksSection(after(project, ['excludeRows', { rows: [7] }])))).toContain(
    'Use Newey-West errors',
  );
});

test.each(['y ~ lag(x)', 'y ~ diff(x) + lag(g)'])('no stand-in is offered that %s cannot take', (formula) => {
  const project = inWave(formula);
  const notices = modelNotices(project, project.models[0]);
  expect(textOf(notices)).toContain('1 row left out');
  expect(fixesOf(notices)).toEqual([]);
});

test('a lag that uneven times leave almost empty says why', () => {
  // Only 21, 22 and 23 are one step after another time.
  const t = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 21, 22, 23];
  const uneven = projectOf({ t, y: t.map((time) => (time * 7) % 11) }, ['y ~ lag(y)', 'y ~ lag(y, 2)']);
  const project = after(uneven, ['setTime', { time: 't' }]);
  const [sparse, full] = project.models.map((model) => textOf(modelNotices(project, model)));
  expect(sparse).toContain('11 rows left out');
  expect(sparse).toContain('Most rows have no lag(y). It looks back in steps of 1 unit');
  expect(full).not.toContain('Most rows');
});

test('the report and the doubts reach the columns behind a lag, the time and the clusters', () => {
  const lines = WAVE.map((line, t) => `${line},${t === 9 ? '1o' : t % 7},${t % 2}`);
  const { table, notices } = importText(['t,y,x,g,price,spare', ...lines].join('\n'));
  const spec = { formula: 'y ~ diff(price)', standardErrors: { kind: 'cluster', columns: ['g'] } };
  const opened = projectOf({ table }, [spec]);
  const project = after({ ...opened, data: { ...opened.data, notices } }, ['setTime', { time: 't' }]);
  // y, price, t and g.
  expect(textOf(dataBlocks(project))).toContain('The analysis uses 4 of the columns');
  expect(textOf(contextOf(project, project.models[0], { medium: 'window' }).doubts())).toContain('“1o”');
});

test('the time and its groups are named one at a time, and each keeps the other', () => {
  const named = (...steps) =>
    after(
      projectOf(['t,y,x,g', ...WAVE].join('\n')),
      ...steps.map(([role, column]) => ['setTimeRole', { role, column }]),
    ).table.timeline;
  expect(named(['time', 't'], ['group', 'g'], ['time', 'y'])).toMatchObject({ time: 'y', group: 'g' });
  expect(named(['time', 't'], ['group', 'x'], ['time', 'x']).group).toBeUndefined();
  expect(named(['time', 't'], ['group', 'g'], ['group', null]).group).toBeUndefined();
  expect(() => named(['time', 't'], ['time', null], ['group', 'g'])).toThrow('Name the time column');
});
