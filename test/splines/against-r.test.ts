import { expect, test } from 'vitest';
import { equationText } from '../../core/blocks/block';
import { parseExpression } from '../../core/formula/parse';
import { coefficients } from '../../core/infer/estimates';
import { isShownColumn } from '../../core/model/groups';
import { fitOf } from '../../core/project/results';
import { evaluate } from '../../core/table/evaluate';
import reference from '../reference/splines.json';
import { tableRows, textOf } from '../support/blocks';
import { dataOf } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, projectOf, projectWith } from '../support/projects';
import { equationBlocks, meaningsTable, summaryBlocks } from '../support/results';

const data = { ...reference.data, y: reference.data.y.map((value) => value ?? NaN) };
const CURVED = 'y ~ ns(x, 4) + z';
const figures = (project, id, key) => tableRows(project, id).map((row) => row[key]);

test.each(reference.fits)(
  '$formula has R’s coefficients, and its predictions within and beyond the data',
  (want) => {
    const fit = fitOf(...projectWith(data, want.formula));
    const shown = coefficients(fit).filter((_, j) => isShownColumn(fit, fit.encoding.columns[j]));
    const digits = want.formula.includes('(1 |') ? 5 : 8;
    expectDigits(
      shown.map(({ estimate }) => estimate),
      want.coefficients,
      digits,
    );
    expectDigits(fit.predict(dataOf(reference.new), 'plain'), want.predicted, digits);
  },
);

test('the basis is R’s at every df', () => {
  for (const { x, at, columns } of reference.bases)
    columns.forEach((want, k) => {
      const { encoding } = fitOf(...projectWith({ x, y: x.map(Math.sin) }, `y ~ ns(x, ${k + 1})`));
      const { table } = dataOf({ x: at });
      expectDigits(
        encoding.variables[0].values.flatMap((column) => [...evaluate(column, table)]),
        want,
        9,
        1e-10,
      );
    });
});

test.each(reference.bends)('$formula gives the slope of each stretch', (want) => {
  const project = projectOf(data, [want.formula]);
  for (const key of ['estimate', 'lower', 'upper']) expectDigits(figures(project, 'bends', key), want[key]);
});

test('the sentences give the slopes on each side of a knot', () => {
  const { formula, estimate, lower, upper } = reference.bends[0];
  const [project, model] = projectWith(data, formula);
  const short = (value, digits = 3) => String(Number(value.toPrecision(digits))).replace('-', '−');
  const ends = (k) => `${short(lower[k])} to ${short(upper[k])}`;
  expect(textOf(summaryBlocks(project, model))).toContain(
    `The slope of y in x is ${short(estimate[0])} below x = 12 (95% interval ${ends(0)}), ${short(estimate[1])} from 12 to 22 (${ends(1)}) and ${short(estimate[2])} above x = 22 (${ends(2)}).`,
  );
  const meanings = meaningsTable(project, model).rows.map(({ meaning }) => meaning);
  expect(meanings[1]).toBe(`Up to x = 12, the slope of y against x is ${short(estimate[0], 4)}.`);
  expect(meanings[2]).toBe(
    `At x = 12, the slope of y against x falls by ${short(estimate[0] - estimate[1], 4)}.`,
  );
});

test('no slope is claimed for a stretch that curves, or for a column of a spline', () => {
  expect(textOf(summaryBlocks(...projectWith(data, 'y ~ x + I(x^2) + hinge(x, 12)')))).not.toContain('slope');
  for (const formula of ['y ~ ns(x, 1)', 'y ~ ns(x, 3) * g']) {
    const [project, model] = projectWith(data, formula);
    const meanings = meaningsTable(project, model).rows.map(({ meaning }) => meaning);
    expect(textOf(summaryBlocks(project, model)) + meanings.join()).not.toContain('each rise');
  }
});

test('a spline is tested as a whole, has R’s slopes, and learns its knots again without each row', () => {
  const { spline } = reference;
  const project = projectOf(data, [CURVED]);
  const row = tableRows(project, 'anova').find(({ term, type }) => term === 'ns(x, 4)' && type === 2);
  expect(row.df).toBe(4);
  expectDigits(row.f, spline.f);
  expectDigits(figures(projectOf(data, ['y ~ x + z', CURVED]), 'nested', 'f').at(-1), spline.nested_f);
  expectDigits(figures(project, 'jackknife', 'press'), [spline.press]);
  expectDigits(figures(project, 'marginal_effects', 'estimate')[0], spline.average_slope, 6);
  const asked = after(project, ['setSlopeValues', { column: 'x', values: [3, 15, 40] }]);
  expectDigits(figures(asked, 'slopes', 'estimate'), spline.slopes, 6);
});

test('a spline’s printed equation gives R’s fitted values', () => {
  const [project, model] = projectWith(data, CURVED);
  const equations = equationBlocks(project, model).filter(({ type }) => type === 'equation');
  expect(equations.map(({ title }) => title)).toEqual(['Fitted equation']);
  const arithmetic = equationText(equations[0])
    .split('=')[1]
    .replaceAll('−', '-')
    .replaceAll('³', '^3')
    .replace(/(\d) (?=[a-z])/g, '$1 * ')
    .replaceAll('max', 'pmax');
  const { table, rows } = fitOf(project, model);
  expectDigits(evaluate(parseExpression(arithmetic), table, rows), reference.spline.fitted, 4, 1e-4);
});
