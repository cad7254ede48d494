import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { rowsToPredict } from '../../core/project/prediction/rows';
import { fitOf } from '../../core/project/results';
import { searchFrom, stagesOf, withheldColumns } from '../../core/project/search/searches';
import { newData, withNewData } from '../../core/project/validation/new-data';
import { stepsText } from '../../core/results/time';
import { CALENDAR } from '../../core/table/calendar';
import { cellText } from '../../core/table/cell-text';
import { columnNamed, storedValues } from '../../core/table/table';
import { timeStepOf } from '../../core/table/time-step';
import { sheetOutline } from '../../core/views/data/outline';
import reference from '../reference/time.json';
import { tableRows } from '../support/blocks';
import { series } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, NOON, projectOf, reopened } from '../support/projects';
import { opened, reloadOf, typed } from '../support/reloading';

const timed = (data, time = 't', group?) => after(projectOf(data), ['setTime', { time, group }]);
const computed = (formula, name = 'made') => ['defineColumn', { name, formula }];
const modelled = (formula) => ['setFormula', { id: null, formula }];
const valuesOf = ({ table }, name = 'made') => [...storedValues(columnNamed(table, name))];
const textsOf = ({ table }, name) => series(table.rowCount, (row) => cellText(columnNamed(table, name), row));
const day = (year, month, date) => new Date(Date.UTC(year, month, date)).toISOString().slice(0, 10);
const panel = () => timed(reference.panel.csv, 'date', 'shop');
const SHORT = 't,y\n3,30\n1,10\n2,25\n5,40\n6,70\n4,45\n7,65\n8,90';

const CALENDARS = {
  '1 day': (k) => day(2019, 11, 20 + k),
  '1 week': (k) => day(2019, 11, 2 + 7 * k),
  '1 month': (k) => day(2019, 11 + k, 0),
  '1 quarter': (k) => day(1968, 3 * k, 1),
  '1 year': (k) => day(1960 + k, 6, 15),
  '1 hour': (k) => new Date(Date.UTC(2020, 1, 28, 20 + k)).toISOString(),
  '5 units': (k) => 1950 + 5 * k,
  '0.25 units': (k) => 1990 + k / 4,
};

test('a lag is the value so many steps earlier in the same group, in any order, calendar and selection', () => {
  const cells = fc.shuffledSubarray(
    series(42, (i) => ({ group: 'abc'[i % 3], k: Math.floor(i / 3) })),
    { minLength: 10 },
  );
  fc.assert(
    fc.property(
      cells,
      fc.constantFrom(...Object.keys(CALENDARS)),
      fc.integer({ min: 1, max: 4 }),
      (rows, step, order) => {
        fc.pre(rows.some(({ k }) => rows.some((other) => other.k === k + 1)));
        const value = ({ group, k }) => k * k + group.charCodeAt(0);
        const text = ['t,g,y', ...rows.map((row) => [CALENDARS[step](row.k), row.group, value(row)])].join(
          '\n',
        );
        const project = after(
          timed(text, 't', 'g'),
          ['excludeRows', { rows: [0, 3] }],
          ['setFilter', { column: 'g', levels: ['a'] }],
          computed(`lag(y, ${order})`),
          computed(`diff(y, ${order})`, 'change'),
        );
        const earlier = rows.map(({ group, k }) =>
          rows.find((other) => other.group === group && other.k === k - order),
        );
        expect(sheetOutline(project).timeline.lags[0].text).toBe(step);
        expect(valuesOf(project)).toEqual(earlier.map((row) => (row ? value(row) : NaN)));
        expect(valuesOf(project, 'change')).toEqual(
          earlier.map((row, i) => (row ? value(rows[i]) - value(row) : NaN)),
        );
      },
    ),
    { seed: 15, numRuns: 150 },
  );
});

test('working days, four-week periods and rounded twelfths have steps of their own', () => {
  const stepOf = (kind, values) => timeStepOf({ kind, values: Float64Array.from(values) });
  const working = stepOf(
    'date',
    series(30, (i) => 4 + i).filter((days) => (days - 4) % 7 < 5),
  );
  expect([stepsText(working), working.tickOf(11) - working.tickOf(8)]).toEqual(['1 working day', 1]);
  expect(
    stepsText(
      stepOf(
        'date',
        series(8, (i) => 25 + 28 * i),
      ),
    ),
  ).toBe('4 weeks');
  const twelfths = series(200, (i) => Number((1969 + i / 12).toFixed(3)));
  expect(twelfths.map(stepOf('numeric', twelfths).tickOf)).toEqual(series(200, (i) => i));
});

