import fc from 'fast-check';
import { expect, test } from 'vitest';
import { factorsOf } from '../../core/design/encoding';
import { parseExpression } from '../../core/formula/parse';
import { isLinked } from '../../core/results/response-wording';
import { cellText } from '../../core/table/cell-text';
import { evaluate } from '../../core/table/evaluate';
import { columnNamed, factorColumn } from '../../core/table/table';
import { withColumn } from '../../core/table/edit';
import { textOf } from '../support/blocks';
import { series } from '../support/data';
import { projectWith } from '../support/projects';
import { inColumns, kindsWith, projectFor, randomModels, runsFor } from './random-models';
import { equationBlocks } from '../support/results';

const fromText = (text) =>
  text
    .replaceAll('−', '-')
    .replaceAll('·', '*')
    .replace(/[⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize('NFKC')}`)
    .replace(/(\d) (?=[A-Za-z([])/g, '$1 * ')
    .replace(/ /g, '');

function fromTex(tex) {
  return tex
    .replaceAll('\\textgreater{}', '>')
    .replace(/\\text\{([^{}]*)\}/g, '$1')
    .replace(/\\times10\^\{(-?\d+)\}/g, 'e$1')
    .replace(/\\mathrm\{(\w+)\}/g, '$1')
    .replace(/_\{(\d+)\}/g, '$1')
    .replace(/\\(left|right|mathopen\{\}|quad)|(?<=,)\\,/g, '')
    .replace(/\\cdot |\\,/g, '*')
    .replaceAll('}{', '}/{')
    .replaceAll('\\dfrac', '')
    .replaceAll('\\sqrt', 'sqrt')
    .replaceAll('{', '(')
    .replaceAll('}', ')')
    .replaceAll(' ', '');
}

/** Works out an equation on every row, as a reader would from what is printed. */
function workedOut(equation, where, read, fit, table) {
  const definitions = (where?.pieces.map(read).join('').split(';') ?? []).map((text) => text.split(/=(.*)/s));
  definitions.sort(([a], [b]) => b.length - a.length);
  const written = equation.pieces.slice(1).map(read).join('').slice(1);
  const is = (name, level) => `(${name}==${name === 'dose' ? level : `"${level}"`})`;
  const last = (name) =>
    factorsOf(fit.encoding)
      .map((f) => (f.label === name ? f.levels[f.omitted] : ''))
      .join('');
  const defined = definitions.reduce((text, [name, value]) => text.replaceAll(name, `(${value})`), written);
  const arithmetic = inColumns(defined)
    .replace(/\bmax\(/g, 'pmax(')
    .replace(/fill\(m,([^)]+)\)/g, 'ifelse(is.na(m),$1,m)')
    .replaceAll('[mmissing]', 'is.na(m)')
    .replace(/([a-z]+)\[(\w+)\]/g, (_, name, level) => `(${is(name, level)}-${is(name, last(name))})`)
    .replace(/\[([^\]]+)=FALSE\]/g, '(!($1))')
    .replace(/\[([\w()]+)=(\w+)\]/g, (_, name, level) => is(name, level))
    .replace(/\[([^\]]+)\]/g, '($1)');
  return evaluate(parseExpression(arithmetic), table);
}

/** "g p and h u" holds on some rows, and any other title on all. */
function holdsOn(title, table, row) {
  if (/^(Fitted|In) /.test(title)) return true;
  return inColumns(title)
    .split(' and ')
    .every((part) => {
      const [, name, level] = /^(.*) (\w+)$/.exec(part);
      if (name === 'b > 0') return columnNamed(table, 'b').values[row] > 0 === (level === 'TRUE');
      if (name === 'quarter(day)')
        return (
          `Q${Math.floor(new Date(cellText(columnNamed(table, 'day'), row)).getUTCMonth() / 3) + 1}` === level
        );
      return cellText(columnNamed(table, name), row) === level;
    });
}

test.each(kindsWith('equation'))(
  'every printed equation gives the fitted values to the digits shown: %s',
  (kind) => {
    const titles = [];
    fc.assert(
      fc.property(randomModels(kind), (drawn) => {
        const { project, model, fit } = projectFor(drawn);
        // A random intercept's equation is that of a group of which nothing is known.
        const unknown = factorColumn(
          'site',
          series(project.table.rowCount, () => 'new'),
        );
        const { fitted } = fit.linear(
          kind === 'mixed' ? { ...fit, table: withColumn(fit.table, unknown) } : fit,
        );
        const own = fit.linear(fit).fitted;
        const z = evaluate(fit.encoding.response, project.table);
        const least = (Math.max(...z) - Math.min(...z)) / 100;
        // Under a link, the decimals of z are the digits of y.
        const places = (value) =>
          isLinked(fit) ? 0 : Math.floor(Math.log10(Math.max(Math.abs(value), least))) + 1;
        const halfUnit = (value) => 0.5 * 10 ** (places(value) - drawn.digits);
        const blocks = equationBlocks(project, model).filter(({ type }) => type === 'equation');
        const where = blocks.find(({ title }) => title === 'Where');
        for (const equation of blocks.filter((block) => block !== where)) {
          titles.push(equation.title);
          for (const read of [({ text }) => fromText(text), ({ tex }) => fromTex(tex)]) {
            const values = workedOut(equation, where, read, fit, project.table);
            const misses = fit.rows.filter(
              (row, k) =>
                holdsOn(equation.title, project.table, row) &&
                !(Math.abs(values[row] - fitted[k]) <= halfUnit(own[k])),
            );
            expect(misses.length, equation.pieces.map(read).join('')).toBe(0);
          }
        }
      }),
      { seed: 1, numRuns: runsFor(kind) },
    );
    expect(titles.filter((title) => /^(Fitted|In coded)/.test(title)).length).toBeGreaterThan(
      0.95 * runsFor(kind) - 1,
    );
    expect(titles.filter((title) => title === 'In natural units').length).toBeGreaterThan(runsFor(kind) / 8);
  },
);

const year = series(10, (i) => 2015 + i);
const sales = year.map((at) => 60 + 0.21 * (at - 2020) ** 3 - 1.37 * (at - 2020) ** 2 + Math.sin(at));
const printed = (formula, data = { year, sales }) => equationBlocks(...projectWith(data, formula));

test('an equation that no spreadsheet could work out is not printed', () => {
  const titlesOf = (blocks) => blocks.flatMap(({ title }) => title ?? []);
  expect(titlesOf(printed('sales ~ poly(year, 3)'))).toEqual(['In coded units', 'Where', 'In natural units']);
  expect(titlesOf(printed('sales ~ poly(year, 6)'))).toEqual(['Fitted equation', 'Where']);
  expect(textOf(printed('sales ~ poly(year, 6)'))).toMatch(/no equation in natural units/);
});

test('an equation takes no more digits than it needs', () => {
  const [{ pieces }] = printed('y ~ x', {
    x: [1, 2, 3, 4],
    y: [1, 2, 3, 4].map((x) => 2.5 + x / 3 + 10 * x),
  });
  expect(pieces.map(({ text }) => text.trim()).join(' ')).toBe('fitted y = 2.5 + 10.333 x');
});
