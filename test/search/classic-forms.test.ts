import { expect, test } from 'vitest';
import { remarkNotices } from '../../core/report/sections/search/remarks';
import { classicForms } from '../../core/search/classic-forms';
import { allRows, rowSet } from '../../core/table/rows';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';

const table = createTable([
  numberColumn('y', [2, 5, 6, 14, 13, 30]),
  numberColumn('x', [1, 2, 3, 4, 5, 6]),
  numberColumn('debt', [3, 0, 1, 4, 2, 8]),
  { ...numberColumn('lx', [2, 3, 4, 5, 6, 7].map(Math.log)), formula: 'log(x + 1)' },
  factorColumn('g', [...'ababab']),
]);

/** The least-squares forms. */
function formsOf(formula, rows = allRows(6)) {
  const { forms, remarks } = classicForms({ table, rows }, { formula });
  return {
    formulas: forms.map(({ spec }) => spec.formula).filter((text) => !/^(gamma|poisson|negbin)\(/.test(text)),
    said: remarkNotices(remarks)
      .map(({ message }) => message)
      .join(' '),
  };
}

test('a computed logarithm is not logged again', () => {
  const { formulas, said } = formsOf('y ~ lx');
  expect(formulas).toEqual(['y ~ lx', 'log(y) ~ lx']);
  expect(said).toContain('lx (already a logarithm)');
});

test.each(['y ~ x', 'log10(y) ~ log2(x)', 'sqrt(y) ~ I(1/x)'])(
  '%s leads to the same four forms',
  (formula) => {
    expect(formsOf(formula)).toEqual({
      formulas: ['y ~ x', 'y ~ log(x)', 'log(y) ~ x', 'log(y) ~ log(x)'],
      said: '',
    });
  },
);

test('logs only positive numeric predictors, and names the others', () => {
  const { formulas, said } = formsOf('y ~ center(x) * g + debt');
  expect(formulas[3]).toBe('log(y) ~ center(log(x)) * g + debt');
  expect(said).toContain('g (a factor) and debt (zero or negative in row 2)');
});

test('factors alone have two forms', () => {
  expect(formsOf('y ~ g + factor(x)').formulas).toEqual(['y ~ g + factor(x)', 'log(y) ~ g + factor(x)']);
});

test('a response with a zero has no log forms, unless that row is not in use', () => {
  const { formulas, said } = formsOf('debt ~ x');
  expect(formulas).toEqual(['debt ~ x', 'debt ~ log(x)']);
  expect(said).toContain('debt is zero or negative in row 2');
  expect(formsOf('debt ~ x', rowSet([0, 2, 3, 4, 5])).formulas).toHaveLength(4);
});
