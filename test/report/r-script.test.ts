import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { quoteName } from '../../core/formula/print';
import { seededRandom } from '../../core/numeric/random';
import { applyCommand } from '../../core/project/commands';
import { exampleProject } from '../../core/project/examples/projects';
import { createProject } from '../../core/project/project';
import { reportOf, sectionBlocks } from '../../core/report/document';
import { sectionsOf } from '../../core/report/outline';
import { SECTION_IDS } from '../../core/report/results';
import { tableBlocks } from '../../core/report/tables';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';
import { queries } from '../../core/views/queries';
import { exportReport } from '../../electron/export/export-report';
import { MIXED_RESPONSES } from '../contract/kinds-data';
import ordered from '../reference/time.json';
import { after, projectOf } from '../support/projects';
import { GAPPY, GAPPY_CASES } from '../support/stand-ins';
import { HOSTILE } from './samples';

const folder = mkdtempSync(join(tmpdir(), 'fitbench r-'));
afterAll(() => rmSync(folder, { recursive: true }));

const AT = '2026-01-01T00:00:00Z';
const FIGURES = {
  coefficients: ['estimate', 'std_error', 'p', 'lower'],
  comparison: ['n', 'r2_comparable', 'sse', 'aic_y'],
  jackknife: ['press', 'r2_jackknife', 'p2'],
  crossvalidation: ['mse', 'r2'],
  holdout: ['m', 'mse_prediction', 'r2_prediction'],
  new_data: ['m', 'mse_prediction', 'r2_prediction'],
};

/** Runs the exported script from another folder, and compares the named tables' figures with its results. */
async function expectAgreement(project, ids = Object.keys(FIGURES).slice(0, 4), figures = FIGURES) {
  const path = join(folder, 'my report.R');
  await exportReport(project, path);
  const fits = project.models.map(({ id }) => `model_${id}$kind$coefficients(fit_${id})`);
  const results = { coefficients: `rbind(${fits})`, jackknife: 'comparison_1' };
  const prints = ids.flatMap((id) =>
    figures[id].map((key) => `cat("\\n@", sprintf("%.17g", as.numeric(${results[id] ?? `${id}_1`}$${key})))`),
  );
  writeFileSync(path, `${readFileSync(path, 'utf8')}\n${prints.join('\n')}\n`);
  const output = execFileSync('Rscript', [path], {
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, LC_ALL: 'C' },
  });
  const lines = output.split('\n@ ').slice(1);
  for (const id of ids) {
    const rows = tableBlocks(project, [id]).flatMap((block) => (block.type === 'table' ? block.rows : []));
    for (const key of figures[id]) {
      const expected = lines.shift().trim().split(' ').map(Number);
      const close = expected.map((value) =>
        Number.isNaN(value) ? NaN : expect.closeTo(value, 7 - Math.log10(Math.abs(value) + 1e-6)),
      );
      expect(
        rows.map((row) => row[key] ?? NaN),
        `${id} ${key}`,
      ).toEqual(close);
    }
  }
}

function simulated(count, specs, settings = {}) {
  const random = seededRandom(7);
  const each = (value) => Array.from({ length: count }, (_, i) => value(i));
  const x = each((i) => (i === 3 ? NaN : i === 5 ? 0 : 3 + Math.abs(2 * random.normal())));
  const columns = [
    numberColumn(
      'y',
      each((i) => Math.exp(1 + 0.2 * (x[i] || 1) + 0.1 * (i % 3) + 0.2 * random.normal())),
    ),
    numberColumn('x', x),
    numberColumn(
      'k',
      each((i) => 1e5 * (1 + (i % 4))),
    ),
    numberColumn(
      'w',
      each((i) => i % 7),
    ),
    numberColumn(
      'day',
      each((i) => 19000 + (i % 5)),
      'date',
    ),
    factorColumn(
      'g',
      each((i) => ['b', 'C', 'NA'][i % 3]),
    ),
  ];
  const models = specs.map((spec, k) => ({
    id: k + 1,
    standardErrors: spec.errors,
    spec: typeof spec === 'string' ? { formula: spec } : spec,
  }));
  return { ...createProject('Simulated', createTable(columns)), models, ...settings };
}

test.each(['diesel', 'four-forms'])('R agrees on the example %s', (id) =>
  expectAgreement(exampleProject(id)),
);

