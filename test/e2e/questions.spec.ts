import { expect, pdfText, test } from './app';
import { button, exported, pickOption, showTab, typeFormula } from './controls';

/** Each cell has two rows, 1 either side of its mean: the error variance is 2, on 6 degrees of freedom. */
const CELLS = { dry: { none: 10, some: 11, much: 12 }, wet: { none: 10, some: 20, much: 30 } };

test('a two-factor experiment is questioned by clicking', async ({ app, page }) => {
  const pick = (name) => page.getByRole('radio', { name, exact: true }).click();
  const row = (table, text) =>
    page.getByRole('table', { name: table }).getByRole('row').filter({ hasText: text });
  const enter = async (name, text) => {
    await page.getByRole('textbox', { name, exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  const asText = page.getByRole('textbox', { name: 'As text' });
  const lines = Object.entries(CELLS).flatMap(([soil, means]) =>
    Object.entries(means).flatMap(([feed, mean], dose) =>
      [-1, 1].map((noise) => [mean + noise, feed, soil, dose].join()),
    ),
  );
  await app.start('plots.csv', ['crop,feed,soil,dose', ...lines].join('\n'), 'crop ~ feed * soil');
  await showTab(page, 'Model');
  await showTab(page, 'ANOVA');
  // 162 / (162 + 12)
  await expect(row('Analysis of variance', 'feed × soil')).toContainText('0.9310');

  await showTab(page, 'Effects');
  await pick('Means');
  await button(page, 'Compare at each soil').click();
  await expect(row('Adjusted means of crop by feed, at each soil', /wet\s*some/)).toContainText(
    /17\.553 to 22\.447.*B/s,
  );
  await expect(row('Adjusted means of crop by feed, at each soil', /dry\s*some/)).toContainText(
    /8\.553 to 13\.447.*A/s,
  );
  await expect(page.getByText('much is above none at soil wet')).toBeVisible();
  await pickOption(page, 'Compare', 'With a control');
  await pickOption(page, 'Control', 'none');
  await expect(row('(Dunnett)', /dry\s*much − none/)).toContainText('1.414');

  await pickOption(page, 'Compare', 'Your contrasts');
  await pickOption(page, 'New equation', 'much');
  await pickOption(page, 'Add a level', 'none');
  await enter('Multiplier of none', '-1l');
  await expect(page.getByRole('alert')).toContainText('is not a number');
  await page.getByRole('textbox', { name: 'Multiplier of none' }).fill('-0.5');
  await pickOption(page, 'Add a level', 'some');
  await enter('Multiplier of some', '-0.5');
  await expect(asText).toHaveValue('much - 0.5 * none - 0.5 * some = 0');
  await expect(row('Contrasts of crop by feed at soil wet', 'much')).toContainText('12.00 to 18.00');
  await app.expectAccessible();

  await pick('Your test');
  await pickOption(page, 'New equation', 'soil wet');
  await enter('Value', '18');
  await expect(asText).toHaveValue('soilwet = 18');
  await enter('As text', 'soilwet * feednone = 1');
  await expect(page.getByRole('alert')).toContainText('not linear');
  await enter('As text', 'feednone:soilwet = 0; feedsome:soilwet = 0');
  // The interaction's F: 162 / 2 / 2.
  await expect(row('Joint test', '40.5')).toBeVisible();
  await typeFormula(page, 'crop ~ feed + soil');
  await expect(page.getByText('no longer has the coefficient feednone:soilwet')).toBeVisible();
  await app.menu('Edit', 'Undo Edit formula');
  await expect(row('Joint test', '40.5')).toBeVisible();

  await pick('Marginal effects');
  await expect(row('Average marginal effects', 'wet against dry')).toContainText('7.002 to 10.998');

  await showTab(page, 'Report');
  expect(pdfText(await exported(app, 'PDF', 'plots.pdf'))).toContain('Tests of coefficients');

  await showTab(page, 'Model');
  await typeFormula(page, 'crop ~ dose * soil');
  await pick('Slopes');
  await expect(row('Slope of crop in dose, by soil', 'wet')).toContainText(/wet\s*10/);
  await typeFormula(page, 'I(crop - 11 * dose^2) ~ dose + I(dose^2) + soil');
  await enter('At', '0.5; 3');
  // The slope is 5.5 − 22 dose.
  await expect(row('by dose', /^\s*3/)).toContainText('−60.5');
  await expect(page.getByText('highest at dose 0.25')).toBeVisible();
  await app.expectAccessible();
});
