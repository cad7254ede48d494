import { expect, test } from 'vitest';
import { withNamesAsSpelt } from '../../core/formula/edit/text';
import { after, projectOf } from '../support/projects';

test('a name in another case means the one column that has it', () => {
  const formula = 'log(sales) ~ `unit price`';
  const project = after(projectOf('SALES,Unit Price\n3,1\n5,2\n8,3\n9,5'), [
    'setFormula',
    { id: null, formula },
  ]);
  expect(project.models[0].spec.formula).toBe('log(SALES) ~ `Unit Price`');
});

test('an exact name wins, and a name that two columns could mean is left to be refused', () => {
  expect(withNamesAsSpelt('y ~ x + X', ['y', 'x', 'X'])).toBe('y ~ x + X');
  expect(withNamesAsSpelt('y ~ ab', ['y', 'Ab', 'aB'])).toBe('y ~ ab');
});