test('a model with a lag, a difference and months agrees with R’s merge', () => {
  const project = after(panel(), modelled('sales ~ lag(sales) + diff(price, 2) + month(date)'));
  const rows = tableRows(reopened(project), 'coefficients');
  expect(rows.slice(1, 5).map(({ term }) => term)).toEqual([
    'lag(sales)',
    'diff(price, 2)',
    'month(date)Feb',
    'month(date)Mar',
  ]);
  expectDigits(
    rows.map(({ estimate }) => estimate),
    reference.panel.coefficients,
  );
  expect(fitOf(project, project.models[0]).rows.length).toBe(reference.panel.n);
});

test('computed lags follow edits to the time, renames, deletions and a reload', () => {
  const project = after(opened(SHORT), ['setTime', { time: 't' }], computed('lag(y)'));
  expect(valuesOf(project)).toEqual([25, NaN, 10, 45, 40, 30, 70, 65]);
  expect(valuesOf(after(project, ['renameColumn', { column: 't', to: 'when' }], typed(0, 0, '9')))).toEqual([
    90,
    NaN,
    10,
    45,
    40,
    NaN,
    70,
    65,
  ]);
  expect(valuesOf(after(project, ['deleteRows', { rows: [1] }]))).toEqual([25, NaN, 45, 40, 30, 70, 65]);
  const repeated = after(project, typed(1, 0, '2'));
  expect(valuesOf(repeated)[0]).toBeNaN();
  expect(sheetOutline(repeated).notices.at(-1).message).toContain('t is 2 in rows 2 and 3');
  expect(valuesOf(reloadOf(project, `${SHORT}\n9,99`).result).at(-1)).toBe(90);
  const timeless = after(project, ['deleteColumns', { columns: ['t'] }]);
  expect([valuesOf(timeless), timeless.table.timeline]).toEqual([valuesOf(project), undefined]);
});

test('no time column, repeated times and a blank time are each named', () => {
  expect(() => after(projectOf(SHORT), modelled('y ~ lag(y)'))).toThrow('lag() needs to know the time');
  expect(() => after(timed(SHORT), modelled('y ~ lag(y, -1)'))).toThrow('whole number of steps');
  const ungrouped = timed(reference.panel.csv, 'date');
  expect(() => after(ungrouped, modelled('sales ~ lag(sales)'))).toThrow('one row for each time');
  const [fix] = sheetOutline(ungrouped).notices[0].fixes;
  expect(after(ungrouped, [fix.command, fix.args]).table.timeline.group).toBe('shop');
  expect(sheetOutline(timed(`${SHORT}\n,5`)).notices[0].message).toContain('t is blank in row 9');
});

test('nothing is carried out of a held-out row, even once it is opened', () => {
  const rule = { method: 'column', column: 't', levels: ['4', '5'] };
  const start = after(timed(SHORT), computed('lag(y)'), modelled('y ~ lag(y)'));
  const sealed = after(start, ['sealHoldOut', { rule, responses: ['y'], at: NOON }]);
  const open = after(reopened(sealed), ['openHoldOut', { at: NOON }]);
  for (const project of [sealed, open]) {
    expect(valuesOf(project)[4]).toBeNaN();
    expect([...fitOf(project, project.models[0]).rows]).toEqual([0, 2, 6, 7]);
  }
  expect(tableRows(open, 'holdout')[0].m).toBe(2);
  const entry = ['enterPredictionCells', { columns: ['t'], text: '6', isTyped: true }];
  const lagFor = (project) =>
    valuesOf(
      { table: rowsToPredict(after(project, entry), fitOf(project, project.models[0]).plan) },
      'lag(y)',
    );
  expect([lagFor(sealed), lagFor(open)]).toEqual([[NaN], [40]]);
  expect(valuesOf(after(sealed, ['removeHoldOut']))[4]).toBe(40);
});

test('the last rows of a hold-out are the latest', () => {
  const seal = ['sealHoldOut', { rule: { method: 'last', share: 0.5 }, responses: ['y'], at: NOON }];
  expect([...after(timed(SHORT), seal).validation.holdOut.ids]).toEqual([3, 4, 6, 7]);
});

