import { read } from '@e965/xlsx';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { estimatorOf } from '../../core/estimators/fit-model';
import { ESTIMATORS } from '../../core/estimators/registry';
import { seededRandom } from '../../core/numeric/random';
import { predictionsOf } from '../../core/project/prediction/predictions';
import { profileOf } from '../../core/project/prediction/profile';
import { fitOf } from '../../core/project/results';
import { calculatorOf, calculatorsOf } from '../../core/report/calculator/calculator';
import { addressOf } from '../../core/report/calculator/sheet';
import { computeColumn } from '../../core/table/compute-column';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';
import { blocksToWorkbook } from '../../electron/export/workbook';
import type { Entry } from '../contract/entry';
import reference from '../reference/calculator.json';
import { projectOf } from '../support/projects';
import { GAPPY, GAPPY_CASES, GAPPY_NEW } from '../support/stand-ins';
import { HOSTILE } from './samples';

const ANSWER = 'B4';
const DATES = ['day', 'old'];
const daysOf = (text) => Date.parse(text) / 86_400_000;
const modelOn = (data, spec, backTransform = 'forecast') => projectOf(data, [spec], { backTransform });
const model = (spec, method?) => modelOn(reference.data, spec, method);
const calculator = (project) => calculatorOf(project, project.models[0]);

/** As a user types it: a date becomes Excel's number, unless Excel has none for its column. */
const typed = (name, value) => (name === 'day' && typeof value === 'string' ? daysOf(value) + 25_569 : value);

/** Sheets for LibreOffice's one launch. No formula keeps its stored result. */
const sheets = [];
let recalculated;

function sheetWith({ cells }, entries) {
  const names = new Map(cells.filter(({ column }) => !column).map(({ row, value }) => [row, value]));
  const changed = cells.map((cell) => {
    const name = names.get(cell.row);
    if (cell.style?.endsWith('Input') && name in entries)
      return { ...cell, value: typed(name, entries[name]) };
    return cell.formula ? { ...cell, value: undefined } : cell;
  });
  const place = sheets.push({ response: String(sheets.length), cells: changed }) - 1;
  return (address = ANSWER) => recalculated.Sheets[`Calculator ${place}`][address]?.v ?? '';
}

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), 'fitbench-calculator-'));
  try {
    writeFileSync(join(folder, 'book.xlsx'), blocksToWorkbook([], sheets));
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    execFileSync('soffice', [profile, '--headless', '--convert-to', 'xlsx', '--outdir', 'out', 'book.xlsx'], {
      cwd: folder,
      stdio: 'pipe',
    });
    recalculated = read(readFileSync(join(folder, 'out', 'book.xlsx')));
  } finally {
    rmSync(folder, { recursive: true });
  }
}, 180_000);

function onPredictTab(project, row) {
  const columns = Object.entries(row).map(([name, value]) =>
    DATES.includes(name)
      ? numberColumn(name, [daysOf(value)], 'date')
      : typeof value === 'string'
        ? factorColumn(name, [value])
        : numberColumn(name, [(value as number) ?? NaN]),
  );
  const entered = { ...project, prediction: { ...project.prediction, rows: createTable(columns) } };
  return predictionsOf(entered, project.models[0], fitOf(project, project.models[0])).predicted[0];
}

function expectNear(found, expected, digits) {
  expect(found).toBeTypeOf('number');
  expect(Math.abs(found - expected)).toBeLessThanOrEqual(10 ** -digits * Math.abs(expected));
}

function agreesWithPredictTab(title, project, rows, expected?, digits = 10) {
  const made = calculator(project);
  const answers = rows.map((row) => sheetWith(made, row));
  test(title, () =>
    rows.forEach((row, i) => {
      const figure = onPredictTab(project, row);
      if (Number.isNaN(figure))
        expect(answers[i]()).toMatch(/^The (data do not settle|model gives no finite)/);
      else expectNear(answers[i](), figure, 11);
      if (expected) expectNear(answers[i](), expected[i], digits);
    }),
  );
}

