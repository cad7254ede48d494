import fc from 'fast-check';
import { seededRandom } from '../../core/numeric/random';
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
  t + tsq; year + tsq; g + a + aq; a + high; (a + asq) * h; a + poly(la, 2); la * b`.split(/;\s+/);

/** The columns given, and the computed ones that are not among them. */
export function tableOf(stored) {
  return Object.entries(COMPUTED)
    .filter(([name]) => !(name in stored))
    .reduce(
      (table, [name, formula]) => ({
        ...table,
        columns: [...table.columns, computeColumn(table, name, formula)],
      }),
      dataOf(stored).table,
    );
}

function records(seed) {
  const { uniform, normal } = seededRandom(seed);
  const unit = 10 ** ((seed % 9) - 4);
  return series(96, (i) => {
    const a = 18 + 50 * uniform();
    const b = 3 * normal();
    const year = 2000 + (i % 24);
    const signal = Math.sin(a / 15) + b / 5 + Math.cos(year / 4) + (i % 3) / 2;
    return {
      ...{ a, b, year, big: 1.7e6 + 5e3 * uniform(), tiny: 1e-7 * uniform(), dose: [1, 2, 5, 5, 1][i % 5] },
      ...{ g: 'pqr'[Math.floor(3 * uniform())], h: 'uv'[Math.floor(2 * uniform())] },
      y: unit * ((seed % 2 ? 10 : 500) + signal + normal() / 2),
    };
  });
}

export const columnsOf = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));

/** A project with one model, on awkward scales, and its stored rows. */
export const randomModels = fc
  .record({
    seed: fc.integer({ min: 1, max: 1e6 }),
    response: fc.constantFrom('y', 'y', 'log(y)', 'log10(y)', 'sqrt(y)', 'I(1/y)', 'scale(y)'),
    pieces: fc.uniqueArray(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }),
    intercept: fc.constantFrom('', '', '', '', '0 + '),
    coding: fc.constantFrom('treatment', 'effect'),
    reference: fc.constantFrom('p', 'q', 'r'),
    digits: fc.constantFrom(3, 4, 4, 6),
  })
  .map(({ response, intercept, pieces, ...rest }) => ({
    ...rest,
    formula: `${response} ~ ${intercept}${pieces.join(' + ')}`,
  }));

export function projectFor({ seed, formula, coding, reference, digits }) {
  const rows = records(seed);
  const project = projectOf({ table: tableOf(columnsOf(rows)) }, [
    { formula, factors: [{ column: 'g', coding, reference }] },
  ]);
  return { project: { ...project, report: { ...project.report, digits } }, model: project.models[0], rows };
}
