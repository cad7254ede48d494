import answers from '../reference/mixed.json' with { type: 'json' };
import { expect, test } from './app';
import { button, card, expectFormula, rowsOf, showTab, variable } from './controls';

async function fromMenuOf(page, name: string, item: string): Promise<void> {
  await variable(page, name).click({ button: 'right' });
  await page.getByRole('menuitem', { name: item }).click();
}

test('a random intercept is added by clicking, and judged on known groups or new ones', async ({ app }) => {
  await app.start('farms.csv', answers.csv, 'y ~ x');
  const { page } = app;
  await showTab(page, 'Model');
  await fromMenuOf(page, 'farm', 'Random intercept');
  await expectFormula(page, 'y ~ x + (1 | farm)');
  await expect(button(page, 'Kind: Random intercept')).toBeVisible();
  await expect(page.getByText('farm is missing in rows 5 and 40')).toBeVisible();
  await expect(rowsOf(page, 'Coefficients').last()).toContainText(
    answers.cases[0].coefficients.df[1].toFixed(2),
  );
  await app.screenshot('random-intercept');

  await showTab(page, 'Groups');
  await expect(rowsOf(page, 'Variances').first()).toContainText(answers.cases[0].variances.sd[0].toFixed(3));
  await expect(rowsOf(page, 'The groups’ effects')).toHaveCount(answers.cases[0].effects.estimate.length);
  await app.screenshot('random-intercept-groups');
  await app.expectAccessible();

  await showTab(page, 'Compare');
  await expect(page.getByText('judge new rows of known groups:')).toBeVisible();
  await button(page, 'Judge new groups').click();
  await expect(page.getByText('for left-out groups of farm')).toBeVisible();
  await app.screenshot('random-intercept-verdict');

  await showTab(page, 'Model');
  await button(page, 'Remove farm').click();
  await expectFormula(page, 'y ~ x');
});

test('a model takes some of the rows, and then one level each', async ({ app }) => {
  await app.start('farms.csv', answers.csv, 'y ~ x + soil');
  const { page } = app;
  await showTab(page, 'Model');
  await fromMenuOf(page, 'seed', 'Use only some rows…');
  await button(page, 'Use these rows').click();
  await expect(page.getByText('Tick at least one level.')).toBeVisible();
  for (const name of ['a', 'b'])
    await page.getByRole('dialog').getByRole('checkbox', { name, exact: true }).check();
  await app.screenshot('subset-dialog');
  await button(page, 'Use these rows').click();
  await fromMenuOf(page, 'x', 'Use only some rows…');
  await page.getByRole('textbox', { name: 'Value' }).fill('1.5');
  await button(page, 'Use these rows').click();
  await expectFormula(page, 'lm(y ~ x + soil, subset = seed %in% c("a", "b") & x >= 1.5)');
  await app.screenshot('subset');
  await button(page, 'Remove seed is one of a, b').click();
  await button(page, 'Remove x ≥ 1.5').click();

  await fromMenuOf(page, 'soil', 'One model per level');
  await expectFormula(page, 'lm(y ~ x, subset = soil == "clay")');
  await expect(card(page, 'Results')).toContainText(/The models for soil clay, loam and sand .*Chow test/);
  await expect(card(page, 'Leaderboard')).toContainText('y where soil = sand');
  await app.screenshot('per-level');
  await app.expectAccessible();
});
