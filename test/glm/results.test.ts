import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equationText } from '../../core/blocks/block';
import { parseExpression } from '../../core/formula/parse';
import { seededRandom } from '../../core/numeric/random';
import { applyCommand } from '../../core/project/commands';
import { fitOf } from '../../core/project/results';
import { tableBlocks } from '../../core/report/tables';
import { evaluate } from '../../core/table/evaluate';
import { allRows } from '../../core/table/rows';
import cases from '../reference/glm-results.json';
import reference from '../reference/glm.json';
import { rowsOf, tableRows, textOf } from '../support/blocks';
import { dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectOf, projectWith } from '../support/projects';
import {
  checksSection,
  contourBlocks,
  effectBlocks,
  equationBlocks,
  fittingBlocks,
  meaningsTable,
  summaryBlocks,
} from '../support/results';

const modelOf = (spec) => projectWith(reference.csv, spec);
const summaryOf = (spec) => summaryBlocks(...modelOf(spec));
const noticeOf = (blocks, code) => blocks.find((block) => block.code === code);
const fixed = (project, { fixes: [{ command, args }] }) => applyCommand(project, command, args);

describe.each(cases.map(({ spec, tables }) => [spec.formula, spec, tables]))('%s', (_, spec, tables) => {
  test.each(Object.keys(tables))('has the %s of R', (id) => {
    const rows = rowsOf(tableBlocks(projectOf(reference.csv, [spec]), [id], { means: 'a' }), id);
    for (const [key, want] of Object.entries(tables[id])) {
      const got = (id === 'observations' ? rows.slice(0, 10) : rows).map((row) => row[key] ?? NaN);
      // R finds Tukey's quantiles to about four decimals.
      expectDigits(got, want, id === 'pairs' ? 4 : 6, 1e-9);
    }
  });
});

const CLAIM =
  /^(?<where>.*), (?<subject>the odds of .* are|.* is) (?<size>[\d.e−]+)(?<percent>%)? (?<way>higher|lower) (?:with each rise of 1 in (?<number>\w+)$|with each 1% rise in (?<grown>\w+)|for a (?<level>\w+) than for (?<base>ash))/;
const numberOf = (text) => Number(text.replaceAll('−', '-'));

const models = fc
  .record({
    opening: fc.constantFrom('logistic(answer', 'probit(flag', 'poisson(count', 'negbin(wide', 'gamma(cost'),
    terms: fc.constantFrom(
      'x + a',
      'x * a',
      'log(x) + a',
      'a / x',
      'x + hours',
      'log(hours) + a',
      'x + I(x^2) + a',
      'year + a',
      'year + I(year^2)',
    ),
    offset: fc.constantFrom('', ' + offset(log(hours))', ' + offset(hours/20)'),
  })
  .map(({ opening, terms, offset }) => `${opening} ~ ${terms}${offset})`);

test('every stated ratio or difference is that between two predictions', () => {
  let checked = 0;
  fc.assert(
    fc.property(models, fc.integer({ min: 2, max: 8 }), (formula, x) => {
      const [project, model] = modelOf(formula);
      const fit = fitOf(project, model);
      for (const { meaning } of meaningsTable(project, model).rows) {
        const claim = CLAIM.exec(meaning.slice(0, -1))?.groups;
        if (!claim || /slope|aside/.test(meaning)) continue;
        const { where, subject, number, grown, level, base } = claim;
        const from = { x, hours: 7, year: 2001, a: base ?? /\ba (\w+)/.exec(where)?.[1] ?? 'birch' };
        for (const [, name, value] of where.matchAll(/(\w+) = ([\d.]+)/g)) from[name] = Number(value);
        const change = level
          ? { a: level }
          : { [number ?? grown]: number ? from[number] + 1 : 1.01 * from[grown] };
        const pair = [from, { ...from, ...change }];
        const { table } = dataOf(
          Object.fromEntries(Object.keys(from).map((name) => [name, pair.map((row) => row[name])])),
        );
        const [before, after] = fit.predict({ table, rows: allRows(2) }, 'naive').map((mean, k) => {
          if (subject.startsWith('the odds')) return mean / (1 - mean);
          if (subject.startsWith('probit')) return fit.family.link(mean);
          return subject.includes('per unit of hours') ? mean / pair[k].hours : mean;
        });
        const stated = numberOf(claim.size) * (claim.way === 'higher' ? 1 : -1);
        const found = claim.percent ? 100 * (after / before - 1) : after - before;
        expect(Math.abs(found / stated - 1), `${formula}: ${meaning} Found ${found}.`).toBeLessThan(5e-3);
        checked++;
      }
    }),
    { seed: 1, numRuns: 80 },
  );
  expect(checked).toBeGreaterThan(120);
});

