import { expect, test } from './app';
import { button, pickOption, showTab, standings } from './controls';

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
  await expect(verdict).toContainText('Use M1.');
  await expect(standings(page).filter({ hasText: 'Best' })).toHaveText([/^\s*M1 x/]);
  await app.expectAccessible();

  await verdict
    .getByRole('button', { name: /^Choose/ })
    .first()
    .click();
  await expect(verdict).toContainText('This is the chosen model');

  await button(table, 'M1 · x').press('F2');
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('');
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
  await pickOption(page, 'Model', 'M2 · log(y) ~ log(x)');
  await expect(page.getByRole('columnheader', { name: 'STDI' })).toBeVisible();
  await pickOption(page, 'Back-transformation', 'Plain inverse');
  await expect(page.getByText('brought back as ŷ = exp(m).')).toBeVisible();
  await app.expectAccessible();
});
