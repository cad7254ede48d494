// The command line beside whichever of R, fixest, lme4, glmnet, leaps, data.table, haven, readxl and gretl are installed.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { correlated, FOLDER, panel, survey, workbook, yesNo } from './data.mjs';
import { FACTORS, fitbench, FORMS, header, median, row, XS } from './measure.mjs';

const [big, tall, wide] = [survey(1e6), correlated(50_000, 30), correlated(5_000, 40)];
const outcomes = yesNo(1e6);
const workers = panel(1e6);
const fewer = panel(2e5);
const many = correlated(5_000, 500);
const sheet = await workbook(1e5, 'xlsx');
const FIVE = 'y ~ x1 + x2 + x3 + x4 + x5';
const output = (program, ...args) => spawnSync(program, args, { encoding: 'utf8' }).stdout ?? '';

const script = join(FOLDER, 'peer.inp');
const timed = (work, command) =>
  `set stopwatch\n${command}\nprintf "${work} gretl %f\\n", 1000 * $stopwatch\n`;
writeFileSync(
  script,
  timed('open', `open "${big}" --quiet`) +
    timed('fit', 'ols y const x* --quiet').repeat(3) +
    `open "${outcomes}" --quiet\n` +
    timed('logistic', 'logit y const x* --quiet'),
);
const packaged = output('Rscript', join(import.meta.dirname, 'packages.R'), FOLDER);
const printed =
  packaged +
  output('gretlcli', '-b', script) +
  output(
    'Rscript',
    join(import.meta.dirname, 'peers.R'),
    big,
    tall,
    wide,
    outcomes,
    workers,
    fewer,
    many,
    sheet,
  );
const peers = [...printed.matchAll(/^(\w+) (\w+) ([\d.]+) ?$/gm)].map(([, work, peer, ms]) => ({
  work,
  peer,
  ms: Number(ms),
}));

const compute = (...args) => fitbench(args[0], args[1], args[2], args[3], 5).compute;
const WORK = {
  open: ['Open a CSV, 1,000,000 × 24', () => fitbench(big, ['y ~ x1'], 'summary', [], 5).read],
  workbook: ['Open a workbook, 100,000 × 24', () => fitbench(sheet, ['y ~ x1'], 'summary', [], 5).read],
  ...Object.fromEntries(
    (packaged.match(/^\w+/gm) ?? []).map((format) => [
      format,
      [
        `Open .${format}, 1,000,000 × 20`,
        () => fitbench(join(FOLDER, `packaged.${format}`), ['y ~ x1'], 'summary', [], 5).read,
      ],
    ]),
  ),
  fit: ['Fit 20 numeric predictors', () => compute(big, [`y ~ ${XS}`], 'summary,coefficients')],
  factors: [
    'Fit factors and interactions, 81 columns',
    () => compute(big, [FACTORS], 'summary,coefficients'),
  ],
  forms: ['Four forms with the jackknife', () => compute(big, FORMS, 'comparison,jackknife')],
  folds: [
    '10-fold cross-validation',
    () => compute(big, [`y ~ ${XS}`], 'crossvalidation', ['--fold-column', 'fold']),
  ],
  logistic: [
    'Logistic, 20 predictors',
    () => compute(outcomes, [`logistic(y ~ ${XS})`], 'summary,coefficients'),
  ],
  absorbed: [
    'Absorb 50,000 and 2,000 levels, clustered',
    () => compute(workers, [`${FIVE} | worker + firm`], 'coefficients', ['--se', 'cluster:worker']),
  ],
  mixed: [
    'A random intercept, 200,000 rows',
    () => compute(fewer, [`${FIVE} + (1 | worker)`], 'coefficients,variances'),
  ],
  lasso: [
    'A tuned lasso, 20 predictors',
    () => compute(big, [`lasso(y ~ ${XS})`], 'penalty,coefficients', ['--fold-column', 'fold']),
  ],
  lasso_wide: ['A tuned lasso, 5,000 × 500', () => compute(many, ['lasso(y ~ .)'], 'penalty,coefficients')],
  stepwise: ['Stepwise, 50,000 × 30', () => compute(tall, ['y ~ .'], 'stepwise')],
  subsets: ['Best subsets of 40', () => compute(wide, ['y ~ .'], 'subsets')],
};

header('Work', 'Fitbench, ms', 'Peers, ms (their time ÷ ours)');
for (const [id, [label, measure]] of Object.entries(WORK)) {
  const ours = measure();
  const own = peers.filter(({ work }) => work === id);
  const others = [...new Set(own.map(({ peer }) => peer))]
    .map((name) => ({ name, ms: median(own.filter(({ peer }) => peer === name).map(({ ms }) => ms)) }))
    .sort((a, b) => a.ms - b.ms);
  row(
    label,
    ours,
    others.map(({ name, ms }) => `${name} ${Math.round(ms)} (${(ms / ours).toFixed(1)}×)`).join(', ') ||
      'none installed',
  );
}
