import { expect, test } from 'vitest';
import { fitOf } from '../../core/project/results';
import { builtModel } from '../../core/views/built-model';
import { series } from '../support/data';
import { after, projectOf } from '../support/projects';

const tried = series(30, (i) => 12 + (i % 5));
const won = series(30, (i) => (i * 7) % 11);
const DATA = {
  x: series(30, (i) => i / 4 - 2),
  size: series(30, (i) => 1.5 + ((i * 5) % 13) / 3),
  passed: series(30, (i) => (i % 3 ? 'Yes' : 'No')),
  flag: series(30, (i) => Number(i % 4 === 1)),
  sure: series(30, (i) => (i % 5 ? 'TRUE' : 'FALSE')),
  grade: series(30, (i) => 'abc'[i % 3]),
  won,
  tried,
  share: won.map((count, i) => count / tried[i]),
  years: series(30, (i) => 0.5 + (i % 4)),
};

const edited = (spec, ...steps) =>
  after(projectOf(DATA, [spec]), ...steps.map(([name, args]) => [name, { id: 1, ...args }]));
const specAfter = (spec, ...steps) => edited(spec, ...steps).models.at(-1).spec;
const viewOf = (project) => builtModel(project, project.models.at(-1)).response;
const suited = (spec) => viewOf(edited(spec)).kinds.flatMap(({ name, isSuited }) => (isSuited ? [name] : []));
const EXPOSED = 'poisson(won ~ x + offset(log(years)))';
const SHARE = { formula: 'logistic(share ~ x)', weights: 'tried' };

test.each([
  ['passed', 'Yes'],
  ['flag', '1'],
  ['sure', 'TRUE'],
])('%s gets a logistic model of the event %s', (column, event) => {
  const project = after(projectOf(DATA), ['setResponse', { id: null, column }]);
  expect(project.models[0].spec.formula).toBe(`logistic(${column} ~ 1)`);
  expect(viewOf(project)).toMatchObject({ outcome: { event }, transform: undefined, trials: undefined });
});

test.each(['passed', 'flag', 'sure'])('switching the event of %s turns each probability over', (column) => {
  const predicted = (project) => {
    const fit = fitOf(project, project.models[0]);
    return [...fit.predict(fit, 'naive')];
  };
  const formula = `logistic(${column} ~ x)`;
  const before = predicted(edited(formula));
  expect(predicted(edited(formula, ['switchEvent']))).toEqual(before.map((p) => expect.closeTo(1 - p, 9)));
  expect(predicted(edited(formula, ['switchEvent'], ['switchEvent']))).toEqual(before);
});

test.each([
  ['log(size) ~ x + passed', 'passed', 'logistic(passed ~ x)'],
  ['probit(passed ~ x)', 'flag', 'probit(flag ~ x)'],
  ['logistic(passed ~ x)', 'size', 'size ~ x'],
  [EXPOSED, 'tried', 'poisson(tried ~ x + offset(log(years)))'],
  [EXPOSED, 'size', 'size ~ x'],
  [EXPOSED, 'flag', 'logistic(flag ~ x)'],
  ['log(size) ~ x', 'years', 'log(years) ~ x'],
])('%s with the response %s is %s', (formula, column, expected) => {
  expect(specAfter(formula, ['setResponse', { column }]).formula).toBe(expected);
});

test.each([
  ['log(size) ~ x', 'gamma', 'gamma(size ~ x)'],
  ['log(won + 1) ~ x', 'poisson', 'poisson(won ~ x)'],
  [EXPOSED, 'negbin', 'negbin(won ~ x + offset(log(years)))'],
  [EXPOSED, 'lm', 'won ~ x'],
  ['passed ~ x', 'logistic', 'logistic(passed ~ x)'],
])('%s as %s is %s', (formula, kind, expected) => {
  expect(specAfter(formula, ['setKind', { kind }]).formula).toBe(expected);
});

test('the kinds on offer follow the response', () => {
  expect(suited('x ~ size')).toEqual(expect.not.arrayContaining(['logistic', 'poisson', 'gamma']));
  expect(suited('log(size) ~ x')).toContain('gamma');
  expect(suited('won ~ x')).toEqual(expect.arrayContaining(['lm', 'poisson', 'negbin']));
  expect(suited('won ~ x')).not.toContain('gamma');
  expect(suited('passed ~ x')).toEqual(expect.arrayContaining(['lm', 'logistic', 'probit']));
});

test('what does not suit is refused with its cause', () => {
  expect(() => edited('won ~ x', ['setKind', { kind: 'gamma' }])).toThrow(/won is 0 in rows 1, 12 and 23/);
  expect(() => edited('size ~ x', ['setKind', { kind: 'poisson' }])).toThrow(/not a whole number/);
  expect(() => edited('size ~ x', ['setResponse', { column: 'grade' }])).toThrow(/has 3 of them/);
  expect(() => edited(EXPOSED, ['setExposure', { column: 'grade' }])).toThrow(/must be numbers/);
  expect(() => edited('size ~ x', ['setKind', { kind: 'gama' }])).toThrow(/gamma/);
});

test('an exposure leaves the terms, and is passed over when all the others are added', () => {
  const project = edited('poisson(won ~ x + years)', ['setExposure', { column: 'years' }]);
  expect(project.models[0].spec.formula).toBe(EXPOSED);
  expect(viewOf(project).exposure).toEqual({ column: 'years' });
  expect(builtModel(project, project.models[0]).withheld).toContain('years');
  expect(specAfter(EXPOSED, ['setExposure', { column: null }]).formula).toBe('poisson(won ~ x)');
});

test('a count out of its trials and the share itself give one model', () => {
  const [ofCount, ofShare] = ['won', 'share'].map((column) => {
    const kinds = viewOf(edited(`${column} ~ x`)).kinds;
    expect(kinds.find(({ name }) => name === 'logistic').trials).toContain('tried');
    const project = edited(`${column} ~ x + tried`, ['setKind', { kind: 'logistic', trials: 'tried' }]);
    expect(viewOf(project)).toMatchObject({ column, trials: expect.arrayContaining(['tried']) });
    const fit = fitOf(project, project.models[0]);
    return [...fit.predict(fit, 'naive')];
  });
  expect(ofCount).toEqual(ofShare.map((p) => expect.closeTo(p, 10)));
  // At the maximum, the fitted events add up to the observed ones.
  expect(ofCount.reduce((sum, p, i) => sum + p * tried[i] - won[i], 0)).toBeCloseTo(0, 7);
});

test('trials stay with their share', () => {
  expect(specAfter(SHARE, ['setResponse', { column: 'passed' }]).weights).toBeUndefined();
  expect(specAfter(SHARE, ['setResponse', { column: 'size' }]).weights).toBeUndefined();
  expect(specAfter(SHARE, ['setKind', { kind: 'probit' }]).weights).toBe('tried');
});

test('a new model keeps the kind, the event, the exposure and the trials', () => {
  expect(viewOf(edited('probit(passed ~ x)', ['switchEvent'], ['newModel']))).toMatchObject({
    kind: 'probit',
    outcome: { event: 'No' },
  });
  expect(specAfter(EXPOSED, ['newModel']).formula).toBe('poisson(won ~ 1 + offset(log(years)))');
  expect(specAfter(SHARE, ['newModel'])).toEqual({ formula: 'logistic(share ~ 1)', weights: 'tried' });
});
