import reference from '../reference/robust.json' with { type: 'json' };
import { expect, test } from './app';
import { button, choose, expectFormula, rowsOf, showTab } from './controls';

test('goes from an outlier to a robust fit, and saves its weights', async ({ app, page }) => {
  await app.start('trial.csv', reference.csv, 'y ~ x + g');
  await showTab(page, 'Model');
  await showTab(page, 'Residuals');
  await expect(page.getByRole('button', { name: /^(Use a robust fit|Exclude rows? )/ }).first()).toHaveText(
    'Use a robust fit',
  );
  await button(page, 'Use a robust fit').click();
  await expectFormula(page, 'robust(y ~ x + g)');
  await expect(button(page, 'Kind: Robust')).toBeVisible();
  await expect(page.getByText('less than half the usual weight')).toBeVisible();
  await app.screenshot('robust-checks');

  const { weights, sigma } = reference.cases[0];
  await page.getByRole('radio', { name: 'Weights' }).click();
  const listed = rowsOf(page, 'Rows that are weighed down');
  await expect(listed).toHaveCount(weights.filter((weight) => weight < 1).length);
  await expect(listed.first()).toContainText(weights[6].toFixed(4));
  await listed.first().getByRole('button', { name: '7' }).press('Enter');
  await expect(page.getByRole('region', { name: 'Selected rows' })).toContainText('Row 7 selected');
  await expect(page.locator('figure path.selected')).toHaveCount(1);
  await app.screenshot('robust-weights');
  await app.expectAccessible();
  await choose(button(page, 'Save as columns'), 'Robust weights');

  await showTab(page, 'Summary');
  await expect(page.getByText('aims at the typical y, not its mean')).toBeVisible();
  await expect(page.getByText(sigma.toPrecision(4), { exact: true })).toBeVisible();
  await app.screenshot('robust-summary');
  await showTab(page, 'Data');
  await expect(
    page.getByRole('gridcell', { name: new RegExp(`^${String(weights[6]).slice(0, 6)}`) }),
  ).toBeVisible();
});
