import { expect, test } from 'vitest';
import { searchBehind } from '../../core/project/search/searches';
import { after, reopened, smallProject } from '../support/projects';

const found = (kind) =>
  after(smallProject('y ~ 1'), ['addFoundModel', { from: 1, stages: [{ kind }], formula: 'y ~ x + z' }]);

test.each([
  ['stepwise', 'Stepwise by AIC, in another form'],
  ['forms', undefined],
])('other forms of a model found by %s claim only its terms', (kind, foundBy) => {
  const forms = after(found(kind), ['tryOtherForms', { id: 2 }]).models.slice(2);
  expect(new Set(forms.map((form) => form.foundBy))).toEqual(new Set([foundBy]));
  expect(forms.filter(searchBehind)).toEqual([]);
});

test('a saved model names its search only if it is the one that the search chose', () => {
  const project = found('stepwise');
  const retyped = (formula) =>
    reopened({ ...project, models: [{ ...project.models[1], spec: { formula } }] }).models[0];
  expect(retyped('y ~ x').foundBy).toBeUndefined();
  expect(retyped('y~z+x').foundBy).toBe('Stepwise by AIC');
  expect(searchBehind(retyped('y~z+x'))).toBeDefined();
});

test.each(['later(y ~ x)', 'lm(y ~ x, later = 1)'])('%s is from a newer version', (formula) => {
  expect(() => reopened(smallProject(formula))).toThrow(/newer Fitbench.*later/);
});
