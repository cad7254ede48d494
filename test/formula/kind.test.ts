import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { fitModel } from '../../core/estimators/fit-model';
import { readSettings } from '../../core/estimators/settings';
import { withoutDot } from '../../core/formula/edit/text';
import { parseFormula, renameColumn } from '../../core/formula/parse';
import { printFormula } from '../../core/formula/print-formula';
import { expandFormula } from '../../core/formula/terms';
import { coefficients } from '../../core/infer/estimates';
import { ladderFormulas } from '../../core/infer/ladder';
import { attempt } from '../../core/notice/notice';
import { applyCommand } from '../../core/project/commands';
import { modelTerms } from '../../core/project/model-name';
import { specKey } from '../../core/model/key';
import { runSearch } from '../../core/search/run';
import { STAGE_KINDS, stageSchema } from '../../core/search/settings';
import { small } from '../support/data';
import { smallProject } from '../support/projects';

/** The message, and the text that it points at. */
function refusal(text, work) {
  const { message, span } = attempt(work);
  return [message, text.slice(span.start, span.end)];
}

describe('a formula that names its kind', () => {
  test('is least squares in lm()', () => {
    const estimates = (formula) => coefficients(fitModel({ formula }, small));
    expect(estimates(' lm ( log(y) ~ x * g ) ')).toEqual(estimates('log(y) ~ x * g'));
    expect(specKey({ formula: 'lm(y ~ x)' })).toBe(specKey({ formula: 'y ~ x' }));
  });

  test('is another model under another kind or setting, but not in another order', () => {
    const formulas = ['y ~ x', 'k(y ~ x)', 'k(y ~ x, a = 1, b = 2)', 'k(y ~ x, a = 2, b = 2)'];
    expect(new Set(formulas.map((formula) => specKey({ formula }))).size).toBe(4);
    expect(specKey({ formula: 'k(y~x,b=2,a=1)' })).toBe(specKey({ formula: formulas[2] }));
  });

  test('keeps it when printed, spelt out, renamed and named', () => {
    const formula = 'k(y ~ x + g, family = g, subset = g == "a")';
    expect(printFormula(expandFormula(formula))).toBe(formula);
    expect(withoutDot('k(y ~ . + x^2, a = 1)', ['y', 'x'])).toBe('k(y ~ x + x^2, a = 1)');
    expect(renameColumn(formula, 'g', 'k')).toBe('k(y ~ x + k, family = g, subset = k == "a")');
    expect(renameColumn('k(y ~ k)', 'k', 'x')).toBe('k(y ~ x)');
    const models = ['lm(y ~ x)', 'k(y ~ x, a = 1)'].map((text, k) => ({
      id: k + 1,
      spec: { formula: text },
    }));
    expect(models.map((model) => modelTerms(models, model))).toEqual(['x', 'k, a = 1: x']);
  });

  test.each([
    ['addTerms', { columns: ['g'] }],
    ['applyTemplate', { columns: ['x', 'z'], template: 'second-order' }],
    ['setDegree', { columns: ['x'], degree: 2 }],
    ['removeColumnTerms', { columns: ['x'] }],
    ['setResponse', { column: 'z' }],
    ['setResponseTransform', { transform: 'log' }],
    ['setIntercept', { intercept: false }],
    ['newModel', {}],
    ['tryOtherForms', {}],
  ])('keeps it through %s', (command, args) => {
    const { models } = applyCommand(smallProject('lm(y ~ x)'), command, { id: 1, ...args });
    expect(models.at(-1).spec.formula).not.toBe('lm(y ~ x)');
    for (const { spec } of models.slice(0, 4)) expect(parseFormula(spec.formula).kind.name).toBe('lm');
  });

  test('keeps it through searches and ladders', () => {
    const spec = { formula: 'lm(y ~ x + z)' };
    for (const formula of ladderFormulas(fitModel(spec, small))) expect(formula).toMatch(/^lm\(/);
    for (const kind of STAGE_KINDS) {
      const [{ chosen }] = runSearch(spec, [stageSchema.parse({ kind, confidence: 0.95 })], small);
      expect(chosen.kind.name).toBe('lm');
    }
  });

  test.each([
    ['ln(y ~ x)', 'There is no kind of model named ln. Did you mean lm?', 'ln'],
    ['lm(y ~ x, data = d)', 'lm() has no setting named data. It takes subset.', 'data'],
    ['lm(y ~ x) + z', '“+” was not expected here.', '+'],
    ['lm(y ~ xx)', 'There is no column named xx. Did you mean x?', 'xx'],
  ])('refuses %s', (formula, message, marked) => {
    expect(refusal(formula, () => fitModel({ formula }, small))).toEqual([message, marked]);
  });
});

describe('the settings of a kind', () => {
  const settings = z.object({
    alpha: z.number().min(0).max(1).default(0.5),
    family: z.enum(['normal', 'logistic']).optional(),
  });
  const read = (text) => readSettings({ name: 'k', settings }, parseFormula(text).kind.settings);

  test('are numbers and words, with defaults', () => {
    expect(read('k(y ~ x)')).toEqual({ alpha: 0.5 });
    expect(read('k(y ~ x, family = logistic, alpha = 1/4)')).toEqual({ alpha: 0.25, family: 'logistic' });
  });

  test.each([
    ['k(y ~ x, alfa = 1)', /no setting named alfa\. Did you mean alpha\?/, 'alfa'],
    ['k(y ~ x, alpha = -2)', /alpha cannot be -2/, '-2'],
    ['k(y ~ x, family = "odd")', /family cannot be "odd"/, '"odd"'],
    ['k(y ~ x, alpha = 1, alpha = 0)', /alpha is set twice/, 'alpha'],
  ])('refuse %s', (text, message, marked) => {
    expect(refusal(text, () => read(text))).toEqual([expect.stringMatching(message), marked]);
  });
});