test('R agrees on counts beside a line, with robust errors', async () => {
  const specs = [
    { formula: 'poisson(visits ~ x + I(2 * x) + g + offset(log(years)))', standardErrors: 'hc3' },
    { formula: 'negbin(visits ~ center(x) + offset(log(years)))', standardErrors: 'hc1' },
    'visits ~ x + years',
  ];
  await expectAgreement(projectOf(MIXED_RESPONSES, specs));
});

test('R agrees on a yes or no, whichever is the event', () => {
  const switched = { formula: 'probit(passed ~ x + g)', factors: [{ column: 'passed', reference: 'Yes' }] };
  const scores = ['auc', 'log_loss'];
  return expectAgreement(
    projectOf(MIXED_RESPONSES, ['logistic(passed ~ x)', switched, 'passed ~ x']),
    undefined,
    {
      ...FIGURES,
      comparison: [...FIGURES.comparison, ...scores],
      crossvalidation: [...FIGURES.crossvalidation, ...scores],
    },
  );
});

test('R agrees on a share, whose rows count by their trials', () => {
  const share = { formula: 'logistic(I(won/tried) ~ x)', weights: 'tried' };
  const project = after(
    projectOf(MIXED_RESPONSES, [share, 'I(won/tried) ~ x']),
    ['sealHoldOut', { rule: { method: 'last', share: 0.2 }, responses: ['won'], at: AT }],
    ['openHoldOut', { at: AT }],
  );
  return expectAgreement(project, Object.keys(FIGURES).slice(0, 5));
});

test('R agrees on a negative binomial whose θ is infinite', () =>
  expectAgreement(projectOf(MIXED_RESPONSES, ['negbin(years ~ x)', 'poisson(years ~ g)'])));

test('R agrees on gamma beside a logarithm', () =>
  expectAgreement(projectOf(MIXED_RESPONSES, ['gamma(cost ~ x + g)', 'log(cost) ~ x'])));

test('R agrees on codings, weights, learned terms, aliasing, gaps and robust errors', async () => {
  const project = simulated(30, [
    { formula: 'y ~ x * g', factors: [{ column: 'g', reference: 'NA' }], errors: 'hc3' },
    { formula: 'log10(y + 1) ~ log(x) + g', factors: [{ column: 'g', reference: 'NA', coding: 'effect' }] },
    {
      formula: 'sqrt(y) ~ poly(x, 2) + factor(k)',
      factors: [{ column: 'k', reference: '200000' }],
      weights: 'w',
      errors: 'hc1',
    },
    { formula: '1/y ~ I(coded(x)^2) + factor(day)', factors: [{ column: 'day', reference: '2022-01-10' }] },
    'y ~ coded(x, 2, 5) + I(coded(x, 2, 5)^2)',
    'scale(y) ~ center(x) + I(2 * x) + I(k > 200000) + day',
    'I((y^0.3 - 1)/0.3) ~ 0 + . - w - day',
  ]);
  await expectAgreement(applyCommand(project, 'excludeRows', { rows: [10, 11] }));
});

test('R agrees on the order of columns, which decides what is aliased', () =>
  expectAgreement(
    simulated(40, [
      'y ~ g:I(x > 4) * factor(k)',
      { formula: 'y ~ g:x + I(2 * x)', factors: [{ column: 'g', reference: 'NA' }] },
      { formula: 'y ~ 0 + factor(k) + x', factors: [{ column: 'k', reference: '300000' }] },
    ]),
    ['coefficients'],
  ));

