// Each feature through the command line, on everyday data and on large or awkward data.
import { join } from 'node:path';
import {
  awkward,
  composite,
  correlated,
  curved,
  FOLDER,
  ledger,
  names,
  parquet,
  survey,
  workbook,
} from './data.mjs';
import { FACTORS, fitbench, FORMS, header, row, XS } from './measure.mjs';

const only = new RegExp(process.env.ONLY ?? '', 'i');
const FIT = 'summary,coefficients';
const SCORES = 'comparison,jackknife';

header('Opening', 'ms');
for (const [label, path] of [
  ['CSV with ids, dates, currency and percentages, 1,000,000 × 5', ledger(1e6)],
  ['CSV, 10,000 × 1,001', correlated(1e4, 1000)],
  ['Parquet, 200,000 × 24', await parquet(2e5)],
  ['xlsx, 50,000 × 24', await workbook(5e4, 'xlsx')],
  ['xls, 20,000 × 24', await workbook(2e4, 'xls')],
  ['ods, 20,000 × 24', await workbook(2e4, 'ods')],
])
  if (only.test(label)) row(label, fitbench(path, [], 'columns', [], 1).read);

const thirty = names(15).flatMap((_, k) =>
  ['y', 'log(y)'].map((response) => `${response} ~ ${names(k + 1).join(' + ')}`),
);
header('Computing', '2,000 rows, ms', '1,000,000 rows, ms');
for (const [label, data, ...work] of [
  ['A 500-level factor', awkward, ['y ~ x1 + shop'], FIT],
  ['The same with the jackknife', awkward, ['log(y) ~ x1 + shop'], SCORES],
  ['The same with ANOVA', awkward, ['y ~ x1 + shop'], 'anova'],
  ['The same with an aliased factor', awkward, ['y ~ x1 + shop + chain'], FIT],
  ['Missing values in four columns', awkward, [`y ~ ${names(8).join(' + ')}`], `${FIT},${SCORES}`],
  ['An aliased column', awkward, ['y ~ x1 + x2 + x3 + sum'], `${FIT},${SCORES}`],
  ['A cubic in Unix time', awkward, ['y ~ time + I(time^2) + I(time^3)'], `${FIT},${SCORES}`],
  [
    'Polynomials and scaled variables',
    survey,
    ['y ~ poly(x1, 3) * f + scale(x2) * center(x3)'],
    `${FIT},${SCORES}`,
  ],
  ['Smearing, four forms', survey, FORMS, SCORES, ['--back-transform', 'smearing']],
  ['Weights', survey, [`log(y) ~ ${XS}`], `${FIT},${SCORES}`, ['--weights', 'fold']],
  ['Robust regression', survey, [`robust(y ~ ${XS})`], FIT],
  ['HC3 errors', survey, [`y ~ ${XS}`], FIT, ['--se', 'hc3']],
  ['ANOVA and adjusted means', survey, [FACTORS], 'anova,means,pairs', ['--means', 'f']],
  ['VIF and residual tests', survey, [`y ~ ${XS}`], 'vif,tests'],
  ['30 models, with the jackknife', survey, thirty, SCORES],
  ['10-fold cross-validation, four forms', survey, FORMS, 'crossvalidation'],
  ['Box-Cox', survey, [`y ~ ${XS}`], 'boxcox'],
  ['Form search', survey, [`y ~ ${names(6).join(' + ')}`], 'form_search'],
  ['Nested cross-validation', survey, [`y ~ ${names(6).join(' + ')}`], 'nested_crossvalidation'],
])
  if (only.test(label))
    row(label, ...[2e3, 1e6].map((count) => fitbench(data(count), work[0], work[1], work[2], 1).compute));

header('Finding the best model', 'The choice, ms', 'With the nested figure, ms');
for (const [label, data] of [
  ['Best model, 500 × 10', () => curved(500, 10)],
  ['Best model, 100,000 × 30', () => curved(1e5, 30)],
])
  if (only.test(label))
    row(label, ...['best_choice', 'best'].map((table) => fitbench(data(), ['y ~ .'], table, [], 1).compute));

header('Many refits or forms, 500 rows', 'ms');
for (const [label, data, model, tables] of [
  ['Robust jackknife, 10 predictors', () => curved(500, 10), 'robust(y ~ .)', 'jackknife'],
  ['Form search, 150 predictors', () => curved(500, 150), 'y ~ .', 'form_search'],
  ['Form search, aliased predictors', () => awkward(500), 'y ~ . - shop - time', 'form_search'],
])
  if (only.test(label)) row(label, fitbench(data(), [model], tables, [], 1).compute);

header('Best settings, with the fits', 'ms');
if (only.test('optimum')) {
  const squares = names(6).map((name) => `I(${name}^2)`);
  const models = ['u', 'v', 'w'].map((y) => `${y} ~ (${names(6).join(' + ')})^2 + ${squares.join(' + ')}`);
  const goals = ['u=max', 'v=min', 'w=target:45,50,55'].flatMap((goal) => ['--goal', goal]);
  row('Six factors and three responses', fitbench(composite(), models, 'optimum', goals).compute);
}

header('1,000 predictors, 10,000 rows', 'ms');
for (const tables of [FIT, SCORES, 'anova', 'vif', 'crossvalidation', 'stepwise'])
  if (only.test(`wide ${tables}`))
    row(tables, fitbench(correlated(1e4, 1000), ['y ~ .'], tables, [], 1).compute);

header('The default report of two models, after opening', '2,000 rows, ms', '1,000,000 rows, ms');
for (const extension of ['csv', 'xlsx', 'docx', 'R', 'fitbench']) {
  const write = (count) =>
    fitbench(survey(count), [`y ~ ${XS}`, FORMS[3]], '', ['--out', join(FOLDER, `report.${extension}`)], 1);
  if (only.test(`export ${extension}`))
    row(`.${extension}`, ...[2e3, 1e6].map(write).map(({ total, read }) => total - read));
}
