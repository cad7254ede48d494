import { expect, test } from 'vitest';
import { coefficientWords } from '../../core/infer/questions/line-text';
import { fitOf } from '../../core/project/results';
import { resultsFor } from '../../core/report/results';
import reference from '../reference/time.json';
import { textOf } from '../support/blocks';
import { after, projectOf } from '../support/projects';
import { checksSection } from '../support/results';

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
