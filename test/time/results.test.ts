import { expect, test } from 'vitest';
import { sectionBlocks } from '../../core/report/document';
import { sectionsOf } from '../../core/report/outline';
import reference from '../reference/time.json';
import { rowsOf, tableRows, textOf } from '../support/blocks';
import { summaryBlocks } from '../support/results';
import { typed } from '../support/reloading';
import fc from 'fast-check';
import { tableBlocks } from '../../core/report/tables';
import { verdictBlocks } from '../../core/report/sections/comparison/verdict';
import { forwardFolds } from '../../core/resample/forward-folds';
import { splitOf } from '../../core/resample/folds';
import { allRows } from '../../core/table/rows';
import { numberColumn } from '../../core/table/table';
import { expectDigits } from '../support/digits';
import { after, projectOf } from '../support/projects';

const { series, panel } = reference;
const SEASONAL = 'sales ~ date + month(date) + price';
const inSeries = (...specs) => after(projectOf(series.csv, specs), ['setTime', { time: 'date' }]);
const inPanel = (...specs) =>
  after(projectOf(panel.csv, specs), ['setTime', { time: 'date', group: 'shop' }]);
const column = (project, table, key) => tableRows(project, table).map((row) => row[key]);

test('autocorrelations agree with R’s acf, across gaps and within groups', () => {
  expectDigits(column(inSeries(SEASONAL), 'autocorrelations', 'correlation'), series.acf);
  expectDigits(column(inPanel('sales ~ price'), 'autocorrelations', 'correlation'), panel.acf);
});

test('Durbin-Watson takes the rows in time order', () => {
  const { statistic, p } = tableRows(inSeries('sales ~ price'), 'tests').find(
    (row) => row.test === 'durbin_watson',
  );
  expectDigits(statistic, series.durbin[0]);
  expect(p).toBeCloseTo(series.durbin[1], 7);
});

const withNeweyWest = (formula, lag?, more = {}) => ({
  formula,
  standardErrors: { kind: 'newey-west', lag },
  ...more,
});

test('Newey-West errors agree with sandwich, whatever the order of the rows', () => {
  const errorsOf = (...spec) => column(inSeries(withNeweyWest(...spec)), 'coefficients', 'std_error');
  expectDigits(errorsOf(SEASONAL), series.errors);
  expectDigits(errorsOf(SEASONAL, 12), series.errors_12);
  expectDigits(errorsOf('sales ~ price', 2, { weights: 'w' }), series.weighted);
  expectDigits(errorsOf('poisson(calls ~ price)'), series.poisson, 6);
  expectDigits(column(inSeries(withNeweyWest(SEASONAL)), 'summary', 'f_robust'), [series.joint]);
  const absorbing = after(inSeries(withNeweyWest('sales ~ date + price | Month')), [
    'addTimeColumn',
    { column: 'date', derive: 'month' },
  ]);
  expectDigits(column(absorbing, 'coefficients', 'std_error'), [series.errors[1], series.errors.at(-1)]);
});

test('Newey-West errors and forward folds name a repeated or blank time', () => {
  const said = (project, id) => textOf(tableBlocks(project, [id]));
  const repeated = inPanel(withNeweyWest('sales ~ price'));
  expect(column(repeated, 'coefficients', 'std_error')).toEqual([NaN, NaN]);
  expect(said(repeated, 'coefficients')).toContain('need one row for each time, but date is 2015-01-01');
  const blank = after(inSeries(withNeweyWest('sales ~ price')), typed(2, 1, ''));
  expect(said(blank, 'coefficients')).toContain('date is blank in row 3');
  expect(textOf(verdictBlocks(blank))).toContain('The folds go forwards in date, which is blank in row 3');
});

test('forward folds agree with R, and the verdict rests on them', () => {
  const figures = (project, folds) =>
    tableRows(after(project, ['changeFolds', { folds }]), 'crossvalidation')[0];
  for (const [found, wanted] of [
    [figures(inSeries(SEASONAL), 5), series.forwards],
    [figures(inPanel('sales ~ lag(sales) + price'), 4), panel.forwards],
  ])
    expectDigits([found.mse, found.r2], [wanted.mse, wanted.r2]);
  const verdict = textOf(
    verdictBlocks(after(inSeries(SEASONAL, 'sales ~ price'), ['changeFolds', { folds: 5 }])),
  );
  expect(verdict).toContain(`at later times (k-fold R² ${series.forwards.r2.toFixed(4)})`);
  expect(verdict).toContain('rests on folds that go forwards in date');
});

test('no forward fold is trained on its own time or a later one', () => {
  const times = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 4, maxLength: 60 });
  fc.assert(
    fc.property(times, fc.integer({ min: 2, max: 12 }), (values, k) => {
      const distinct = [...new Set(values)].sort((a, b) => a - b);
      const later = distinct.slice(Math.ceil(distinct.length / 2));
      fc.pre(later.length > 0);
      const folds = forwardFolds(allRows(values.length), numberColumn('t', values), k);
      expect([...folds.assignments[0]]).toEqual(
        values.map((time) => Math.ceil(((later.indexOf(time) + 1) * folds.count) / later.length) - 1),
      );
      const { training, testing } = splitOf(folds, folds.count - 1);
      const first = Math.min(...Array.from(testing, (row) => values[row]));
      expect([...training]).toEqual([...values.keys()].filter((row) => values[row] < first));
    }),
    { seed: 15 },
  );
});

test('a trend reads per year or per month on screen, and per day in a table that is asked for', () => {
  const project = inSeries(SEASONAL);
  const [model] = project.models;
  expectDigits(column(project, 'coefficients', 'estimate'), series.coefficients);
  const perYear = 365.25 * series.coefficients[1];
  const shown = rowsOf(summaryBlocks(project, model), 'coefficients')[1];
  expect(shown).toMatchObject({ label: 'date (per year)', estimate: expect.closeTo(perYear, 8) });
  const meanings = column(project, 'meanings', 'meaning');
  expect(meanings[1]).toBe(
    `On average, sales is ${perYear.toFixed(3)} higher with each year that passes in date.`,
  );
  expect(meanings[2]).toContain('for month(date) Feb than for Jan');
  const shownSections = sectionsOf(project).flatMap((section) => sectionBlocks(project, section));
  expect(rowsOf(shownSections, 'marginal_effects')[0]).toMatchObject({
    change: 'per year',
    estimate: expect.closeTo(perYear, 5),
  });
  expect(rowsOf(shownSections, 'side_by_side')[1].estimate_1).toBeCloseTo(perYear, 8);
  expect(tableRows(project, 'side_by_side')[1].estimate_1).toBeCloseTo(series.coefficients[1], 10);
  const short = projectOf('d,y\n2024-01-01,1\n2024-03-01,4\n2024-05-01,5\n2024-07-01,9', ['y ~ d']);
  expect(column(short, 'meanings', 'meaning')[1]).toContain('each month that passes');
});

test.each([
  'diff(log(sales)) ~ log(lag(price)) * weekday(date) + year(date)',
  'log(sales) ~ lag(log(sales)) + lag(shop == "west")',
  'sales ~ lag(price) + date | shop',
  'sales ~ diff(price) + (1 | shop)',
  'poisson(calls ~ lag(calls) + quarter(date) + offset(log(lag(w))))',
])('every section of the report can be made for %s', (formula) => {
  const project = after(inPanel(formula), ['tryOtherForms', { id: 1 }]);
  const failures = sectionsOf(project)
    .flatMap((section) => sectionBlocks(project, section))
    .filter(({ message }) => /no column named|cannot be used here/.test(message ?? ''));
  expect(failures).toEqual([]);
});
