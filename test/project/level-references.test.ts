import { expect, test } from 'vitest';
import { workingData } from '../../core/project/working-data';
import { after, projectOf } from '../support/projects';

const DATA = 'g,x\na,1\nb,2\na,3\nc,4\nb,5\na,6\n';
const rename = (from, to) => ['renameLevels', { column: 'g', renames: [{ from, to }] }];
const define = (name, formula) => ['defineColumn', { name, formula }];
const rowsOf = (project) => [...workingData(project).rows];

test.each([
  ['passes it on', 'ifelse(x > 1, g, "low")', [2, 5]],
  ['also spells it out', 'ifelse(x < 5, g, "a")', [0, 2, 4, 5]],
  ['only spells it out', 'ifelse(g == "b", "a", "z")', [1, 4]],
])('renaming a level keeps the rows of a filter on a computed column that %s', (_, formula, rows) => {
  const project = after(projectOf(DATA), define('k', formula), ['setFilter', { column: 'k', levels: ['a'] }]);
  expect(rowsOf(project)).toEqual(rows);
  expect(rowsOf(after(project, rename('a', 'Alpha')))).toEqual(rows);
});

test('a renamed level is followed through a chain of computed columns, and into models', () => {
  const project = after(
    projectOf(DATA, [{ formula: 'x ~ k', factors: [{ column: 'k', reference: 'b' }] }]),
    define('k', 'ifelse(x > 1, g, "low")'),
    define('m', 'ifelse(k == "b" | g == "c", k, "rest")'),
    ['setFilter', { column: 'm', levels: ['b'] }],
    rename('b', 'Beta'),
  );
  expect(rowsOf(project)).toEqual([1, 4]);
  expect(project.models[0].spec.factors).toEqual([{ column: 'k', reference: 'Beta' }]);
});
