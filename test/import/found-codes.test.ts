import { expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { dataCommands } from '../../core/project/data/commands';
import { projectFromImport } from '../../core/project/data/from-import';
import { fileNotices } from '../../core/project/data/import-notices';
import { missingCodesOf } from '../../core/project/data/missing-codes';
import { withStepsReplayed } from '../../core/project/data/reload';
import { applyStep } from '../../core/project/data/steps';
import { reloadSettings } from '../../core/project/validation/second-file';
import { contents, read } from './support';

const TEXT = 'age\n34\n-99\n51\n-999\n44\n38\n';
const opened = (text) => projectFromImport('ages', importText(text), { path: 'ages.csv', settings: {} });
const declare = (project, column, codes) => dataCommands.declareMissing.apply(project, { column, codes });
const reloaded = (project, text) => withStepsReplayed(project, importText(text, reloadSettings(project)));

test('codes found on import are listed, and keep their notice', () => {
  const project = applyStep(opened(TEXT), { step: 'renameColumn', column: 'age', to: 'years' });
  for (const version of [project, reloaded(project, TEXT)]) {
    expect(missingCodesOf(version, 'years')).toEqual(['-99', '-999']);
    expect(fileNotices(version).map(({ code }) => code)).toEqual(['missing-code']);
  }
});

test('a found code that is withdrawn is a number, also after a reload', () => {
  const project = declare(opened(TEXT), 'age', ['-999']);
  for (const version of [project, reloaded(project, TEXT)]) {
    expect(contents(version.table).age).toEqual([34, -99, 51, null, 44, 38]);
    expect(fileNotices(version)).toEqual([]);
  }
});

test('codes declared earlier do not withdraw those that a newer file shows', () => {
  const project = declare(opened('age\n34\n51\n44\n'), 'age', ['44']);
  expect(contents(reloaded(project, TEXT).table).age).toEqual([34, null, 51, null, null, 38]);
});

test('a high code is asked about beside a low one', () => {
  const text = `${TEXT}9999\n`;
  const { args } = importText(text).notices[1].fixes[0];
  expect(read(text, args).age).toEqual([34, null, 51, null, 44, 38, null]);
});
