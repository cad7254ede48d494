import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cooksDistances } from '../../core/estimators/least-squares/checks/influence';
import { leverages } from '../../core/estimators/least-squares/per-row';
import { coefficients } from '../../core/infer/estimates';
import { intervalsFor } from '../../core/infer/intervals';
import { errorsOfModel } from '../../core/project/errors';
import { fitOf } from '../../core/project/results';
import { exportReport } from '../../electron/export/export-report';
import reference from '../reference/grouped.json';
import { tableRows } from '../support/blocks';
import { expectDigits } from '../support/digits';
import { projectOf, projectWith } from '../support/projects';

const named = (cases) => cases.map((each) => [each.spec.formula, each]);
const figures = (spec, key, table = 'coefficients') =>
  tableRows(projectOf(reference.csv, [spec]), table).map((row) => row[key]);
const clusteredBy = (spec, ...columns) => ({ ...spec, standardErrors: { kind: 'cluster', columns } });
const expectFirst = (got, want) => expectDigits(got.subarray(0, want.length), want, 8);

describe.each(named(reference.panels))('%s', (_, want) => {
  const fit = fitOf(...projectWith(reference.csv, want.spec));

  test('has the figures of lm with factors', () => {
    expectDigits(figures(want.spec, 'estimate'), want.estimates, 8);
    expectDigits(figures(want.spec, 'std_error'), want.errors, 8);
    for (const [key, value] of Object.entries(want.summary))
      expectDigits(figures(want.spec, key, 'summary'), [value]);
    if (fit.plan.formula.grouping) expectDigits(figures(want.spec, 'r2_within', 'summary'), [want.within]);
  });

  test('has its leverages, predictions and intervals', () => {
    expectDigits(leverages(fit), want.leverages, 8);
    expectFirst(cooksDistances(fit), want.cooks);
    expectFirst(fit.predict(fit, 'normal'), want.predicted);
    expectFirst(intervalsFor(fit, fit, 0.95).observation().upper, want.upper);
  });

  test('has the errors of sandwich', () => {
    expectDigits(figures({ ...want.spec, standardErrors: 'hc1' }, 'std_error'), want.hc1, 8);
    for (const { columns, errors } of want.clustered)
      expectDigits(figures(clusteredBy(want.spec, ...columns), 'std_error'), errors, 7, 1e-9);
  });
});

test.each(named(reference.generalized))('%s has the clustered errors of sandwich', (_, want) => {
  for (const { columns, errors } of want.clustered) {
    const [project, model] = projectWith(reference.csv, clusteredBy(want.spec, ...columns));
    const fit = fitOf(project, model);
    const estimates = coefficients(fit, 0.95, fit.covariance(errorsOfModel(project, model)));
    expectDigits(
      estimates.map(({ standardError }) => standardError),
      errors,
      7,
    );
  }
});

test('clustered errors and their p-values are those of fixest', () => {
  const spec = clusteredBy({ formula: 'y ~ x + g | worker + year', weights: 'w' }, 'worker');
  expectDigits(figures(spec, 'std_error'), reference.fixest.errors, 7);
  expectDigits(figures(spec, 'p'), reference.fixest.p, 6, 0);
});

test('the analysis of variance puts absorbed factors first, and tests on G − 1', () => {
  const project = projectOf(reference.csv, [clusteredBy({ formula: 'y ~ x * g | worker' }, 'worker')]);
  const rows = tableRows(project, 'anova');
  const sequential = rows.filter(({ type }) => type === 1);
  const { squares, f, robust, p } = reference.anova;
  expectDigits(
    sequential.map((row) => row.sum_sq),
    [...squares, squares.reduce((a, b) => a + b)],
  );
  expectDigits(
    sequential.slice(1, 4).map((row) => row.f),
    f,
  );
  const interactions = rows.filter(({ type, term }) => type > 1 && term === 'x:g');
  expect(interactions).toHaveLength(2);
  for (const row of interactions) expectDigits([row.f_robust, row.p_robust], [robust, p], 8);
});

test('the R script gives the clustered errors of sandwich', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fitbench-grouped-'));
  const path = join(folder, 'script.R');
  const want = reference.panels[3];
  const { columns, errors } = want.clustered[2];
  await exportReport(projectOf(reference.csv, [clusteredBy(want.spec, ...columns)]), path);
  appendFileSync(path, '\ncat("\\n@", sprintf("%.17g", coefficient_table(fit_1)$std_error))\n');
  const output = execFileSync('Rscript', [path], { encoding: 'utf8', stdio: 'pipe' });
  rmSync(folder, { recursive: true });
  expectDigits(output.split('\n@ ').at(-1).split(' ').map(Number), errors, 8);
});
