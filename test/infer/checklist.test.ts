import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diagnosticsOf } from '../../core/estimators/least-squares/checks/influence';
import { findings } from '../../core/estimators/least-squares/results/checks/checks';
import { importText } from '../../core/import/import';
import { furthest } from '../../core/infer/checks/diagnostics';
import { seededRandom } from '../../core/numeric/random';
import { applyCommand } from '../../core/project/commands';
import { fitOf } from '../../core/project/results';
import { reportOf } from '../../core/report/document';
import { blocksToText } from '../../core/report/writers/text';
import { normalQuantileChart } from '../../core/results/checks/charts';
import { columnNamed } from '../../core/table/table';
import { dataOf, SMALL } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectOf, smallProject } from '../support/projects';
import { checksSection, furtherChecksSection, inflationTable, ofModel, testsTable } from '../support/results';

/** x and z are uniform from 1 to 10, and e is standard normal. */
function simulated(count, response, formula = 'y ~ x + z') {
  const random = seededRandom(4);
  const [x, z] = [0, 1].map(() => Array.from({ length: count }, () => 1 + 9 * random.uniform()));
  const y = x.map((_, i) => response({ x: x[i], z: z[i], e: random.normal(), i }));
  return projectOf({ x, z, y }, [formula]);
}

const checked = (project) => ofModel(findings)(project, project.models[0]);
const about = (project, topic) => checked(project).find((finding) => finding.topic === topic);
const faults = (project) =>
  checked(project).flatMap(({ tone, topic }) => (tone === 'warning' ? [topic] : []));

function afterFix(project, topic, label) {
  const fix = about(project, topic).fixes.find((other) => other.label === label);
  return applyCommand(project, fix.command, fix.args);
}

describe('the checklist', () => {
  test('passes a sound model', () => {
    expect(faults(simulated(150, ({ x, z, e }) => x + z + e))).toEqual([]);
  });

  test('names the predictor that needs a square, and the fix cures it', () => {
    const project = simulated(150, ({ x, z, e }) => 5 * x + 0.2 * (z - 5) ** 2 + e);
    expect(faults(project)).toContain('curvature');
    const fixed = afterFix(project, 'curvature', 'Add the square of z');
    expect(fixed.models[0].spec.formula).toBe('y ~ x + z + I(z^2)');
    expect(faults(fixed)).toEqual([]);
  });

  describe('with rows in the order of a repeated dose', () => {
    const independence = (response) => {
      const random = seededRandom(4);
      const dose = Array.from({ length: 240 }, (_, i) => Math.floor(i / 8));
      const shocks = dose.map(() => random.normal());
      const y = dose.map((x) => response(x, shocks[x]) + 0.5 * random.normal());
      const project = projectOf({ dose, y }, ['y ~ dose']);
      return { project, labels: about(project, 'independence').fixes.map(({ label }) => label) };
    };

    test('blames like neighbours on a missing curve, and the fix cures both', () => {
      const { project, labels } = independence((x) => 0.02 * x * x);
      expect(labels).toEqual(['Fit a curve in dose', 'Bend the line in dose']);
      expect(faults(afterFix(project, 'independence', labels[0]))).toEqual([]);
    });

    test.each([0, 0.02])(
      'offers clusters where each dose has its own shock, and a square of %d',
      (square) => {
        const { labels } = independence((x, shock) => square * x * x + shock);
        expect(labels).toContain('Cluster errors by dose');
      },
    );
  });

  test('offers robust errors and the log for a spread that grows', () => {
    const project = simulated(300, ({ x, e }) => Math.exp(0.3 * x + 0.3 * e));
    expect(about(project, 'spread').tone).toBe('warning');
    expect(about(afterFix(project, 'spread', 'Use robust errors'), 'spread').tone).toBe('info');
    expect(faults(afterFix(project, 'spread', 'Use log(y)'))).toEqual([]);
  });

  test('offers no log of a response that is not positive', () => {
    const project = simulated(300, ({ x, e }) => x * e + x);
    expect(about(project, 'spread').fixes.map(({ label }) => label)).toEqual(['Use robust errors']);
  });

  test('offers no log where it would fit worse', () => {
    const project = simulated(150, ({ x, e }) => 200 - (x - 10) ** 2 + e);
    expect(about(project, 'curvature').fixes.map(({ label }) => label)).toEqual([
      'Add the square of x',
      'Fit a curve in x',
      'Bend the line in x',
    ]);
  });

  test('finds an outlier, and the report states its exclusion', () => {
    const project = simulated(60, ({ x, e, i }) => x + e + (i === 16 ? 12 : 0));
    expect(about(project, 'outliers').rows).toEqual([16]);
    expect(about(project, 'normality').message).toMatch(/^Apart from row 17/);
    const fixed = afterFix(project, 'outliers', 'Exclude row 17');
    expect(about(fixed, 'outliers').tone).toBe('good');
    expect(blocksToText(reportOf(fixed).blocks)).toMatch(/Excluded.*row 17/);
  });

  test('finds related neighbours', () => {
    expect(faults(simulated(150, ({ x, e, i }) => x + e + 2 * Math.sin(i / 8)))).toEqual(['independence']);
  });

  test('centres a power without changing the fit, but warns of true overlap', () => {
    const project = simulated(80, ({ x, e }) => x * x + e, 'y ~ x + I(x^2)');
    expect(about(project, 'collinearity').tone).toBe('info');
    const fixed = afterFix(project, 'collinearity', 'Centre x');
    expect(about(fixed, 'collinearity').tone).toBe('good');
    expectDigits(...[fixed, project].map((each) => fitOf(each, each.models[0]).solution.sse));
    const twins = dataOf({ a: [1, 2, 3, 4, 5, 6], b: [1.1, 2, 2.9, 4.1, 5, 5.9], y: [2, 1, 5, 3, 6, 4] });
    expect(about(projectOf(twins, ['y ~ a + b']), 'collinearity').tone).toBe('warning');
  });

  test('does not cry wolf when many rows make slight faults significant', () => {
    const project = simulated(
      200_000,
      ({ x, z, e }) => x + 0.005 * x * x + z + (1 + 0.01 * z) * (e + 0.01 * e * e),
    );
    const { rows, note } = testsTable(project, project.models[0]);
    for (const id of ['reset', 'breusch_pagan', 'jarque_bera'])
      expect(rows.find((row) => row.test === id).p).toBeLessThan(1e-6);
    expect(note).toContain('Jarque-Bera, on every row, takes its place');
    expect(faults(project)).toEqual([]);
    expect(about(project, 'curvature').message).toContain('but slight');
  });
});

