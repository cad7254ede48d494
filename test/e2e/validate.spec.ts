import { expect, test } from './app';
import { button, pickOption, showTab } from './controls';

test('cross-validate, test on new data, and seal and open a hold-out', async ({ app, page }) => {
  // Each part has the rows (1, 3), (2, 5), (3, 7), (4, 9) of y = 1 + 2x, but C lies 0.25 higher.
  const rows = ['A', 'B', 'C'].flatMap((part) =>
    [1, 2, 3, 4].map((x) => [part, x, 1 + 2 * x + (part === 'C' ? 0.25 : 0)]),
  );
  await app.open(app.write('parts.csv', ['part,x,y', ...rows].join('\n')));
  await showTab(page, 'Validate');
  await showTab(page, 'Hold-out');
  await expect(button(page, 'Seal')).toBeDisabled();
  await pickOption(page, 'Response to hide', 'y');
  await page.getByRole('radio', { name: 'By a column' }).click();
  await pickOption(page, 'Column', 'part');
  await page.getByRole('checkbox', { name: 'C (4)' }).check();
  await expect(page.getByText('4 rows will be held out, leaving 8')).toBeVisible();
  await app.expectAccessible();
  await button(page, 'Seal').click();
  await expect(page.getByText('No model was made before sealing.')).toBeVisible();

  await showTab(page, 'Data');
  await expect(page.getByRole('gridcell', { name: '9', exact: true }).first()).toBeVisible();
  await expect(page.getByRole('gridcell', { name: '9.25' })).toHaveCount(0);
  await app.addModels('y ~ x');
  await showTab(page, 'Compare');
  await expect(page.getByRole('cell', { name: 'sealed' })).toBeVisible();

  await showTab(page, 'Validate');
  await button(page, 'Open the hold-out…').click();
  await button(page, 'Open').click();
  await expect(page.getByRole('table', { name: 'Hold-out for y' })).toContainText('0.06250');
  await app.call('action', 'undo');
  await app.addModels('y ~ 1');
  await expect(page.getByText('M2 was made or changed after opening')).toBeVisible();
  await showTab(page, 'Data');
  await expect(page.getByRole('gridcell', { name: '9.25' })).toBeVisible();

  await showTab(page, 'Validate');
  await showTab(page, 'New data');
  await app.willOpen(app.write('later.csv', 'y,x\n12,5\n16,6\n7,'));
  await button(page, 'Choose a file…').click();
  // The line predicts 11 and 13, and the mean 6: R² = 1 − 10 / 136.
  await expect(page.getByRole('table', { name: 'New data for y' })).toContainText('0.9265');
  await expect(page.getByText('x is missing in row 3')).toBeVisible();

  await showTab(page, 'Hold-out');
  await button(page, 'Remove…').click();
  await button(page, 'Remove').click();
  await expect(page.getByText('1 earlier hold-out was removed')).toBeVisible();
  await showTab(page, 'Cross-validation');
  await page.getByRole('radio', { name: '3', exact: true }).click();
  await page.getByRole('textbox', { name: 'Repeats' }).fill('2');
  await page.keyboard.press('Enter');
  await expect(page.getByText('3 random folds, drawn 2 times with seed 1')).toBeVisible();
  await pickOption(page, 'Rows join folds', 'Given by');
  await pickOption(page, 'Column', 'part');
  // The line misses A and B by 0.125 and C by 0.25, so MSE = 0.03125.
  await expect(page.getByRole('table', { name: 'Cross-validation for y' })).toContainText('0.03125');
  await app.expectAccessible();
  await showTab(page, 'Jackknife');
  await expect(page.getByRole('table', { name: 'Row by row' }).getByRole('row')).toHaveCount(13);
});
