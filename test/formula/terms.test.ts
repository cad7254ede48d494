import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { termLabel } from '../../core/formula/label';
import { parseExpression, renameColumn } from '../../core/formula/parse';
import { printExpression, quoteName } from '../../core/formula/print';
import { printFormula } from '../../core/formula/print-formula';
import { expandFormula, termKey, termName } from '../../core/formula/terms';
import { attempt } from '../../core/notice/notice';

const names = (text) => expandFormula(text, ['y', 'a', 'b', 'c']).terms.map(termName);

describe('terms are those of R’s terms()', () => {
  test.each([
    ['y ~ a * b + c', 'a b c a:b'],
    ['y ~ b:a + a', 'a b:a'],
    ['y ~ (a + b + c)^2 - a:c', 'a b c a:b b:c'],
    ['y ~ a * b * c', 'a b c a:b a:c b:c a:b:c'],
    ['y ~ a / b / c', 'a a:b a:b:c'],
    ['y ~ (a + b) / c', 'a b a:b:c'],
    ['y ~ a + b %in% a', 'a a:b'],
    ['log(y) ~ . - b', 'a c'],
    ['y ~ .^2', 'a b c a:b a:c b:c'],
    ['y ~ a^2 + I(a^2)', 'a I(a^2)'],
    ['y ~ I(a/100000)', 'I(a/1e+05)'],
  ])('%s', (text, expected) => expect(names(text).join(' ')).toBe(expected));

  test.each([
    ['y ~ a', true],
    ['y ~ 0 + a', false],
    ['y ~ a - 1', false],
    ['y ~ -1 + a', false],
    ['y ~ 0 + a + 1', true],
    ['y ~ a - 0', true],
  ])('intercept of %s', (text, expected) => expect(expandFormula(text).intercept).toBe(expected));
});

test.each([
  ['y ~ log(x + z', /never closed/, '('],
  ['y ~ x)', /closes nothing/, ')'],
  ['y ~ unit price', /backticks/, 'price'],
  ['y ~ x +', /ends too soon/, '+'],
  ['y ~ `x', /never closed/, '`'],
  ['y ~ 2 * x', /I\(2 \* x\)/, '2'],
  ['~ x', /response/, '~'],
])('the error in %s points at its cause', (text, message, culprit) => {
  const error = attempt(() => expandFormula(text));
  expect(error.message).toMatch(message);
  expect(text.slice(error.span.start, error.span.end)).toBe(culprit);
});

test('formulas past the limits are refused', () => {
  expect(() => expandFormula(`y ~ ${'('.repeat(500)}x${')'.repeat(500)}`)).toThrow(/nested/);
  const many = Array.from({ length: 40 }, (_, i) => `x${i}`);
  expect(() => expandFormula(`y ~ ${many.join('*')}`)).toThrow(/too many terms/);
  expect(
    expandFormula(`y ~ ${Array.from({ length: 1999 }, (_, i) => `x${i}`).join('+')}`).terms,
  ).toHaveLength(1999);
});

test('a power outside I() is noticed', () => {
  expect(expandFormula('y ~ x^2 + (a + b)^2').idlePowers).toMatchObject([
    { power: 2, span: { start: 4, end: 7 } },
  ]);
});

test('a sign binds less tightly than a power', () => {
  expect(parseExpression('-x^2')).toMatchObject({ type: 'unary', inner: { operator: '^' } });
});

test.each([
  'y ~ a * b',
  'y ~ z + a * b * c',
  'y ~ (a + b + c)^2',
  'y ~ (x + I(x^2)) * f',
  'y ~ 0 + a + a:b',
  'y ~ 1',
])('%s prints as it was written', (text) => expect(printFormula(expandFormula(text))).toBe(text));

test('printing keeps the terms and their order', () => {
  const term = fc
    .uniqueArray(fc.constantFrom('a', 'b', 'c', 'd'), { minLength: 1 })
    .map((list) => list.join(':'));
  fc.assert(
    fc.property(fc.array(term, { minLength: 1, maxLength: 12 }), (terms) => {
      const formula = expandFormula(`y ~ ${terms.join(' + ')}`);
      expect(expandFormula(printFormula(formula)).terms.map(termKey)).toEqual(formula.terms.map(termKey));
    }),
    { seed: 1 },
  );
});

test('any name survives quoting and renaming', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), (name) => {
      expect(parseExpression(quoteName(name))).toMatchObject({ type: 'column', name });
      const renamed = expandFormula(renameColumn('log(x) ~ xx +  I(x^2)', 'x', name));
      expect(printExpression(renamed.response)).toBe(`log(${quoteName(name)})`);
      expect(renamed.terms.map(termLabel)).toEqual(['xx', `${name}²`]);
    }),
    { seed: 2 },
  );
});
