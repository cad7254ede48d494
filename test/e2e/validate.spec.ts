import { expect, test } from './app';
import { button, pickOption, showTab } from './controls';

const EIGHT = 'x,y\n1,2\n2,5\n3,6\n4,14\n5,13\n6,30\n7,21\n8,29';

test('compare models, follow the verdict, and see how comparable R² arises', async ({ app, page }) => {
  await app.open(app.write('eight.csv', EIGHT));
  await showTab(page, 'Compare');
  await expect(page.getByText('There is no model yet')).toBeVisible();
  await app.addModels('y ~ x', 'log(y) ~ log(x)', 'y ~ poly(x, 5)');

  const verdict = page.getByRole('region', { name: 'Verdict' });
  const table = page.getByRole('table', { name: 'Leaderboard for y' });
  const names = table.getByRole('rowheader');
  await expect(verdict).toContainText(/The criteria disagree.*AIC on y \(41\.83\)/);
  await expect(names.first()).toContainText('poly');
  await button(table, 'AIC on y').press('Enter');
  await expect(names.first()).toContainText('log(y) ~ log(x)');
  await button(table, 'AIC on y').click();
  await expect(names.last()).toContainText('log(y) ~ log(x)');
  await app.expectAccessible();

  await verdict
    .getByRole('button', { name: /^Choose/ })
    .first()
    .click();
  await expect(verdict).toContainText('This is the chosen model');

  await button(table, 'x').press('F2');
  await page.getByRole('textbox', { name: 'Name' }).fill('Line');
  await page.keyboard.press('Enter');
  await expect(table.getByRole('row', { name: /^Line/ })).toContainText('0.8474');
  await button(table, 'Actions for Line').click();
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await expect(names).toHaveCount(4);
  await button(table, 'Line (copy)').press('Delete');
  await expect(names).toHaveCount(3);

  await showTab(page, 'Coefficients');
  const side = page.getByRole('table', { name: 'Coefficients side by side' });
  // The slope is 170 / 42 = 4.048 by hand.
  await expect(side.getByRole('row', { name: /^x \d/ })).toContainText('4.048');
  await page.getByRole('checkbox', { name: 'Line' }).uncheck();
  await expect(side.getByRole('columnheader')).toHaveCount(3);
  await showTab(page, 'Predictions');
  await expect(page.getByRole('figure')).toHaveCount(2);

  await showTab(page, 'Comparable R²');
  await pickOption(page, 'Model', 'log(y) ~ log(x)');
  await expect(page.getByRole('columnheader', { name: 'STDI' })).toBeVisible();
  await pickOption(page, 'Back-transformation', 'Plain inverse');
  await expect(page.getByText('brought back as ŷ = exp(m).')).toBeVisible();
  await app.expectAccessible();
});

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
  await expect(page.getByText('“mean only” was made or changed after opening')).toBeVisible();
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