test('the printed equation, with its offset, gives the linear predictor', () => {
  fc.assert(
    fc.property(models, (formula) => {
      const [project, model] = modelOf(formula);
      const fit = fitOf(project, model);
      const [equation] = equationBlocks(project, model);
      const arithmetic = equationText({ ...equation, pieces: equation.pieces.slice(1) })
        .slice(1)
        .replaceAll('−', '-')
        .replaceAll('·', '*')
        .replaceAll('²', '^2')
        .replace(/(\d) (?=[a-z([])/g, '$1 * ')
        .replace(/\[a = (\w+)\]/g, '(a == "$1")');
      const worked = evaluate(parseExpression(arithmetic), project.table);
      fit
        .linear(fit)
        .fitted.forEach((eta, i) => expect(Math.abs(worked[i] - eta), formula).toBeLessThan(1e-3));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('under an exposure, the chart is of rates', () => {
  const [project, model] = modelOf('poisson(count ~ x + a + offset(log(hours)))');
  const [chart] = fittingBlocks(project, model);
  const [intercept, slope, birch] = cases[4].tables.coefficients.estimate;
  const line = chart.marks.find(({ type, series: level }) => type === 'line' && level === 'birch');
  expect(chart.y.label).toBe('count per unit of hours');
  expectDigits(
    line.y,
    line.x.map((x) => Math.exp(intercept + birch + slope * x)),
    7,
  );
  const rates = evaluate(parseExpression('count/hours'), project.table);
  const points = chart.marks.find(({ type }) => type === 'points');
  expect(points.y).toEqual(points.rows.map((row) => rates[row]));
});

test('even odds have a coefficient of 0, not of rounding', () => {
  const project = projectOf({ g: [...'aaaaaabbbb'], y: [0, 1, 0, 1, 0, 1, 1, 1, 1, 0] }, ['logistic(y ~ g)']);
  expect(tableRows(project, 'coefficients')[0].estimate).toBe(0);
});

test('the event is named, whichever it is', () => {
  const [project, model] = modelOf({
    formula: 'logistic(answer ~ x)',
    factors: [{ column: 'answer', reference: 'yes' }],
  });
  expect(textOf(summaryBlocks(project, model))).toMatch(
    /that answer is no,.*the odds of answer = no are [\d.]+% lower/,
  );
  expect(equationText(equationBlocks(project, model)[0])).toContain('logit(P(answer = no))');
  expect(effectBlocks(project, model)[1].y.label).toBe('P(answer = no)');
});

test('an overdispersed Poisson fit says so beside its coefficients, and one click mends it', () => {
  const [project, model] = modelOf('poisson(wide ~ x + a + offset(log(hours)))');
  const notice = noticeOf(summaryBlocks(project, model), 'overdispersed');
  expect(noticeOf(tableBlocks(project, ['coefficients']), 'overdispersed').message).toBe(notice.message);
  const mended = fixed(project, notice);
  expect(mended.models[0].spec.formula).toMatch(/^negbin/);
  expect(textOf(checksSection(mended))).toContain('no clear problem');
  expect(noticeOf(summaryOf('poisson(count ~ x + a + offset(log(hours)))'), 'overdispersed')).toBeUndefined();
});

test('a straight line on a yes/no response says that it leaves 0 to 1, and offers logistic', () => {
  const data = { x: series(20, (i) => i), y: series(20, (i) => (i > 11 || i === 8 ? 'Yes' : 'No')) };
  const [project, model] = projectWith(data, 'y ~ x');
  const notice = noticeOf(summaryBlocks(project, model), 'line-on-yes-no');
  // The line is 0.45 + (46.5/665)(x − 9.5).
  expect(notice.message).toContain(
    'that it is Yes. This one leaves 0 to 1 in 6 rows: it runs from −0.214 to 1.11.',
  );
  expect(textOf(checksSection(project))).toMatch(/a problem: response/);
  expect(fixed(project, notice).models[0].spec.formula).toBe('logistic(y ~ x)');
});

test('θ at infinity is said to be Poisson', () => {
  const [project, model] = projectWith(
    { x: series(30, (i) => i), y: series(30, (i) => 4 + (i % 3)) },
    'negbin(y ~ x)',
  );
  const notice = noticeOf(summaryBlocks(project, model), 'theta-infinite');
  expect(fixed(project, notice).models[0].spec.formula).toBe('poisson(y ~ x)');
});

test.each([
  ['logistic(sure ~ x + a)', /separation: a predicts sure without error in 27 rows/],
  ['negbin(none ~ x + a)', /none is 0 throughout a group that a sets apart/],
])('%s names its cause, and shows no figure for what is not finite', (formula, cause) => {
  const [project, model] = modelOf(formula);
  for (const id of ['coefficients', 'anova', 'means'])
    expect(textOf(tableBlocks(project, [id]))).toMatch(cause);
  expect(textOf(summaryBlocks(project, model))).not.toContain('not estimable');
  const { model: _, term, label, ...figures } = tableRows(project, 'coefficients').at(-1);
  expect([_, term, label]).toEqual([1, 'acedar', expect.stringContaining('cedar')]);
  expect(Object.values(figures).filter((value) => !Number.isNaN(value))).toEqual([]);
  expect(meaningsTable(project, model).rows.at(-1).meaning).toBe('It has no finite estimate.');
  expect(tableRows(project, 'means').at(-1).response).toBeNaN();
  expect(equationBlocks(project, model).map(({ type }) => type)).toEqual(['sentence']);
  expect(textOf(checksSection(project))).toMatch(/a problem: separation/);
});

test('a separated fit draws no surface', () => {
  const blocks = contourBlocks(...modelOf('logistic(sure ~ x + hours + a)'));
  expect(blocks.map(({ type }) => type)).toEqual(['sentence']);
});

function simulated(seed, count, draw) {
  const { uniform } = seededRandom(seed);
  const poisson = (mean) => {
    let events = 0;
    for (let time = -Math.log(uniform()); time < mean; time -= Math.log(uniform())) events++;
    return events;
  };
  const x = series(count, () => 4 * uniform() - 2);
  return { x, y: x.map((value) => draw(value, { uniform, poisson })) };
}

const chance = (eta, { uniform }) => Number(uniform() < 1 / (1 + Math.exp(-eta)));

test('a missing square is found, and added by its fix', () => {
  const project = projectOf(
    simulated(3, 500, (x, random) => chance(x - x * x + 1, random)),
    ['logistic(y ~ x)'],
  );
  const mended = fixed(project, noticeOf(checksSection(project), 'check-curvature'));
  expect(mended.models[0].spec.formula).toBe('logistic(y ~ x + I(x^2))');
});

test('too many zeros are found', () => {
  const data = simulated(4, 300, (x, { uniform, poisson }) =>
    uniform() < 0.3 ? 0 : poisson(Math.exp(1.5 + x / 4)),
  );
  expect(noticeOf(checksSection(projectOf(data, ['poisson(y ~ x)'])), 'check-zeros').tone).toBe('warning');
});

test.each([
  ['logistic', (x, random) => chance(x, random)],
  ['logistic', (x, random) => chance(x - x * x + 1, random), 'x + I(x^2)'],
  ['poisson', (x, { poisson }) => poisson(Math.exp(1 + x / 2))],
  ['poisson', (x, { poisson }) => poisson(Math.exp(-2.5 + x / 2))],
  ['gamma', (x, { uniform }) => -Math.exp(x) * Math.log(uniform() * uniform())],
])('a sound %s model is seldom faulted', (kind, draw, terms = 'x') => {
  const faulted = series(40, (seed) =>
    checksSection(projectOf(simulated(seed + 1, 200, draw), [`${kind}(y ~ ${terms})`])),
  ).filter((blocks) => blocks.some(({ tone }) => tone === 'warning'));
  expect(faulted.length).toBeLessThanOrEqual(6);
});

test('weights that are not whole are said to count as cases, until the errors are robust', () => {
  const csv = (w) => `x,y,w\n1,0,${w}\n2,1,20\n3,0,30\n4,1,40\n5,0,50\n6,1,60\n`;
  const weighted = (formula, w) => projectOf(csv(w), [{ formula, weights: 'w' }]);
  const warning = (project) => noticeOf(summaryBlocks(project, project.models[0]), 'sampling-weights');
  for (const formula of ['logistic(y ~ x)', 'poisson(y ~ x)']) {
    const project = weighted(formula, 10.5);
    expect(warning(project).message).toContain('those of 210.5 cases, from 6 rows');
    expect(warning(fixed(project, warning(project)))).toBeUndefined();
    expect(warning(weighted(formula, 10))).toBeUndefined();
  }
  expect(warning(weighted('gamma(x ~ y)', 10.5))).toBeUndefined();
});