test('R, the report, the window and the command line agree on an edited and filtered project', async () => {
  const edits = [
    ['defineColumn', { name: 'log y', formula: 'log(y)' }],
    ['defineColumn', { name: 'per y', formula: '100 / y' }],
    ['defineColumn', { name: 'x by k', formula: 'x / k' }],
    ['renameLevels', { column: 'g', renames: [], order: ['NA', 'b', 'C'] }],
    ['setFilter', { column: 'day', bounds: [{ comparison: '>', value: '2022-01-08' }] }],
    ['excludeRows', { rows: [1, 17] }],
    ['sortRows', { sort: { column: 'x', descending: true } }],
  ];
  const start = simulated(60, [
    { formula: '`log y` ~ coded(x) * g', weights: 'w', errors: 'hc2' },
    { formula: '`per y` ~ `x by k` + g + day', factors: [{ column: 'g', reference: 'b', coding: 'effect' }] },
    'y ~ poly(day, 2) + log(x)',
  ]);
  const project = edits.reduce((edited, [name, args]) => applyCommand(edited, name, args), start);
  await expectAgreement(project);

  const rowsIn = (blocks, id) => blocks.filter((block) => block.id === id).flatMap(({ rows }) => rows);
  const listed = (id) => rowsIn(tableBlocks(project, [id]), id);
  const [report, shown] = [
    sectionsOf(project).flatMap((section) => sectionBlocks(project, section)),
    project.models.flatMap(({ id }) =>
      queries.result.run({ ...project, activeModel: id }, { id: 'model', part: 'blocks' }),
    ),
  ];
  expect(rowsIn(shown, 'coefficients')).toEqual(listed('coefficients'));
  for (const id of ['coefficients', 'leaderboard', 'crossvalidation']) {
    expect(rowsIn(report, id).length).toBeGreaterThan(2);
    for (const row of rowsIn(report, id)) expect(listed(id)).toContainEqual(row);
  }
  for (const [id, key, onBoard = key] of [
    ['comparison', 'r2_comparable'],
    ['jackknife', 'r2_jackknife'],
    ['crossvalidation', 'r2', 'r2_kfold'],
  ])
    for (const row of listed(id))
      expect(listed('leaderboard').find(({ model }) => model === row.model)[onBoard]).toBe(row[key]);
});

test.each(['normal', 'smearing', 'naive'])('R agrees on the %s back-transformation', (backTransform) =>
  expectAgreement(simulated(14, ['log(y) ~ x', 'sqrt(y) ~ x', '1/y ~ x'], { backTransform })),
);

test('R agrees when there are too many rows to refit without each', () =>
  expectAgreement(simulated(1300, [{ formula: 'log(y) ~ x + g', weights: 'w' }])));

const seal = (project) =>
  applyCommand(project, 'sealHoldOut', { rule: { method: 'last', share: 0.2 }, responses: ['y'], at: AT });

test('R agrees on repeated folds, an opened hold-out and new data', async () => {
  const project = simulated(30, ['y ~ scale(x) + g', { formula: 'log(y) ~ poly(x, 2)', weights: 'w' }]);
  const table = createTable([
    factorColumn('g', ['NA', 'b', 'b', 'C']),
    numberColumn('x', [2, 9, NaN, 4]),
    numberColumn('y', [4, 15, 6, -1]),
  ]);
  const validation = { ...project.validation, folds: 4, repeats: 3, newData: { name: 'new.csv', table } };
  await expectAgreement(
    applyCommand(seal({ ...project, validation }), 'openHoldOut', { at: AT }),
    Object.keys(FIGURES),
  );
});

test('no export changes when the sealed responses do', async () => {
  const sealed = seal(simulated(30, ['y ~ x + g', 'log(y) ~ x']));
  const filters = [{ column: 'y', bounds: [{ comparison: '<', value: 12 }], missing: false }];
  const exportsWith = async (hidden) => {
    const [y, ...others] = sealed.table.columns;
    const columns = [
      numberColumn(
        'y',
        y.values.map((value, row) => (row < 24 ? value : hidden)),
      ),
      ...others,
    ];
    const sections = SECTION_IDS.map((id) => ({ id, included: true }));
    const project = {
      ...sealed,
      table: { ...sealed.table, columns },
      data: { ...sealed.data, filters },
      report: { ...sealed.report, sections },
    };
    const paths = [
      ...(await exportReport(project, join(folder, 's.R'))),
      ...(await exportReport(project, join(folder, 's.csv'))),
    ];
    return [reportOf(project), ...paths.map((path) => readFileSync(path, 'utf8'))];
  };
  const low = await exportsWith(1.5);
  expect(low.at(-1)).toContain('still sealed');
  expect(await exportsWith(987654)).toEqual(low);
});

