import { describe, expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { importText } from '../../core/import/import';
import { mergeSettings } from '../../core/import/settings';
import { projectFromImport } from '../../core/project/data/from-import';
import { withRowsFromFile } from '../../core/project/prediction/rows';
import { createProject } from '../../core/project/project';
import { reloadSettings, secondFileSettings } from '../../core/project/validation/second-file';
import { dataBlocks } from '../../core/report/sections/data/data';
import { createTable } from '../../core/table/table';
import { contents, read } from '../import/support';
import { after } from '../support/projects';
import { reloadOf } from '../support/reloading';
import { summaryBlocks } from '../support/results';

const open = (text, settings = {}) =>
  projectFromImport('Test', importText(text, settings), { path: 'a.csv', settings });
const doubtsOf = (project, formula) => {
  const fitted = after(project, ['setFormula', { id: null, formula }]);
  return summaryBlocks(fitted, fitted.models.at(-1)).filter(({ doubt }) => doubt);
};
const codesOf = (project, formula) => doubtsOf(project, formula).map(({ code }) => code);
const keep = (project, { fixes }) => after(project, [fixes.at(-1).command, fixes.at(-1).args]);

const TEXT =
  'day,x,z,y\n03/04/2026,1,4,2\n05/09/2026,2,oops,5\n11/02/2026,3,1,4\n01/07/2026,4,8,9\n02/12/2026,5,3,7\n';

describe('an open doubt', () => {
  test('stands beside the models that it bears on, through renames, computed columns, dismissal and new rows', () => {
    const project = after(
      open(TEXT),
      ['renameColumn', { column: 'z', to: 'depth' }],
      ['defineColumn', { name: 'twice', formula: '2 * depth' }],
      ['dismissDataNotices'],
      ['insertRows', { at: 0, count: 1 }],
    );
    expect(['y ~ x', 'y ~ day', 'y ~ twice'].map((formula) => codesOf(project, formula))).toEqual([
      [],
      ['ambiguous-date'],
      ['words-among-numbers'],
    ]);
  });

  test('goes once it is kept, also after a reload, and the report says so', () => {
    const project = open(TEXT);
    const statuses = (some) =>
      dataBlocks(some)
        .find(({ id }) => id === 'reading')
        .rows.map(({ standing }) => standing);
    const kept = keep(project, doubtsOf(project, 'y ~ day')[0]);
    expect([project, kept].map(statuses)).toEqual([
      ['Still in doubt', 'Still in doubt'],
      ['Still in doubt', 'Confirmed'],
    ]);
    expect(kept.data.spelling.dateOrder).toBe('month-first');
    const again = reloadOf(kept, TEXT).result;
    expect(codesOf(again, 'y ~ day')).toEqual([]);
    expect(again.data.spelling.dateOrder).toBe('month-first');
  });

  test('about a pasted table outlasts the next edit', () => {
    const range = { top: 0, bottom: 0, left: 1, right: 1 };
    const project = after(
      createProject('Test', createTable([])),
      ['pasteTable', { text: TEXT }],
      ['typeCell', { range, text: '6' }],
    );
    expect(codesOf(project, 'y ~ day')).toEqual(['ambiguous-date']);
  });

  test('is not needed for stray quotes, whose rows all reach the model and whose reading is in the report', () => {
    const project = open('g,x\na,1\n"big,2\nc,3\n12",4\nd,5\n');
    const { rows } = dataBlocks(project).find(({ id }) => id === 'reading');
    expect([project.table.rowCount, rows[0].choice]).toEqual([5, expect.stringMatching(/opening quote/)]);
  });

  test('goes once its cells are mended', () => {
    const range = { top: 1, bottom: 1, left: 2, right: 2 };
    expect(codesOf(after(open(TEXT), ['typeCell', { range, text: '6' }]), 'y ~ z')).toEqual([]);
  });

  test.each([
    ['g,x\na,1\nb,2\n', true],
    ['g,x\na,1\nb,2\nc,4\nTotal,7\n', false],
    ['g,x\na,1\nb,2,3\nc,4\nd,5\n', false],
  ])('the report says that no row of %j was left out: %s', (text, isSaid) => {
    const [opening] = dataBlocks(after(open(text), ['dismissDataNotices']));
    expect(sentenceText(opening).includes('No row was left out')).toBe(isSaid);
  });
});

describe('a later file', () => {
  const dayFirst = 'x,k\n25/03/2026,a\n';
  const commas = 'x\tk\n1,5\ta\n2\tb\n';
  test.each([
    ['follows the date order', dayFirst, 'x\n01/11/2026\n', ['2026-11-01']],
    ['proves another order', dayFirst, 'x\n01/11/2026\n01/25/2026\n', ['2026-01-11', '2026-01-25']],
    ['proves it in another column', dayFirst, 'x,z\n01/11/2026,01/25/2026\n', ['2026-01-11']],
    ['follows the decimal comma', commas, 'x\tk\n1,375\ta\n', [1.375]],
    ['follows its thousands mark', commas, 'x\tk\n1.375\ta\n', [1375]],
    ['proves a decimal point', commas, 'x\tk\n1.375\ta\n2.5\tb\n', [1.375, 2.5]],
    ['follows the decimal point', 'x;k\n1.5;a\n', 'x;k\n1,375;a\n', [1375]],
    ['follows the century', 'x\n3/14/25\n3/14/31\n3/14/47\n', 'x\n5/25/26\n', ['1926-05-25']],
    ['follows a missing code', 'x\n1\n2\n3\n-99\n', 'x,k\n-99,a\n', [null]],
    ['keeps a true negative value', 'x\n-120\n-99\n3\n', 'x\n-99\n5\n', [-99, 5]],
    [
      'follows a year that comes first',
      'x\n24-01-30\n24-01-31\n24-02-01\n24-02-02\n',
      'x\n24-02-05\n',
      ['2024-02-05'],
    ],
    ['keeps amounts as numbers', 'x\n100\n120\n', 'x\n095\n', [95]],
  ])('%s', (_, first, later, values) => {
    const project = open(first);
    expect(read(later, secondFileSettings(project)).x).toEqual(values);
    expect(read(later, reloadSettings(project)).x).toEqual(values);
  });

  test('overrules even the user’s choice with its own proof', () => {
    const project = open('x\n03/04/2026\n', { columns: [{ name: 'x', dateOrder: 'day-first' }] });
    const settings = secondFileSettings(project);
    expect(['x\n01/02/2026\n', 'x\n01/22/2026\n'].map((text) => read(text, settings).x)).toEqual([
      ['2026-02-01'],
      ['2026-01-22'],
    ]);
  });

  test('keeps categories as they are spelt, unless it is a mended version of the same file', () => {
    const project = open('x\nnone\n5.0\nnone\n5.0\n');
    expect(
      [secondFileSettings, reloadSettings].map((settings) => read('x\n5.0\n', settings(project)).x),
    ).toEqual([['5.0'], [5]]);
  });

  test('has a notice that reverses what it followed', () => {
    const project = open(dayFirst);
    const settings = secondFileSettings(project);
    const text = 'x\n01/11/2026\n';
    const { prediction } = withRowsFromFile(project, 'b.csv', importText(text, settings), settings);
    expect(contents(prediction.rows).x).toEqual(['2026-11-01']);
    expect(read(text, mergeSettings({}, prediction.notices[0].fixes[0].args.settings)).x).toEqual([
      '2026-01-11',
    ]);
  });
});
