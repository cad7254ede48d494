import { describe, expect, test } from 'vitest';
import { judgeCurvature, judgeSpread } from '../../core/estimators/robust/judgements';
import { leverages } from '../../core/estimators/robust/per-row';
import { seededRandom } from '../../core/numeric/random';
import { fitOf } from '../../core/project/results';
import { shownBlocks } from '../../core/report/shown';
import { tableBlocks } from '../../core/report/tables';
import reference from '../reference/robust.json';
import { rowsOf, tableRows, textOf } from '../support/blocks';
import { expectDigits } from '../support/digits';
import { after, projectOf } from '../support/projects';

const column = (project, id, key) => tableRows(project, id).map((row) => row[key]);
const fitIn = (project) => fitOf(project, project.models[0]);
const count = (n) => Array.from({ length: n }, (_, i) => i + 1);

function expectFigures(project, { estimate, std_error, sigma }) {
  expectDigits(column(project, 'coefficients', 'estimate'), estimate, 8);
  expectDigits(column(project, 'coefficients', 'std_error'), std_error, 8);
  expectDigits(column(project, 'summary', 'sigma'), [sigma], 8);
}

describe.each(reference.cases)('$spec.formula', (want) => {
  const project = projectOf(reference.csv, [want.spec]);

  test('has the estimates, weights and predictions of rlm', () => {
    expectFigures(project, want);
    expectDigits(column(project, 'weights', 'weight'), want.weights, 8);
    expectDigits(column(project, 'weights', 'scaled'), want.scaled, 8, 1e-9);
    expect(column(project, 'summary', 'weighed_down')).toEqual([want.weights.filter((w) => w < 1).length]);
    expectDigits(fitIn(project).predict(fitIn(project), 'forecast'), want.predicted, 8);
    expect(fitIn(project).likelihood).toBeUndefined();
  });

  test('has the tests of car and the means of emmeans', () => {
    expectDigits(column(project, 'anova', 'f'), want.f, 7);
    expectDigits(column(project, 'anova', 'p'), want.p, 6);
    expectDigits(column(project, 'summary', 'f'), [want.overall], 7);
    const means = rowsOf(tableBlocks(project, ['means'], { means: 'g' }), 'means');
    expectDigits(
      means.map(({ estimate }) => estimate),
      want.means,
      8,
    );
    expectDigits(
      means.map(({ std_error }) => std_error),
      want.mean_errors,
      8,
    );
  });
});

test('takes an offset and no intercept', () => {
  expectFigures(projectOf(reference.csv, ['robust(y ~ 0 + x + offset(t))']), reference.offset);
});

test('a long table reaches the same fit by Newton’s steps', () => {
  const i = count(12_000);
  const x = i.map((k) => (k * 37) % 101);
  const g = i.map((k) => 'abc'[k > 7 ? k % 3 : 0]);
  const y = i.map((k) => 5 + 0.3 * x[k - 1] + ((k * 7919) % 1009) / 100 + (k % 11 ? 0 : 500));
  expectFigures(projectOf({ x, g, y }, ['robust(y ~ x + g)']), reference.long);
});

test('its checks are of the clipped residuals', () => {
  const fit = fitIn(projectOf(reference.csv, ['robust(y ~ x + g)']));
  expectDigits(judgeCurvature(fit).p, reference.checks.curvature, 6);
  expectDigits(judgeSpread(fit).p, reference.checks.spread, 6);
  expectDigits(leverages(fit), reference.checks.leverages);
});

test.each([1, 2, 3, 4])(
  'how far an outlier lies makes no difference, and units only rescale (seed %i)',
  (seed) => {
    const random = seededRandom(seed);
    const x = count(30).map(() => random.uniform());
    const y = x.map((value) => 2 * value + random.uniform());
    const slope = (values) =>
      column(projectOf({ x, y: values }, ['robust(y ~ x)']), 'coefficients', 'estimate')[1];
    const near = y.with(seed, 100);
    expectDigits(slope(y.with(seed, 1e15)), slope(near), 8);
    expectDigits(slope(near.map((value) => 1e-9 * value + 1e-6)), 1e-9 * slope(near), 7, 0);
  },
);

test.each([
  [count(12).map((x) => 3 + 2 * x), [3, 2]],
  [count(12).map(() => 0), [0, 0]],
])('names a scale of 0, and keeps the line that most rows lie on', (line, estimates) => {
  const project = projectOf({ x: count(12), y: line.with(5, 90) }, ['robust(y ~ x)']);
  expectDigits(column(project, 'coefficients', 'estimate'), estimates, 12, 0);
  expect(column(project, 'coefficients', 'std_error')).toEqual([NaN, NaN]);
  expect(column(project, 'weights', 'weight')).toEqual(count(12).map((row) => Number(row !== 6)));
  expect(textOf(shownBlocks(project, 'model'))).toContain(
    'The robust scale is 0, because 11 of the 12 rows lie',
  );
});

test('refuses a yes or no', () => {
  const project = projectOf({ x: count(6), y: [0, 1, 0, 0, 1, 0] }, ['robust(y ~ x)']);
  expect(() => fitIn(project)).toThrow('y is only ever 0 or 1');
});

test('the outlier check offers it before exclusion, and it says what it aims at', () => {
  const plain = projectOf(reference.csv, ['y ~ x + g']);
  const { fixes } = shownBlocks(plain, 'checks').find(({ code }) => code === 'check-outliers');
  expect(fixes.map(({ command }) => command)).toEqual(['setKind', 'excludeRecords']);
  const robust = after(plain, [fixes[0].command, fixes[0].args]);
  expect(robust.models[0].spec.formula).toBe('robust(y ~ x + g)');
  expect(textOf(shownBlocks(robust, 'model'))).toMatch(
    /aims at the typical y, not its mean.* row 7 the most/,
  );
});

test.each(['x + z', '0 + x + z', 'x + g'])(
  'a refit of %s owes nothing to the fit that it starts from',
  (terms) => {
    const random = seededRandom(3);
    // Level r has two rows far apart, so any value between them fits as well as another.
    const lines = count(150).map((k) => {
      const [x, z] = [1000 + random.normal(), random.normal()];
      return [x, z, k < 3 ? 'r' : 'ab'[k % 2], x + z + random.normal() + (k % 9 === 1 ? 30 : 0)].join();
    });
    const fitTo = (some) => fitIn(projectOf(['x,z,g,y', ...some].join('\n'), [`robust(y ~ ${terms})`]));
    const [whole, fresh] = [fitTo(lines), fitTo(lines.slice(0, 120))];
    const refitted = whole.refit(whole.rows.slice(0, 120));
    expectDigits(refitted.predict(refitted, 'naive'), Array.from(fresh.predict(fresh, 'naive')), 11);
    expectDigits([refitted.scale], [fresh.scale], 8);
  },
);
