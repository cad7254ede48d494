import { expect, test } from 'vitest';
import { seededRandom } from '../../core/numeric/random';
import { activeModel } from '../../core/project/results';
import { searchQueries } from '../../core/views/search';
import { textOf } from '../support/blocks';
import { series } from '../support/data';
import { after, projectOf } from '../support/projects';

const { normal } = seededRandom(3);
const x = series(40, () => normal());
const y = x.map((value) => 10 + 2 * value + normal());
const results = (project) => searchQueries.searchResults.run(project, { model: 1 })[0];

test('a search from the mean takes all columns, but no copy of the response and no saved residual', () => {
  const data = { x, y, ln: y.map((value) => Number(Math.log(value).toFixed(4))) };
  const project = after(projectOf(data, ['y ~ 1', 'sqrt(y) ~ x']), [
    'saveFitColumns',
    { id: 2, values: ['residual'] },
  ]);
  expect(textOf(results(project).blocks)).toMatch(/keeps 1 of 1 candidate: x\.[^]*ln \(it mirrors y/);
});

test('a model added from a search becomes the chosen one', () => {
  const project = projectOf({ x, y }, ['y ~ 1']);
  const { command, args } = results(project).adoption;
  expect(activeModel(after(project, [command, args])).spec.formula).toBe('y ~ x');
});
