import { expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { projectFromImport } from '../../core/project/data/from-import';
import { fileNotices } from '../../core/project/data/import-notices';
import { after } from '../support/projects';

const imported = (cells) => importText(`g,y\n${cells.map((cell, row) => `"${cell}",${row}\n`).join('')}`);
const opened = (cells) => projectFromImport('Test', imported(cells), { path: 'a.csv', settings: {} });
const levelsOf = ({ table }) => table.columns[0].levels;
function fixed(project) {
  const [{ command, args }] = fileNotices(project)[0].fixes;
  return after(project, [command, args]);
}

test.each(['Ｏld Town', 'Old  Town', 'Old\tTown', 'Old\nTown', 'Old\u3000Town', '\x1B[1;32mOld Town\x1B[0m'])(
  '%j is the level that is commonly written Old Town',
  (odd) => {
    const { table, notices } = imported([odd, 'Old Town', 'Quay', 'Old Town']);
    expect([table.columns[0].levels, [...table.columns[0].codes], notices]).toEqual([
      ['Old Town', 'Quay'],
      [0, 0, 1, 0],
      [],
    ]);
  },
);

test('a level with no twin keeps its characters, and a power is no digit', () => {
  expect(levelsOf(imported(['50 ㎡', 'x 102', 'x 10²', 'Ａ群']))).toEqual([
    '50 ㎡',
    'x 102',
    'x 10²',
    'Ａ群',
  ]);
});

test.each(['OLD TOWN', 'Old Town.', 'OldTown', '<b>Old Town</b>&nbsp;', '**Old Town**'])(
  '%s stays apart until it is merged',
  (odd) => {
    const project = opened([odd, 'Old Town', 'Quay', 'Old Town']);
    expect([levelsOf(project).length, levelsOf(fixed(project))]).toEqual([3, ['Old Town', 'Quay']]);
  },
);

test.each([
  ['Jan Feb Mar Apr', 'Apr Feb Jan Mar'],
  ['März Mai Oktober Dezember', 'Dezember Mai März Oktober'],
  ['Thur Fri Sat Sun', 'Fri Sat Sun Thur'],
])('%s sort as in R, and by the calendar in one click', (calendar, alphabet) => {
  const project = opened(calendar.split(' '));
  expect([project, fixed(project)].map((each) => levelsOf(each).join(' '))).toEqual([alphabet, calendar]);
  expect(fileNotices(fixed(project))).toEqual([]);
});

test('names that are not all months are not offered the calendar', () => {
  expect(imported(['May', 'June', 'April', 'Tom']).notices).toEqual([]);
});

test('a notice names its rows, where a column has names for them', () => {
  const [{ message }] = importText('town,x\nAmes,1\nTroy,-99\nReno,3\nWaco,4\n').notices;
  expect(message).toContain('in row 2 (Troy).');
});
