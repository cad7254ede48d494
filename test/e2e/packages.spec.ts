import { readFileSync } from 'node:fs';
import { expect, test } from './app';
import { button, choose } from './controls';

const sample = (name) => readFileSync(new URL(`../reference/spss-stata/${name}`, import.meta.url));

test('opens an SPSS file with its labels, and reads it again in other ways', async ({ app, page }) => {
  const cell = (row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`);
  await app.willOpen(app.write('cut.sav', sample('haven-byte.sav').subarray(0, -40)));
  await button(page, 'Open a file…').click();
  await expect(page.getByText(/cut.sav is damaged, cut short/)).toBeVisible();

  await app.open(app.write('survey.sav', sample('haven-byte.sav')));
  await expect(cell(0, 4)).toHaveText('Good');
  await expect(page.getByText(/Only some of its values have labels: 0 is “None”/)).toBeVisible();
  await app.screenshot('packages-open');
  await button(page, 'Read as categories').click();
  await expect(cell(2, 5)).toHaveText('Complete');

  await choose(button(page, 'Source'), 'Import settings…');
  await expect(page.getByLabel('Encoding')).toBeVisible();
  await expect(page.getByLabel('Separator')).toHaveCount(0);
  await app.screenshot('packages-settings');
  await button(page, 'Cancel').click();

  await choose(button(page, 'Menu of grade'), 'Kind', 'Numeric');
  await button(page, 'Read the file’s codes').click();
  await expect(cell(0, 4)).toHaveText('3');

  await app.addModels('monthly_income_in_euros ~ grade');
  await page.getByRole('tab', { name: 'Model' }).click();
  await expect(page.getByText(/Monthly income, €/).first()).toBeVisible();
});
