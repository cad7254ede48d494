import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reportOf } from '../../core/report/document';
import { builtModel } from '../../core/views/built-model';
import { textOf } from '../support/blocks';
import { after, smallProject } from '../support/projects';

const shown = (project) => builtModel(project, project.models.at(-1));
const run = (project, name, args) => after(project, [name, { id: project.models.at(-1).id, ...args }]);

test('a search is claimed only for the formula that it chose', () => {
  const found = after(
    smallProject('y ~ x + z + g'),
    ['addFoundModel', { from: 1, stages: [{ kind: 'stepwise' }], formula: 'y ~ x + g' }],
    ['duplicateModel', { id: 2 }],
  );
  const claims = (project) => textOf(reportOf(project).blocks).includes('A search chose this model');
  const retyped = run(found, 'setFormula', { formula: 'y ~ z' });
  expect(claims(found)).toBe(true);
  expect(claims(retyped)).toBe(false);
  expect(claims(run(found, 'addTerms', { columns: ['z'] }))).toBe(false);
  expect(claims(run(retyped, 'setFormula', { formula: 'y~g+x' }))).toBe(true);
});

test.each([
  ['y ~ x + log(x)', 1, 'setTransform', { transform: 'sqrt' }, 'y ~ x + sqrt(x)'],
  [
    'y ~ x + I(x^2) + log(x)',
    0,
    'setTransform',
    { transform: 'sqrt' },
    'y ~ sqrt(x) + I(sqrt(x)^2) + log(x)',
  ],
  ['y ~ x + log(x)', 1, 'setScaling', { scaling: 'center' }, 'y ~ x + center(log(x))'],
  ['y ~ x + log(x)', 1, 'setUnits', { add: 1, multiply: 1, divide: 1 }, 'y ~ x + log(x + 1)'],
  ['y ~ x + log(x)', 1, 'setDegree', { degree: 2 }, 'y ~ x + log(x) + I(log(x)^2)'],
  ['y ~ x + I(x^2) + log(x)', 2, 'setDegree', { degree: 1 }, 'y ~ x + I(x^2) + log(x)'],
])('in %s, %i’s %s changes that form alone', (formula, term, name, args, expected) => {
  const project = smallProject(formula);
  const [form] = shown(project).terms[term].forms;
  expect(shown(run(project, name, { columns: ['x'], form, ...args })).formula).toBe(expected);
});

test('a transform that would lose a term is refused', () => {
  const project = smallProject('y ~ x + log(x)');
  const transform = (args) => () => run(project, 'setTransform', { columns: ['x'], ...args });
  expect(transform({ transform: 'sqrt' })).toThrow('several forms');
  expect(transform({ form: 'log(x)', transform: 'none' })).toThrow('already has that term');
});

test('weights go when their column becomes the response', () => {
  const project = smallProject({ formula: 'y ~ x', weights: 'z' });
  expect(shown(run(project, 'setResponse', { column: 'z' })).weights).toBeNull();
  expect(shown(run(project, 'setFormula', { formula: 'log(z) ~ x' })).weights).toBeNull();
  expect(shown(run(project, 'setFormula', { formula: 'I(y/z) ~ x' })).weights).toBe('z');
});

test('the units that were set are the units shown', () => {
  const factor = fc.constantFrom(1, -1, 1.8, 1000, -2.5e-4);
  const units = fc.record({ add: fc.integer({ min: -99, max: 99 }), multiply: factor, divide: factor });
  fc.assert(
    fc.property(units, (set) => {
      const project = run(smallProject('y ~ I(center(x)^2)'), 'setUnits', { columns: ['x'], ...set });
      expect(shown(project).predictors[0].units).toEqual({ ...set });
    }),
    { seed: 1, numRuns: 40 },
  );
  expect(shown(smallProject('y ~ I(2 * x + 6)')).predictors[0].units).toEqual({
    add: 3,
    multiply: 2,
    divide: 1,
  });
});

test('saved residuals, and what gives the response away, join a model only by name', () => {
  const project = after(
    smallProject('y ~ x'),
    ['saveFitColumns', { id: 1, values: ['residual'] }],
    ['defineColumn', { name: 'size', formula: 'abs(`Residual y`)' }],
  );
  expect(shown(run(project, 'setFormula', { formula: 'y ~ .' })).formula).toBe('y ~ x + z + g + h');
  const logged = after(project, ['defineColumn', { name: 'ly', formula: 'log(y)' }]);
  expect(shown(logged).withheld.toSorted()).toEqual(['Residual y', 'ly', 'size', 'y']);
});
