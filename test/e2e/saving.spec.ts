import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { type App, expect, test } from './app';
import { button, choose, formula, showTab } from './controls';

const DATA = 'x,z,y\n1,3,2\n2,1,5\n3,4,6\n4,1,14\n5,5,11\n6,9,17\n';
const cell = (page, row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`);
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const heading = (page) => page.getByRole('banner').getByRole('heading');
const reportOf = async (app: App, page = app.page) =>
  (await app.call('query', 'reportOutline', {}, page)).settings;
const retitle = (app: App, title: string) => app.call('command', 'changeReport', { title });
const expectStatus = (page, text) => expect(page.getByRole('contentinfo').locator('p')).toHaveText(text);
const closeWindow = (app: App) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
const expectQuestion = (app: App, text: string) =>
  expect.poll(async () => (await app.questions()).at(-1)).toContain(text);

async function startSaved(app: App) {
  await app.start('d.csv', DATA, 'y ~ x');
  const path = await app.willSave('exam.fitbench');
  await app.call('action', 'save');
  return path;
}

async function type(target, text: string) {
  await target.click();
  await target.page().keyboard.press('ControlOrMeta+a');
  await target.page().keyboard.type(text);
}

test('what is being typed is in every save, export, undo, change of tab and quit', async ({ app, page }) => {
  const path = await startSaved(app);
  await expect(heading(page)).toHaveText('exam');
  async function save() {
    const before = readFileSync(path);
    await app.menu('File', 'Save');
    await expect.poll(() => readFileSync(path).equals(before)).toBe(false);
    await expectStatus(page, 'No unsaved changes');
  }

  await showTab(page, 'Data');
  await cell(page, 0, 2).click();
  await page.keyboard.type('250');
  await expectStatus(page, 'Unsaved changes');
  await save();
  await expect(cell(page, 0, 2)).toBeFocused();
  await cell(page, 1, 2).click();
  await page.keyboard.type('77');
  await app.menu('Edit', 'Undo Edit cell');
  await expect(button(page, 'Redo Edit cell')).toBeEnabled();
  await expect(cell(page, 1, 2)).toHaveText('5');
  await expect(cell(page, 0, 2)).toHaveText('250');
  await cell(page, 0, 1).click();
  await choose(button(page, 'Column'), 'Rename…');
  await type(page.getByRole('dialog').getByRole('textbox'), 'dose');
  await save();
  await cell(page, 2, 2).click();
  await page.keyboard.type('66');
  await app.menu('View', 'Model');

  await type(formula(page), 'y ~ x + dose');
  await save();
  await showTab(page, 'Predict');
  await type(field(page, 'x in row 1'), '4.5');
  await save();
  await type(field(page, 'dose setting'), '7');
  await save();

  await showTab(page, 'Report');
  await type(field(page, 'Title'), 'Typed');
  await save();
  await page.keyboard.type(' on');
  const report = await app.willSave('report.csv');
  await app.call('action', 'exportReport', { format: 'csv' });
  expect(readFileSync(report, 'utf8')).toContain('Typed on');
  await save();
  await type(field(page, 'Notes'), 'Last words');
  await app.willPress('Save');
  await app.quit();

  await app.launch(path);
  await expect(formula(app.page)).toHaveValue('y ~ x + dose');
  expect(await reportOf(app)).toMatchObject({ title: 'Typed on', notes: 'Last words' });
  await showTab(app.page, 'Predict');
  await expect(field(app.page, 'x in row 1')).toHaveValue('4.5');
  await expect(field(app.page, 'dose setting')).toHaveValue('7');
  await showTab(app.page, 'Data');
  for (const [row, text] of ['250', '5', '66'].entries())
    await expect(cell(app.page, row, 2)).toHaveText(text);
});

test('text that cannot be entered is never dropped in silence, nor a click after typing', async ({
  app,
  page,
}) => {
  await startSaved(app);
  await showTab(page, 'Data');
  await cell(page, 0, 0).click();
  await page.keyboard.type('abc');
  await closeWindow(app);
  await expectQuestion(app, '“abc” has not been entered');

  await showTab(page, 'Model');
  await type(formula(page), 'y ~ x + nothing');
  await app.willPress('Go On');
  await app.call('action', 'save');
  await expectQuestion(app, '“y ~ x + nothing” has not been entered');
  await expect(formula(page)).toHaveValue('y ~ x + nothing');
  await expectStatus(page, 'Unsaved changes');
  await app.screenshot('unentered-formula');
  await showTab(page, 'Predict');
  await expect(page.getByRole('alert')).toContainText(
    '“y ~ x + nothing” was not entered. There is no column',
  );
  await app.screenshot('unentered-banner');
  await type(field(page, 'x in row 1'), 'many');
  await app.menu('File', 'New Project');
  await expectQuestion(app, '“many” has not been entered');

  // The banner that an export leaves is above the sections, so they would move if it went between press and release.
  await showTab(page, 'Report');
  await app.willSave('report.csv');
  await app.call('action', 'exportReport', { format: 'csv' });
  for (const name of ['Verdict', 'Data']) {
    await type(field(page, 'Notes'), `Before ${name}`);
    await page.getByRole('checkbox', { name, exact: true }).click({ delay: 200 });
    await expect
      .poll(() => reportOf(app))
      .toMatchObject({
        notes: `Before ${name}`,
        sections: expect.arrayContaining([{ id: name.toLowerCase(), included: false }]),
      });
  }
});

test('nothing is written over a changed file, the data or an open project unasked', async ({ app, page }) => {
  const path = await startSaved(app);
  await retitle(app, 'Mine');
  await Promise.all([app.call('action', 'save'), app.call('action', 'save')]);
  expect(await app.questions()).toEqual([]);

  app.write('exam.fitbench', 'theirs');
  await app.menu('File', 'Save');
  await expectQuestion(app, 'exam.fitbench has been changed outside');
  await app.willPress('Save As…');
  const copy = await app.willSave('mine.fitbench');
  await app.call('action', 'save');
  expect(readFileSync(path, 'utf8')).toBe('theirs');
  await button(page, 'Undo Change Report').click();
  await button(page, 'Redo Change Report').click();
  await expect(heading(page)).toHaveText('mine');

  rmSync(copy);
  await app.willPress('Cancel');
  await closeWindow(app);
  await expectQuestion(app, 'mine.fitbench has been moved or deleted');
  await app.willPress('Save');
  await app.call('action', 'save');
  expect(existsSync(copy)).toBe(true);

  symlinkSync('.', app.path('here'));
  const [second] = await Promise.all([app.electron.waitForEvent('window'), app.menu('File', 'New Window')]);
  await second.waitForLoadState();
  await app.willOpen(app.path('here/mine.fitbench'));
  await app.call('action', 'open', {}, second);
  await expect(second.getByRole('tab')).toHaveCount(0);
  await app.call('action', 'openExample', { id: 'diesel' }, second);
  for (const [action, name, refusal] of [
    ['saveAs', 'here/mine', 'open in another window'],
    ['exportData', 'here/d.csv', 'holds the data'],
  ]) {
    await app.willSave(name);
    const { problem } = await second.evaluate((action) => window.fitbench.action(action, {}), action);
    expect(problem.message).toContain(refusal);
  }
  expect(readFileSync(app.path('d.csv'), 'utf8')).toBe(DATA);
});

test('Recover leaves newer work alone, and a moved project reloads the data beside it', async ({ app }) => {
  await startSaved(app);
  await retitle(app, 'Older');
  const autosaves = app.path('user-data/autosave');
  const isOlder = (id) => {
    const record = join(autosaves, id, 'autosave.json');
    return existsSync(record) && readFileSync(record, 'utf8').includes('Older');
  };
  await expect.poll(() => existsSync(autosaves) && readdirSync(autosaves).some(isOlder)).toBe(true);
  await app.kill();
  cpSync(join(import.meta.dirname, '../project/version-1-autosave'), join(autosaves, 'earlier'), {
    recursive: true,
  });

  await app.launch(app.path('exam.fitbench'));
  await expect(heading(app.page)).toHaveText('exam');
  await retitle(app, 'Newer');
  await app.call('action', 'save');
  for (const [name, shown, title] of [
    ['exam', 'exam (recovered)', 'Older'],
    ['line', 'line', 'Left by a crash'],
  ]) {
    const [copy] = await Promise.all([
      app.electron.waitForEvent('window'),
      button(app.page, `Recover ${name}`).click(),
    ]);
    await expect(heading(copy)).toHaveText(shown);
    expect((await reportOf(app, copy)).title).toBe(title);
  }
  expect((await reportOf(app)).title).toBe('Newer');

  mkdirSync(app.path('moved'));
  renameSync(app.path('exam.fitbench'), app.path('moved/exam.fitbench'));
  app.write('moved/d.csv', `${DATA}7,2,19\n`);
  await app.open(app.path('moved/exam.fitbench'));
  await app.call('action', 'reloadData');
  expect(await app.call('query', 'overview')).toMatchObject({ rowCount: 7 });
});
