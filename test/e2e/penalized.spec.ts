import reference from '../reference/penalized.json' with { type: 'json' };
import { expect, pdfText, test } from './app';
import { button, expectFormula, exported, formula, showTab, typeFormula } from './controls';

const TERMS = 'a + b + c + g + u1 + u2';

test('a lasso from the Kind menu, with its penalty dragged, typed and tuned again', async ({ app, page }) => {
  await app.start('rows.csv', reference.csv, `log(y) ~ ${TERMS}`);
  await showTab(page, 'Model');
  await page.getByRole('button', { name: /^Kind: / }).click();
  await page.getByRole('menuitemradio', { name: /^Lasso/ }).click();
  const tuned = `lasso(log(y) ~ ${TERMS})`;
  await expectFormula(page, tuned);
  await expect(page.getByText(/The tuned penalty, λ = /)).toBeVisible();
  await app.screenshot('penalized-summary');

  await showTab(page, 'Penalty');
  await expect(page.getByText(/Left-out rows are predicted best at/)).toBeVisible();
  for (const name of ['Penalty on the tuning curve', 'Penalty λ slider']) {
    const { x, y, width, height } = await page.getByRole('slider', { name }).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 60, y + height / 2, { steps: 6 });
    await page.mouse.up();
    await expect(formula(page)).toHaveValue(/, lambda = [\d.]+\)$/);
    await expect(page.getByText(/Its error on left-out rows is/)).toBeVisible();
    await app.menu('Edit', 'Undo Change a setting of the model');
    await expectFormula(page, tuned);
    await expect(page.getByText(/Left-out rows are predicted best at/)).toBeVisible();
  }
  await app.screenshot('penalized-penalty');
  await app.expectAccessible();

  const field = page.getByRole('textbox', { name: 'Penalty λ' });
  await field.fill('0.25');
  await field.press('Enter');
  await expectFormula(page, `lasso(log(y) ~ ${TERMS}, lambda = 0.25)`);
  await page.getByText('Simpler (1 SE)').first().click();
  await expectFormula(page, `lasso(log(y) ~ ${TERMS}, rule = one_se)`);
  await expect(field).not.toHaveValue('0.25');
  await page.getByText('Tuned', { exact: true }).first().click();
  await expectFormula(page, tuned);

  await showTab(page, 'Predict');
  await expect(page.getByRole('figure').first()).toBeVisible();
  await app.screenshot('penalized-predict');
  await showTab(page, 'Report');
  const text = pdfText(await exported(app, 'PDF', 'lasso.pdf'));
  for (const part of ['Tuning curve', 'Coefficient paths', 'Penalized models minimize'])
    expect(text).toContain(part);

  await showTab(page, 'Model');
  await typeFormula(page, 'logistic(I(a > 10) ~ a + c)');
  await showTab(page, 'Summary');
  await button(page, 'Use ridge').click();
  await expectFormula(page, 'ridge(I(a > 10) ~ a + c, family = logistic)');
  await showTab(page, 'Summary');
  await expect(page.getByText(/The tuned penalty, λ = /)).toBeVisible();
});
