import { expect, test } from 'vitest';
import { columnNames } from '../../core/table/table';
import { after } from '../support/projects';
import { opened, reloadOf, typed } from '../support/reloading';

const project = after(opened('id,x,y\na,1,5\nb,2,7\nc,4,8\n'), typed(0, 3, 'checked'), [
  'defineColumn',
  { name: 'twice', formula: '2 * y' },
]);
const own = columnNames(project.table).slice(3);

test.each([
  ['gains', 'u,v,id,x,y\n0,0,a,1,5\n0,0,b,2,7\n0,0,c,4,8\n', ['u', 'v', 'id', 'x', 'y', ...own]],
  ['loses and gains', 'id,y,u\na,5,0\nb,7,0\nc,8,0\n', ['id', 'y', ...own, 'u']],
])('added columns stay beside their neighbour when the file %s columns', (_, text, names) => {
  expect(own).toHaveLength(2);
  expect(columnNames(reloadOf(project, text).result.table)).toEqual(names);
});
