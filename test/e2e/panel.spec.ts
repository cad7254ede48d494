import reference from '../reference/grouped.json' with { type: 'json' };
import { expect, test } from './app';
import {
  button,
  choose,
  expectFormula,
  pickOption,
  rowsOf,
  showTab,
  term,
  typeFormula,
  variable,
} from './controls';

/** The reference panel, with each worker's rows together. */
function sortedPanel() {
  const [header, ...lines] = reference.csv.split('\n');
  return [header, ...lines.sort((a, b) => parseInt(a) - parseInt(b))].join('\n');
}

test('a panel is clustered, absorbed, compared and predicted by clicking', async ({ app, page }) => {
  await app.start('panel.csv', sortedPanel(), 'y ~ x + g');
  await showTab(page, 'Model');
  await showTab(page, 'Residuals');
  await button(page, 'Cluster errors by worker').click();
  await expect(page.getByText('clustered by worker, allow for that')).toBeVisible();
  await showTab(page, 'Summary');
  await expect(page.getByText('Standard errors are clustered by worker.').first()).toBeVisible();
  await pickOption(page, 'Standard errors', 'Clustered by worker and year');
  await expect(page.getByText('There are only 7 clusters of year')).toBeVisible();
  await pickOption(page, 'Standard errors', 'Clustered by worker');

  await button(page, 'New').click();
  await variable(page, 'x').dblclick();
  await variable(page, 'g').dblclick();
  await expectFormula(page, 'y ~ x + g');
  for (const name of ['worker', 'year']) {
    await variable(page, name).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Absorb' }).click();
    await expect(term(page, name)).toContainText('absorbed');
  }
  await expectFormula(page, 'y ~ x + g | worker + year');
  await page.getByLabel('Weights').selectOption({ label: 'w' });
  await expect(
    page.getByText(
      'worker: 32 levels absorbed. year: 7 levels absorbed. Standard errors are clustered by worker.',
    ),
  ).toBeVisible();
  await expect(page.getByText('Within R²').first()).toBeVisible();
  await expect(rowsOf(page, 'Coefficients').first()).toContainText(
    reference.fixest.errors[0].toFixed(3).slice(0, -1),
  );
  await app.expectAccessible();

  await showTab(page, 'Compare');
  await showTab(page, 'Coefficients');
  await expect(
    rowsOf(page, 'Coefficients side by side').filter({ hasText: '32 levels absorbed' }),
  ).toHaveCount(1);
  await showTab(page, 'Predict');
  await expect(page.getByRole('combobox', { name: 'worker' }).first()).toBeVisible();

  await showTab(page, 'Model');
  await choose(term(page, 'year'), 'Make an ordinary factor');
  await expectFormula(page, 'y ~ x + g + factor(year) | worker');
});

test('a factor that is too large for terms is offered for absorbing', async ({ app, page }) => {
  const lines = Array.from(
    { length: 6000 },
    (_, i) => `w${i >> 1},${i % 7},${(i >> 1) + 2 * (i % 7) + (i % 3)}`,
  );
  await app.start('workers.csv', ['worker,x,y', ...lines].join('\n'), 'y ~ x');
  await showTab(page, 'Model');
  await typeFormula(page, 'y ~ x + worker');
  await expect(button(page, 'Absorb worker')).toBeVisible();
  await page.keyboard.press('Escape');
  await variable(page, 'worker').dblclick();
  await button(page, 'Absorb worker').click();
  await expectFormula(page, 'y ~ x | worker');
  await expect(page.getByText('worker: 3,000 levels absorbed.')).toBeVisible();
});