test('a Q-Q plot of many rows keeps the extremes, at their own ranks', () => {
  const project = simulated(20_000, ({ e, i }) => (i === 776 ? 9 : e));
  const points = normalQuantileChart(diagnosticsOf(fitOf(project, project.models[0]))).marks.find(
    ({ type }) => type === 'points',
  );
  expect(points.rows.length).toBeLessThanOrEqual(3000);
  expect(points.rows.at(-1)).toBe(776);
  // qnorm(0.5 / 20000)
  expectDigits([points.x[0], points.x.at(-1)], [-4.055627, 4.055627], 6);
});

test('RESET has nothing to test in a model of group means', () => {
  const project = smallProject('y ~ g');
  expect(testsTable(project, project.models[0]).note).toContain('nothing to test');
  expect(about(project, 'curvature')).toBeUndefined();
  const { rows } = furtherChecksSection(project).find(({ id }) => id === 'tests');
  expect(rows[0]).toMatchObject({ test: 'reset', statistic: NaN, p: NaN });
});

test('residuals that leverage 1 forces to 0 are not taken for heavy tails', () => {
  expect(faults(smallProject('y ~ x * z * g'))).toEqual(['influence']);
});

test('a term that is not estimable has no VIF, and spoils no other', () => {
  const project = smallProject('y ~ x + z + I(x + z)');
  const { rows } = inflationTable(project, project.models[0]);
  const plain = inflationTable(project, { id: 2, spec: { formula: 'y ~ x + z' } }).rows;
  expectDigits(
    rows.map(({ gvif }) => gvif),
    [plain[0].gvif, plain[1].gvif, NaN],
  );
});

test('saved residuals stay on their rows, whatever is missing, sorted or filtered', () => {
  const { table } = importText(SMALL.replace('a,v,6', 'a,v,').replace('b,u,12', 'b,u,'));
  const sorted = applyCommand(projectOf({ table }, ['y ~ x']), 'sortRows', {
    sort: { column: 'z', descending: true },
  });
  const saved = applyCommand(sorted, 'saveFitColumns', { id: 1, values: ['fitted', 'residual'] });
  const filtered = applyCommand(saved, 'setFilter', { column: 'h', levels: ['u'] });
  expectDigits(columnNamed(filtered.table, 'Residual y').values.slice(1, 4), [NaN, NaN, -1.0259], 4);
  expectDigits(columnNamed(filtered.table, 'Fitted y').values.slice(1, 4), [NaN, NaN, 12.0259], 5);
});

test('any small model gives checks with no fault and no NaN in their words', () => {
  const formulas = [
    'y ~ 1',
    'y ~ x',
    'y ~ 0 + x',
    'y ~ x + I(2 * x)',
    'y ~ x * z',
    'log(y) ~ x + I(x^2)',
    'y ~ 0 + I(0 * x)',
  ];
  const rows = fc.array(fc.tuple(...[0, 0, 1].map((min) => fc.integer({ min, max: 3 }))), {
    minLength: 1,
    maxLength: 12,
  });
  fc.assert(
    fc.property(rows, fc.constantFrom(...formulas), (cells, formula) => {
      const [x, z, y] = [0, 1, 2].map((k) => cells.map((row) => row[k]));
      fc.pre(new Set(y).size > 1);
      const project = projectOf({ x, z, y }, [formula]);
      const blocks = [...checksSection(project), ...furtherChecksSection(project)];
      expect(blocksToText(blocks)).not.toMatch(/NaN|undefined/);
      expect(
        blocksToText(blocks.filter(({ type, id }) => type !== 'table' || id === 'checks_passed')),
      ).not.toContain('n/a');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the furthest values are found in order, passing over NaN', () => {
  expect(furthest(Float64Array.of(1, NaN, -5, 3, 0, 4), 3)).toEqual([2, 5, 3]);
});