for (const { formula, weights, method, expected } of reference.cases) {
  const digits = /^(logistic|probit|poisson|gamma|negbin|robust)|\(1 \|/.test(formula) ? 6 : 10;
  agreesWithPredictTab(
    `${formula} by ${method} gives R’s predictions`,
    model({ formula, weights }, method),
    reference.rows,
    expected,
    digits,
  );
}

const gappyRows = GAPPY_NEW.x.map((_, i) =>
  Object.fromEntries(
    Object.entries(GAPPY_NEW).map(([name, values]) => [
      name,
      values[i] === null ? '' : Number.isNaN(values[i]) ? undefined : values[i],
    ]),
  ),
);
for (const { formula, new: expected } of GAPPY_CASES.slice(0, 4)) {
  const made = calculator(modelOn(GAPPY, formula));
  const answers = gappyRows.map((row) => sheetWith(made, row));
  const warnings = made.cells.filter(({ formula }) => formula?.includes('Stand-in')).map(addressOf);
  test(`${formula} gives R’s predictions for gaps and unseen levels, and flags them`, () => {
    answers.forEach((answer, i) => expectNear(answer(), expected[i], 9));
    expect(warnings.map((address) => answers[3](address)).join()).toMatch(
      /Stand-in: \w has a rare or unseen/,
    );
  });
}

const [ROW] = reference.rows;
const MIXED = 'log(y) ~ x + (1 | firm)';
const newcomers = reference.rows.map((row, i) => ({ ...row, firm: i ? 'F1' : '' }));
agreesWithPredictTab('a new group', model(MIXED), newcomers, reference.newGroup, 6);
agreesWithPredictTab('a blank weight', model({ formula: MIXED, weights: 'w' }), [
  ROW,
  { ...ROW, w: undefined },
]);
agreesWithPredictTab(
  'effect coding',
  model({ formula: 'log(y) ~ g + x * h', factors: [{ column: 'g', coding: 'effect' }] }),
  reference.rows,
);
agreesWithPredictTab('a robust fit that smears', model('robust(log(y) ~ ns(x, 3) + g)'), reference.rows);
agreesWithPredictTab('a low and a high', model('y ~ coded(x, 2, 5) * g + I(coded(x, 2, 5)^2)'), [ROW]);
agreesWithPredictTab('no predictor', model('log(y) ~ 1'), [ROW]);

const withComputed = (project, formulas) => ({
  ...project,
  table: Object.entries(formulas).reduce(
    (table, [name, formula]) => ({
      ...table,
      columns: [...table.columns, computeColumn(table, name, formula as string)],
    }),
    project.table,
  ),
});
agreesWithPredictTab(
  'computed columns follow their inputs',
  withComputed(model('y ~ twice + size + season + long + I(season == "Q2"):x'), {
    square: 'x^2',
    twice: '2 * square - w',
    size: 'ifelse(x > 7, "=big", ifelse(w > 2, h, "small"))',
    season: 'quarter(day)',
    long: `${'sqrt(1 + '.repeat(45)}x * w${')'.repeat(45)} + log(w)`,
  }),
  reference.rows,
);

agreesWithPredictTab(
  'intervals, summaries and waves, on the breaks too',
  withComputed(model('y ~ even + given + left + scaled + sin(2 * pi * x/5) + wave'), {
    even: 'cut(w, 3)',
    given: 'cut(x, c(-Inf, 3, 6, Inf))',
    left: 'cut(x, c(0, 4.5, 20), right = FALSE, include.lowest = TRUE, labels = c("low", "high"))',
    scaled: '(w - mean(w)) / sd(w) + min(x) * w^2 / sum(w) - max(x)',
    wave: 'cos(pi * w)',
  }),
  [3, 4.5, 6, 6.01, 0, 20].map((x) => ({ ...ROW, x })),
);

const random = seededRandom(3);
const draws = (count, draw) => Array.from({ length: count }, (_, i) => draw(i, random.uniform()));
const xs = draws(10_500, (_, u) => 10 * u);
const many = { x: xs, y: draws(xs.length, (i, u) => (0.1 + xs[i] * u) ** 2) };
for (const formula of ['sqrt(y) ~ x', 'I(y^0.25) ~ x'])
  agreesWithPredictTab(`${formula} smears over many rows`, modelOn(many, formula, 'smearing'), [{ x: 9.5 }]);

const gaps = {
  x: draws(24, (_, u) => u),
  gap: draws(24, (i, u) => (i % 5 ? u : NaN)),
  a: draws(24, (i) => `a${i % 4}`),
  b: draws(24, (i) => `b${(i % 4 < 2 ? 0 : 2) + (Math.floor(i / 4) % 2)}`),
  size: draws(24, (i) => i % 4),
  yes: draws(24, (i, u) => Number(i % 4 === 3 || u < 0.5)),
  y: draws(24, (_, u) => u),
};
const corners = [
  { x: 0.5, a: 'a0', b: 'b1', size: 0, gap: 0.3 },
  { x: 0.5, a: 'a3', b: 'b1', size: 1, gap: undefined },
];
for (const formula of [
  'y ~ x + a * b',
  'y ~ x | a + b',
  'y ~ x + size | a',
  'y ~ x | size',
  'logistic(yes ~ x + a)',
  'y ~ ifelse(is.na(gap), 0, gap)',
])
  agreesWithPredictTab(`${formula} settles what the Predict tab does`, modelOn(gaps, formula), corners);

const entries = Object.values(
  import.meta.glob<Entry>('../contract/kinds/*.ts', { eager: true, import: 'default' }),
);
const projects = [
  ...entries.flatMap(({ data, cases }) => cases.map(({ spec }) => modelOn(data, spec))),
  ...['lasso(log(y) ~ x + g)', 'ridge(sqrt(y) ~ x * h)', 'elastic(yes ~ x + h)'].map((formula) =>
    model(formula),
  ),
];

test('every registered kind is tried', () => {
  const kinds = projects.map((project) => estimatorOf(fitOf(project, project.models[0]).plan).name);
  expect(new Set(kinds)).toEqual(new Set(ESTIMATORS.map(({ name }) => name)));
});

for (const project of projects) {
  const made = calculator(project);
  const { formula } = project.models[0].spec;
  const untouched = sheetWith(made, {});
  test(`${formula} starts at the profiler’s figure, and stores every result`, () => {
    const { fit, rowsAlong } = profileOf(project, project.models[0]);
    expectNear(untouched(), fit.predict(rowsAlong(), project.backTransform)[0], 11);
    for (const cell of made.cells.filter((each) => each.formula && !Number.isNaN(each.value)))
      if (typeof cell.value === 'string') expect(untouched(addressOf(cell))).toBe(cell.value);
      else expect(untouched(addressOf(cell))).toBeCloseTo(cell.value, 8);
  });
  const last = project.table.columns
    .filter(({ kind }) => kind !== 'date')
    .map((column) => [
      column.name,
      column.kind === 'categorical' ? column.levels[column.codes.at(-1)] : column.values.at(-1),
    ]);
  agreesWithPredictTab(`${formula} follows its inputs`, project, [Object.fromEntries(last)]);
}

const guarded = calculator(model('y ~ log(x) + I((w - 0.5)^(1/3)) + g + day + old'));
for (const [change, message] of [
  [{ x: undefined }, 'Enter a number for x.'],
  [{ x: '5 kg' }, 'Enter a number for x.'],
  [{ x: 0 }, 'log(x) is undefined for these values.'],
  [{ w: -7.5 }, 'is undefined for these values.'],
  [{ g: undefined }, 'Enter a level for g.'],
  [{ g: '?' }, 'g is not a level that the model was fitted to.'],
  [{ g: 2 }, 'g is not a level that the model was fitted to.'],
  [{ day: 60 }, 'Enter a date after February 1900 for day.'],
  [{ old: '1900-02-29' }, 'Enter a date such as 1899-12-31 for old.'],
] as const) {
  const answer = sheetWith(guarded, { ...ROW, ...change });
  test(`${JSON.stringify(change)} gives a message and no number`, () => expect(answer()).toContain(message));
}

const [inside, outside] = [ROW, { ...ROW, x: 11 }].map((row) => sheetWith(guarded, row));
test('a value outside the data is flagged', () => {
  expect([inside('B5'), inside('D9')]).toEqual(['', '']);
  expect([outside('B5'), outside('D9')]).toEqual([
    'Extrapolates: x is outside the data’s range. ',
    'Outside the data’s range',
  ]);
});

const odd = [...HOSTILE, '_x0041_', 'TRUE', 'n'.repeat(300)];
const named = modelOn(
  { '=1+1': draws(40, (i) => odd[i % odd.length]), '"a"': draws(40, (_, u) => u), y: xs.slice(0, 40) },
  'y ~ `=1+1` + `"a"`',
);
agreesWithPredictTab(
  'names and levels stay text',
  named,
  odd.map((level) => ({ '=1+1': level, '"a"': 0.5 })),
);

test('a factor’s cell is text with a list, and formulas keep within Excel’s limits', () => {
  const { Calculator } = read(blocksToWorkbook([], [calculator(named)]), { cellNF: true }).Sheets;
  expect(Calculator.A9).toMatchObject({ t: 's', v: '=1+1' });
  expect(Calculator.A9.f).toBeUndefined();
  expect(Calculator.B9.z).toBe('@');
  expect(calculator(named).cells.find((cell) => addressOf(cell) === 'B9').choices).toMatch(/^G\d+:G\d+$/);
  const formulas = sheets.flatMap(({ cells }) => cells.flatMap(({ formula }) => formula ?? []));
  expect(formulas.filter((formula) => formula.length > 255)).toEqual([]);
});

test('a model that cannot be fitted says why it has no calculator', () => {
  expect(calculator(model('y ~ absent')).cells.at(-1).value).toMatch(
    /no calculator\. There is no column named absent/,
  );
});

test('each response’s chosen model gets a calculator', () => {
  const project = projectOf(reference.data, ['y ~ x', 'log(y) ~ h', 'poisson(count ~ x)'], {
    activeModel: 2,
  });
  expect(calculatorsOf(project).map(({ cells }) => cells[1].value)).toEqual([
    expect.stringContaining('log(y) ~ h'),
    expect.stringContaining('count ~ x'),
  ]);
});
