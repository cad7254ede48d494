import { readFileSync } from 'node:fs';
import { expect, test } from './app';
import { button, showTab } from './controls';

const cell = (page, row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`);

test('Undo over refused text asks first, and no export replaces the new data', async ({ app, page }) => {
  await app.start('doses.csv', 'x,y\n1,2\n2,5\n3,6\n4,9\n', 'y ~ x');
  await showTab(page, 'Data');
  await cell(page, 0, 1).click();
  await page.keyboard.type('7\n');
  await expect(button(page, 'Undo Edit cell')).toBeEnabled();
  await page.keyboard.type('2l0');
  await app.menu('Edit', 'Undo Edit cell');
  await expect.poll(() => app.questions()).toEqual([expect.stringMatching(/“2l0”.*Undo the earlier step/)]);
  await expect(cell(page, 0, 1)).toHaveText('7');

  const text = 'x,y\n7,15\n8,18\n';
  await app.willOpen(app.write('later.csv', text));
  await app.call('action', 'chooseNewData');
  const path = await app.willSave('later.csv');
  const reply = await page.evaluate(() => window.fitbench.action('exportData', {}));
  expect(reply.problem.message).toContain('later.csv holds the data');
  expect(readFileSync(path, 'utf8')).toBe(text);
});
