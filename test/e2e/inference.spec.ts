import { expect, test } from './app';
import { showTab } from './controls';

test('a model is understood: equation, ANOVA, the ladder, means, interactions and a surface', async ({
  app,
  page,
}) => {
  const open = (name) => showTab(page, name);
  const pick = (name) => page.getByRole('radio', { name, exact: true }).click();
  const row = (table, text) =>
    page.getByRole('table', { name: table }).getByRole('row').filter({ hasText: text }).first();

  await app.call('action', 'openExample', { id: 'diesel' });
  await open('Model');
  await expect(page.getByText('B1 is higher with F1 and F2, B2 is higher with F3.')).toBeVisible();

  await open('Equation');
  await expect(
    page.getByRole('math', { name: 'fitted PERFORM = 68.667 + 11.333 [FUEL = F2]' }),
  ).toBeVisible();
  await expect(row('What each coefficient says', 'Intercept')).toContainText('For FUEL F1 and BRAND B1');

  await open('ANOVA');
  await pick('Type III');
  await expect(row('Analysis of variance, type III', 'FUEL × BRAND')).toContainText('64.05');
  await open('Compare');
  await open('F tests');
  await expect(row('Nested F tests', 'FUEL × BRAND')).toContainText('64.05');
  await open('Model');

  await open('Effects');
  await pick('Means');
  await expect(row('Adjusted means of PERFORM by FUEL', 'F1')).toContainText('52.33');
  await page.getByLabel('Factor', { exact: true }).selectOption({ label: 'BRAND' });
  await expect(page.getByText('B1 is above B2')).toBeVisible();
  await app.expectAccessible();
  await pick('Interactions');
  await expect(page.getByText('Fitted mean PERFORM by FUEL and BRAND')).toBeVisible();
  await expect(page.getByText('Fitted mean PERFORM by BRAND and FUEL')).toBeVisible();

  const lines = ['Yield,Heat,Time,Line'];
  for (const [k, line] of ['east', 'west'].entries())
    for (const heat of [100, 120, 140, 160])
      for (const time of [1, 2, 3])
        for (const noise of [-0.5, 0.5])
          lines.push(
            [80 + 3 * k - (heat - 135) ** 2 / 100 - 4 * (time - 2.25) ** 2 + noise, heat, time, line].join(),
          );
  await app.willPress('Don’t Save');
  await app.start('surface.csv', lines.join('\n'), 'Yield ~ coded(Heat) + Time + Line');
  await open('Model');
  await open('ANOVA');
  await expect(page.getByText('The model shows lack of fit')).toBeVisible();
  await open('Compare');
  await open('F tests');
  await page.getByRole('button', { name: 'Build the ladder' }).click();
  await expect(page.getByRole('table', { name: 'Nested F tests' }).getByRole('row')).toHaveCount(4);
  const offered = page.getByRole('group', { name: 'Models to test against each other' });
  await expect(offered.getByRole('checkbox', { checked: true })).toHaveCount(4);
  await offered.getByRole('checkbox').first().check();
  await expect(page.getByText(/No F test .* not nested/)).toBeVisible();
  await app.expectAccessible();

  await app.call('command', 'selectModel', { id: 3 });
  await open('Model');
  await open('Equation');
  await expect(page.getByRole('math', { name: /2\.7 Heat \+ 18 Time − 0\.01 Heat² − 4 Time²$/ })).toHaveCount(
    2,
  );
  await open('Effects');
  await pick('Contour');
  await expect(
    page.getByText('has a maximum at Heat = 135 and Time = 2.25, where the fitted Yield is 83.'),
  ).toBeVisible();
  await pick('Effect plots');
  await expect(page.getByText('Effect plot: Heat')).toBeVisible();
  await pick('Coefficients');
  await expect(page.getByRole('table', { name: 'Standardized coefficients' })).toBeVisible();

  await open('Report');
  await expect(page.getByRole('heading', { name: 'Analysis of variance' })).toBeVisible();
});
