import { describe, expect, test } from 'vitest';
import { fileNotices, unsettledNotices } from '../../core/project/data/import-notices';
import { shownBlocks } from '../../core/report/shown';
import { series } from '../support/data';
import { after, reopened } from '../support/projects';
import { excludedRows, opened, reloadOf } from '../support/reloading';

const rename = (column, to) => ['renameColumn', { column, to }];
const messages = (project) => fileNotices(project).map(({ message }) => message);

describe('a notice about a renamed column', () => {
  const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Mon'];
  const text = (header) =>
    [header, ...DAYS.map((day, i) => `0${i + 2}/0${9 - i}/2026,${i === 1 ? 'a' : i * i},${day}`)].join('\n');
  // Each old name is also a word, or a cell, of its notice.
  const renames = [rename('In', 'when'), rename('a', 'depth'), rename('in', 'shift')];
  const project = opened(text('In,a,in'));
  const wanted = messages(opened(text('when,depth,shift')));

  test('reads as if the file had the new name, also when reopened or reloaded', () => {
    expect(wanted).toHaveLength(3);
    const renamed = after(project, ...renames);
    for (const each of [renamed, reopened(renamed), reloadOf(renamed, text('In,a,in')).result])
      expect(messages(each)).toEqual(wanted);
  });

  test('stays settled, and can still be settled', () => {
    const keep = (each) => after(each, ['settleDoubt', unsettledNotices(each)[0].fixes.at(-1).args]);
    expect(unsettledNotices(keep(after(keep(project), ...renames)))).toHaveLength(1);
  });
});

describe('an Exclude button that was drawn before rows were deleted', () => {
  const lines = series(
    20,
    (i) =>
      `${i === 12 ? 'Total' : 'abc'[i % 3]},${i === 12 ? '' : i + 1},${i % 7},${i === 12 ? 900 : (i * i) % 11}`,
  );
  const project = after(opened(['g,t,x,y', ...lines].join('\n')), [
    'setFormula',
    { id: null, formula: 'y ~ x' },
  ]);
  const errors = (standardErrors) => ['setStandardErrors', { id: 1, standardErrors }];
  const timed = ['setTime', { time: 't' }];

  test.each([
    ['an import', () => fileNotices(project)],
    ['an outlier', () => shownBlocks(project, 'checks')],
    [
      'a blank cluster',
      () => shownBlocks(after(project, errors({ kind: 'cluster', columns: ['t'] })), 'model'),
    ],
    ['a blank time', () => shownBlocks(after(project, timed, errors({ kind: 'newey-west' })), 'model')],
  ])('excludes the record that it named, for %s', (_, notices) => {
    const { command, args } = notices()
      .flatMap(({ fixes = [] }) => fixes)
      .findLast(({ label }) => label.startsWith('Exclude'));
    const pressedAfter = (rows) => excludedRows(after(project, ['deleteRows', { rows }], [command, args]));
    expect(pressedAfter([0, 1])).toEqual([10]);
    expect(pressedAfter([12])).toEqual([]);
  });
});