test('new rows look back at the data and at each other, and a typed lag stands', () => {
  const project = after(timed(SHORT), modelled('y ~ lag(y)'));
  const later = newData(withNewData(project, 'later', importText('t,y\n10,120\n9,100\n12,130')));
  expect(valuesOf(later, 'lag(y)')).toEqual([100, 90, NaN]);
  const entered = after(
    project,
    ['enterPredictionCells', { columns: ['t'], text: '9\n9', isTyped: false }],
    ['enterPredictionCells', { row: 1, columns: ['lag(y)'], text: '50', isTyped: true }],
  );
  const [intercept, slope] = tableRows(project, 'coefficients').map(({ estimate }) => estimate);
  expectDigits(
    tableRows(entered, 'predictions').map(({ prediction }) => prediction),
    [90, 50].map((y) => intercept + slope * y),
  );
});

test('a search may use a lag of the response, but not its difference', () => {
  const project = after(
    panel(),
    computed('lag(sales)', 'before'),
    computed('diff(sales)', 'change'),
    modelled('sales ~ lag(price)'),
    ['changeSearch', { scope: 'columns' }],
  );
  const [model] = project.models;
  expect(withheldColumns(project, model)).toEqual(['sales', 'change']);
  const outcomes = searchFrom(project, model, stagesOf(project, ['stepwise', 'forms']));
  expect(outcomes[0].fit.plan.predictors).toContain('before');
  expect(outcomes[0].fit.plan.predictors).not.toContain('change');
});

test('the builder keeps a lag apart from its column', () => {
  const on = (column, more = {}) => ({ id: 1, columns: [column], ...more });
  const project = after(
    panel(),
    modelled('log(sales) ~ lag(price)'),
    ['addTerms', on('price')],
    ['setTransform', on('price', { transform: 'sqrt' })],
    ['addTimeTerm', { id: 1, column: 'sales', derive: 'lag' }],
    ['setDegree', on('sales', { form: 'lag(log(sales))', degree: 2 })],
    ['addTimeTerm', { id: 1, column: 'date', derive: 'quarter' }],
  );
  expect(project.models[0].spec.formula).toBe(
    'log(sales) ~ lag(price) + sqrt(price) + lag(log(sales)) + I(lag(log(sales))^2) + Quarter',
  );
});

test('the calendar agrees with Date on every day of four centuries', () => {
  const wrong = series(146_100, (i) => i - 110_000).filter((days) => {
    const date = new Date(days * 86_400_000);
    const parts = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDay() || 7];
    return ['year', 'month', 'weekday'].some((part, k) => CALENDAR[part].of(days + 0.75) !== parts[k]);
  });
  expect(wrong).toEqual([]);
});

test('the parts of a date are in calendar order', () => {
  const parts = ['year', 'quarter', 'month', 'weekday'].map((derive) => [
    'addTimeColumn',
    { column: 'd', derive },
  ]);
  const project = after(
    projectOf('d\n2024-02-29\n1969-12-31 23:30\n2023-04-02'),
    ...parts,
    computed('month(d) == "Dec" | month(d) < 3'),
  );
  expect(
    ['Year', 'Quarter', 'Month', 'Weekday', 'made'].map((name) => textsOf(project, name).join()),
  ).toEqual(['2024,1969,2023', 'Q1,Q4,Q2', 'Feb,Dec,Apr', 'Thu,Wed,Sun', '1,1,0']);
  expect(columnNamed(project.table, 'Month').levels).toEqual(['Feb', 'Apr', 'Dec']);
  expect(() => after(project, computed('month(Year)', 'other'))).toThrow('month() needs a date');
});

test.each([
  ['2019-11 2019-12 2020-01 2020-02', '2019-11-01'],
  ['Nov-19 Dec-19 Jan-20 Feb-20', '2019-11-01'],
  ['11/2019 12/2019 1/2020 2/2020', '2019-11-01'],
  ['2019M11 2019M12 2020M01 2020M03', '2019-11-01'],
  ['2019-Q3 2019-Q4 2020-Q1 2020-Q2', '2019-07-01'],
  ['Nov-29 Dec-29 Jan-30 Feb-30', '2029-11-01'],
  ['2008-09 2009-10 2010-11 2011-12', '2008-09'],
  ['Jan-20 Jan-21 Jan-22 Jan-23', 'Jan-20'],
  ['2020-09 2020-10 2020-11 2020-12 2020-13 2020-14 2020-15', '2020-09'],
])('labels %s start with %s', (labels, first) => {
  const text = ['when,y', ...labels.split(' ').map((label, i) => `${label},${i}`)].join('\n');
  expect(textsOf(importText(text), 'when')[0]).toBe(first);
});
