import fc from 'fast-check';
import { ESTIMATORS } from '../../core/estimators/registry';
import { seededRandom } from '../../core/numeric/random';
import { unlessRefused } from '../../core/notice/notice';
import { fitOf } from '../../core/project/results';
import { computeColumn } from '../../core/table/compute-column';
import { dataOf, series } from '../support/data';
import { projectOf } from '../support/projects';

const COMPUTED = {
  asq: 'a^2',
  acube: 'asq * a',
  la: 'log(a)',
  lasq: 'log(asq + 1)',
  ab: 'a * b',
  t: 'year - 2000',
  tsq: 't * t',
  aq: 'ifelse(g == "q", a, 0)',
  high: 'ifelse(a > 40, "old", "young")',
};

const PIECES =
  `a; b; year; big; tiny; g; h; factor(dose); dose:a; log(a); log10(big); sqrt(a); I(1/a); exp(-a/30);
  center(a); scale(big); coded(year); scale(log(a)); log(scale(a) + 5); I(a/2.20462); I(b^2); I(a * b);
  a + I(a^2); year + I(year^2); year + I(year^2) + I(year^3); poly(year, 3); poly(year, 5); poly(a, 2); poly(center(b), 2);
  poly(big, 2); poly(b, 3, raw = TRUE); coded(a) + I(coded(a)^2); g * h; a * b; a * g; year * b; big * tiny; g / b;
  coded(year) * h; coded(a, -1, 3) * b; center(a) * scale(b); poly(year, 2) * h; log(a) * g; I(b > 0);
  asq; la; ab; a + asq; a + asq + acube; asq + acube; a + la; a + lasq; a + log(asq); a + b + ab; a + center(asq);
  t + tsq; year + tsq; g + a + aq; a + high; (a + asq) * h; a + poly(la, 2); la * b;
  ns(a, 3); ns(year, 4); ns(b, knots = c(-1, 2)); ns(log(a), 2) * h; a + hinge(a, 40); (b + hinge(b, 1)) * h; sin(a); pmax(b, 0);
  fill(m); fill(m) + is.na(m); fill(m, 0); log(fill(m)) * h; lump(shop); lump(shop) + b; offset(b / 9) + a; offset(log(a)) + log(a);
  day; day * h; center(day) * b; poly(day, 2); quarter(day); year(day); day + hinge(day, "2022-01-01");
  lag(w); diff(v); lag(w) * h; lag(w) + diff(v)`.split(/;\s+/);

/** The columns given, and the computed ones that are not among them. */
export function tableOf(stored) {
  const { table } = dataOf(stored);
  const columns = table.columns.map((column) =>
    column.name === 'day' ? { ...column, kind: 'date' } : column,
  );
  return Object.entries(COMPUTED)
    .filter(([name]) => !(name in stored))
    .reduce(
      (some, [name, formula]) => ({
        ...some,
        columns: [...some.columns, computeColumn(some, name, formula)],
      }),
      { ...table, columns, timeline: { time: 'time' } },
    );
}

function records(seed) {
  const { uniform, normal } = seededRandom(seed);
  const unit = 10 ** ((seed % 9) - 4);
  const rows = series(96, (i) => {
    const a = 18 + 50 * uniform();
    const b = 3 * normal();
    const year = 2000 + (i % 24);
    const signal = Math.sin(a / 15) + b / 5 + Math.cos(year / 4) + (i % 3) / 2;
    return {
      ...{ a, b, year, big: 1.7e6 + 5e3 * uniform(), tiny: 1e-7 * uniform(), dose: [1, 2, 5, 5, 1][i % 5] },
      ...{ g: 'pqr'[Math.floor(3 * uniform())], h: 'uv'[Math.floor(2 * uniform())] },
      ...{
        time: i,
        day: 18_262 + 23 * i,
        w: normal(),
        v: normal(),
        m: i % 9 === 4 ? NaN : 2 + 5 * uniform(),
      },
      ...{ site: `s${i % 7}`, shop: i % 47 === 7 ? `rare${i}` : ['big', 'mid'][i % 2], weight: 1 + (i % 5) },
      event: Number(signal + 2 * normal() > 1),
      count: Math.floor(-4 * Math.exp(signal / 3) * Math.log(uniform())),
      y: unit * ((seed % 2 ? 10 : 500) + signal + normal() / 2 + (i % 7) / 9),
    };
  });
  // What a reader would take lag(w), diff(v) and lump(shop) to be.
  return rows.map((row, i) => ({
    ...row,
    wBefore: rows[i - 1]?.w ?? NaN,
    vRise: row.v - (rows[i - 1]?.v ?? NaN),
    lumped: row.shop.replace(/rare.*/, 'Other'),
  }));
}

/** With the columns above in place of what they work out. */
export const inColumns = (text) =>
  text
    .replaceAll('(Other)', 'Other')
    .replaceAll('lag(w)', 'wBefore')
    .replaceAll('diff(v)', 'vRise')
    .replace(/\bshop\b/g, 'lumped');

export const columnsOf = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));

const RESPONSES = ['y', 'y', 'log(y)', 'log10(y)', 'sqrt(y)', 'I(1/y)', 'scale(y)'];
const named = (name, responses = RESPONSES) => ({ responses, write: (formula) => `${name}(${formula})` });

/** How to write a model of each kind, by its estimator's name. */
const KINDS = {
  lm: { responses: RESPONSES, write: (formula) => formula },
  absorbed: { responses: RESPONSES, write: (formula) => `${formula} | site` },
  mixed: { responses: RESPONSES, write: (formula) => `${formula} + (1 | site)` },
  ...Object.fromEntries(['robust', 'lasso', 'ridge', 'elastic'].map((name) => [name, named(name)])),
  logistic: named('logistic', ['event']),
  probit: named('probit', ['event']),
  poisson: named('poisson', ['count']),
  negbin: named('negbin', ['count']),
  gamma: named('gamma', ['y']),
};

/** The kinds that have this result. */
export const kindsWith = (id) =>
  ESTIMATORS.filter(({ results }) => results.some((result) => result.id === id)).map(({ name }) => name);

/** Models of one kind, on awkward scales. */
export const randomModels = (kind) =>
  fc
    .record({
      seed: fc.integer({ min: 1, max: 1e6 }),
      response: fc.constantFrom(...KINDS[kind].responses),
      pieces: fc.uniqueArray(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }),
      intercept: fc.constantFrom('', '', '', '', '0 + '),
      weights: fc.constantFrom(undefined, undefined, undefined, 'weight'),
      coding: fc.constantFrom('treatment', 'effect'),
      reference: fc.constantFrom('p', 'q', 'r'),
      digits: fc.constantFrom(3, 4, 4, 6),
    })
    .map(({ response, intercept, pieces, ...rest }) => ({
      ...rest,
      formula: KINDS[kind].write(`${response} ~ ${intercept}${pieces.join(' + ')}`),
    }));

export const runsFor = (kind) => (kind === 'lm' ? 250 : 40);

/** A project with one model, its fit, and its stored rows. A model that its kind refuses is drawn again. */
export function projectFor({ seed, formula, weights, coding, reference, digits }) {
  const rows = records(seed);
  const project = projectOf({ table: tableOf(columnsOf(rows)) }, [
    { formula, weights, factors: [{ column: 'g', coding, reference }] },
  ]);
  const [model] = project.models;
  const fit = unlessRefused(() => fitOf(project, model));
  fc.pre(fit !== undefined);
  return { project: { ...project, report: { ...project.report, digits } }, model, fit, rows };
}
