// Editing, saving and opening awkward tables.
import { test } from '../e2e/app';
import { showTab } from '../e2e/controls';
import { correlated, ledger } from './data.mjs';
import { entry, header, median, row } from './measure.mjs';
import { stopwatch } from './watch';

test('a million identifiers', async ({ app, page }) => {
  const timed = await stopwatch(app);
  await app.willOpen(ledger(1e6));
  await timed(() => app.call('action', 'open'));
  header('Edit a cell, 1,000,000 rows', 'ms');
  for (const [label, column, start] of [
    ['A number', 3, ''],
    ['An identifier', 0, 'INV-5x'],
  ]) {
    const times = [];
    await page.locator(`[row-index="2"] [col-id="${column}"]`).click();
    for (const digit of '56789') {
      await page.keyboard.type(start + digit);
      times.push((await timed(() => page.keyboard.press('Enter'))).ms);
    }
    row(label, Math.round(median(times)));
  }
});

test('a wide project', async ({ app }) => {
  const timed = await stopwatch(app);
  const time = async (action) => Math.round((await timed(() => app.call('action', action))).ms);
  header('500 rows × 3,000 columns', 'ms');
  await app.willOpen(correlated(500, 2999));
  row('Open the CSV', await time('open'));
  const path = await app.willSave('wide.fitbench');
  row('Save the project', await time('save'));
  await app.willOpen(path);
  row('Open the project', await time('open'));
});

test('memory during quick edits', async ({ app, page }) => {
  await app.open(correlated(2e6, 2));
  await app.addModels('y ~ x1 + x2');
  await showTab(page, 'Model');
  const megabytes = () => app.electron.evaluate(() => process.memoryUsage.rss() / 2 ** 20);
  await app.call('query', 'standings');
  const before = await megabytes();
  let most = before;
  header('Quick edits under a model, 2,000,000 rows', 'Most memory gained, MB');
  for (let edits = 1; edits <= 300; edits++) {
    await app.call('command', 'typeCell', entry(edits, 1, '1'));
    await app.call('query', 'standings');
    most = Math.max(most, await megabytes());
    if (edits % 100 === 0) row(edits, Math.round(most - before));
  }
});
