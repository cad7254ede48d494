import { describe, expect, test } from 'vitest';
import { smootherMarks } from '../../core/blocks/marks/smoother';
import { addedVariables } from '../../core/estimators/least-squares/checks/influence';
import { residualTests } from '../../core/estimators/least-squares/checks/residual-tests';
import { importText } from '../../core/import/import';
import { conditionIndices } from '../../core/infer/checks/collinearity';
import { shapiroWilk } from '../../core/infer/checks/normality';
import { normalQuantile } from '../../core/numeric/distributions';
import { createProject } from '../../core/project/project';
import { fitOf } from '../../core/project/results';
import { columnNamed } from '../../core/table/table';
import { expectDigits } from '../support/digits';
import { inflationTable, observationsTable, testsTable } from '../support/results';
import reference from '../reference/checks.json';

const { table } = importText(reference.csv);
const project = createProject('Checks', table);

const expectTest = (got, want) => expectDigits([got.statistic, got.p], [want.statistic, want.p], 7, 1e-10);

describe.each(reference.models)('$spec.formula, weights $spec.weights', (want) => {
  const model = { id: 1, spec: want.spec };
  const fit = fitOf(project, model);

  test('rows have R’s residuals, leverages and influence', () => {
    const rows = observationsTable(project, model).rows.slice(0, 8);
    for (const [key, values] of Object.entries(want.observations))
      expectDigits(
        rows.map((row) => row[key]),
        values,
        9,
        1e-11,
      );
  });

  test('the plain tests are lmtest’s', () => {
    const { rows } = testsTable(project, model);
    for (const [id, figures] of Object.entries(want.inR))
      expectTest(
        rows.find((row) => row.test === id),
        figures,
      );
  });

  test('the checklist’s tests are those of the weighted, estimable model', () => {
    for (const [id, figures] of Object.entries(want.sound)) expectTest(residualTests(fit)[id], figures);
  });

  test('collinearity agrees with car and with a singular value decomposition', () => {
    if (want.gvif)
      expectDigits(
        inflationTable(project, model).rows.map(({ gvif }) => gvif),
        want.gvif,
      );
    const dimensions = conditionIndices(fit);
    expectDigits(
      dimensions.map(({ index }) => index),
      want.indices,
    );
    expectDigits(
      dimensions[0].shares.map(({ share }) => share),
      want.shares,
      8,
      1e-10,
    );
  });

  test('an added-variable plot holds the residuals of two regressions', () => {
    const [{ x, y }] = addedVariables(fit, fit.coefficients.kept.slice(-1));
    expectDigits(x.slice(0, 8), want.added.x, 9, 1e-10);
    expectDigits(y.slice(0, 8), want.added.y, 9, 1e-10);
  });
});

test.each(reference.shapiro)('Shapiro-Wilk agrees with R on sample %#', (want) => {
  expectTest(shapiroWilk(Float64Array.from(want.values)), want);
});

test('Shapiro-Wilk agrees with R at 5,000 values, and stops there', () => {
  const waves = (n) =>
    Float64Array.from({ length: n }, (_, i) => normalQuantile((i + 0.5) / n) + 0.6 * Math.sin(i + 1) ** 3);
  expectTest(shapiroWilk(waves(5000)), reference.waves);
  expect(shapiroWilk(waves(5001)).p).toBeNaN();
});

test('the smoother is R’s lowess', () => {
  const [line] = smootherMarks(columnNamed(table, 'x').values, columnNamed(table, 'y').values);
  expectDigits(line.y, reference.smooth);
});

test('the scale of the weights changes no corrected test', () => {
  const w = columnNamed(table, 'w');
  const scaled = {
    ...table,
    columns: [...table.columns, { ...w, name: 'v', values: w.values.map((value) => 1000 * value) }],
  };
  const [first, second] = ['w', 'v'].map((weights) =>
    residualTests(fitOf(createProject('', scaled), { id: 1, spec: { formula: 'y ~ x + g', weights } })),
  );
  for (const id of Object.keys(first)) expectTest(second[id], first[id]);
});