test('names, levels and model names stay text in the script and in its data', async () => {
  const levels = [...HOSTILE, '");stop("ran', "'=quoted", 'two\nlines'];
  const [y, g, x] = ['=1+1', 'a`b\\c λ', '`);stop("ran");(`'];
  const each = (value) => Array.from({ length: 3 * levels.length }, (_, i) => value(i));
  const table = createTable([
    numberColumn(
      y,
      each((i) => 5 + Math.sin(i * i)),
    ),
    factorColumn(
      g,
      each((i) => levels[i % levels.length]),
    ),
    numberColumn(
      x,
      each((i) => i),
    ),
  ]);
  const spec = { formula: `log(${quoteName(y)}) ~ .`, factors: [{ column: g, reference: levels[7] }] };
  await expectAgreement({
    ...createProject('\nstop("ran")', table),
    models: [{ id: 1, name: '"\nstop("ran")', spec }],
  });
  expect(readFileSync(join(folder, 'my report-fitbench-data.csv'), 'utf8')).not.toMatch(/(^|,)"?[=+@]/m);
});

test.each([
  ['उपज', 'किस्म', 'वर्षा'],
  ['ผลผลิต', 'พันธุ์', 'น้ำฝน'],
  ['விளைச்சல்', 'வகை', 'மழை'],
  ['y\u202e产量', 'نوع\u200c', 'two\r\nlines'],
])('R agrees on names such as %s, and on levels with line breaks', async (...names) => {
  const levels = ['a\r\nb', 'a\nb', 'a\rb', ' धान ', '\u202bأرز'];
  const each = (value) => Array.from({ length: 30 }, (_, i) => value(i));
  const table = createTable([
    numberColumn(
      names[0],
      each((i) => 5 + Math.sin(i * i)),
    ),
    factorColumn(
      names[1],
      each((i) => levels[i % 5]),
    ),
    numberColumn(
      names[2],
      each((i) => 1 + (i % 3)),
    ),
  ]);
  const [y, g, x] = names.map(quoteName);
  const specs = [
    { formula: `log(${y}) ~ ${g} + scale(${x})`, factors: [{ column: names[1], reference: 'a\rb' }] },
    {
      formula: `${y} ~ factor(${x}) + I(${g} == "a\r\nb")`,
      factors: [{ column: names[2], reference: '2' }],
      weights: names[2],
    },
    {
      formula: `${y} ~ ${g} + factor(${x})`,
      factors: names.slice(1).map((column) => ({ column, coding: 'effect' })),
    },
  ];
  await expectAgreement({
    ...createProject('Names', table),
    models: specs.map((spec, k) => ({ id: k + 1, spec })),
  });
});

test.each(['forecast', 'smearing'])('R agrees on a root that is fitted below 0, by %s', (backTransform) => {
  const y = [0, 0.1, 0, 0.2, 0, 1, 9, 30, 70, 150];
  const table = createTable([
    numberColumn('y', y),
    numberColumn(
      'x',
      y.map((_, i) => i),
    ),
  ]);
  return expectAgreement({
    ...createProject('Root', table),
    models: [{ id: 1, spec: { formula: 'sqrt(y) ~ x' } }],
    backTransform,
  });
});

test('lags, seasons, Newey-West errors and forward folds', async () => {
  const standardErrors = { kind: 'newey-west' };
  const specs = [
    { formula: 'sales ~ date + month(date) + lag(sales)', standardErrors },
    {
      formula:
        'log(sales) ~ year(date) + diff(log(price), 2) + I(month(date) == "Dec") + I(quarter(date) > 2)',
      standardErrors: { ...standardErrors, lag: 6 },
    },
  ];
  await expectAgreement(after(projectOf(ordered.series.csv, specs), ['setTime', { time: 'date' }]));
});

test('splines learn their knots from the complete rows of each fold, and a knot may be a date', () =>
  expectAgreement(
    simulated(40, [
      { formula: 'y ~ ns(log(x), 3) + g' },
      { formula: 'y ~ x + hinge(x, 4) + hinge(day, "2022-01-10")' },
    ]),
  ));

test('the script fills gaps and lumps levels again in each fold', async () => {
  const [first, second, , splined] = GAPPY_CASES.map(({ formula }) => formula);
  const factors = [{ column: 'k', reference: '(Other)' }];
  await expectAgreement(projectOf(GAPPY, [first, second, { formula: splined, factors }]));
});

test('R agrees on the forms that the best-model search writes', () =>
  expectAgreement(
    simulated(40, [
      { formula: 'gamma(y ~ log(pmax(x, 2)) * g)' },
      { formula: 'log(y) ~ ns(log(pmax(x, 0.5)), 3) + g' },
      { formula: 'robust(sqrt(y) ~ log(pmax(x, 2)) + g)' },
    ]),
  ));
