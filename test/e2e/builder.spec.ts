import { expect, test } from './app';
import {
  button,
  choose,
  expectFormula,
  expectRows,
  select,
  showTab,
  standings,
  term,
  typeFormula,
  variable,
} from './controls';

test('terms, templates and treatments, by mouse and by keyboard', async ({ app, page }) => {
  await page.getByRole('button', { name: 'Engine speed' }).click();
  await expect(page.getByRole('heading', { name: 'Engine speed (simulated)' })).toBeVisible();
  await button(page, 'New').click();
  await expectFormula(page, 'Performance ~ 1');
  await variable(page, 'Speed').dragTo(page.getByRole('group', { name: 'Term tools' }));
  await expectFormula(page, 'Performance ~ Speed');
  await variable(page, 'Fuel').dragTo(term(page, 'Speed'));
  await expectFormula(page, 'Performance ~ Speed * Fuel');
  await select(page, 'Fuel', 'Speed');
  await choose(button(page, 'Interactions'), 'Nest Speed within Fuel');
  await expectFormula(page, 'Performance ~ Fuel + Fuel:Speed');
  await button(page, 'Add it').click();
  await expectFormula(page, 'Performance ~ Fuel * Speed');
  await choose(button(page, 'Templates'), 'Second-order by a factor');
  await expectFormula(page, 'Performance ~ (Speed + I(Speed^2)) * Fuel');
  await choose(term(page, 'Speed'), 'Code', 'Centre');
  await expectFormula(page, 'Performance ~ (center(Speed) + I(center(Speed)^2)) * Fuel');
  await choose(button(page, 'Templates'), 'Main effects');
  await choose(button(page, 'Code'), 'Treat as factor');
  await expect(term(page, 'Speed')).toContainText('ref. 1000');
  await choose(term(page, 'Speed'), 'Treat as number');
  await choose(button(page, 'Transform'), 'Change units…');
  await page.getByLabel('Divide by').fill('1ooo');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('“1ooo” is not a number');
  await page.getByLabel('Divide by').fill('1e3');
  await page.keyboard.press('Enter');
  await expectFormula(page, 'Performance ~ Fuel + I(Speed/1000)');
  await choose(term(page, 'Fuel'), 'Effect');
  await showTab(page, 'Design');
  await expectRows(page, 'Rows per level', [/Diesel\s+14/, /Ethanol\s+14/, /Petrol\s+14/]);
  await expect(page.getByRole('table', { name: 'Design columns' }).getByRole('row').last()).toHaveText(
    /Petrol\s+4000\s+1\s+−1\s+−1\s+4\.0/,
    { useInnerText: true },
  );
  await page.getByLabel('Intercept', { exact: true }).uncheck();
  await expectFormula(page, 'Performance ~ 0 + Fuel + I(Speed/1000)');
  await page.getByLabel('Weights').selectOption({ label: 'Speed' });
  await expect(standings(page).filter({ hasText: 'weighted by Speed' })).toHaveCount(1);
  await typeFormula(page, 'Performance ~ coded(log(Speed))');
  await expect(page.getByText('The levels of log(Speed) are not equally spaced')).toBeVisible();

  await page.getByRole('listbox', { name: 'Variables' }).focus();
  for (const key of ['Escape', 'End', 'Space', 'Enter']) await page.keyboard.press(key);
  await expectFormula(page, 'Performance ~ coded(log(Speed)) + Fuel');
  await page.getByRole('button', { name: /^M\d coded.*weighted by Speed/ }).press('F2');
  await page.getByLabel('Name', { exact: true }).fill('Mine');
  await page.keyboard.press('Enter');
  await expect(standings(page).filter({ hasText: 'Mine' })).toHaveCount(1);
  await showTab(page, 'Summary');
  await page.getByLabel('Confidence', { exact: true }).selectOption({ label: '90% confidence' });
  await page.getByLabel('Standard errors').selectOption({ label: 'Robust, HC3' });
  await expect(page.getByRole('columnheader', { name: '90% interval' })).toBeVisible();
  await expect(page.getByText('Standard errors are robust (HC3)')).toBeVisible();
  await app.expectAccessible();
});

test('a fractional factorial shows its aliases and empty cells', async ({ app, page }) => {
  await app.resize(1024, 700);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.getByRole('button', { name: 'Fractional factorial' }).click();
  await showTab(page, 'Design');
  await expect(page.getByText('resolution IV')).toBeVisible();
  await expect(page.getByRole('row', { name: 'Temp × Time Pressure × Stirring', exact: true })).toBeVisible();
  await select(page, 'Temp', 'Time', 'Pressure', 'Stirring');
  await choose(button(page, 'Templates'), 'Main effects');
  await choose(button(page, 'Code'), 'Treat as factor');
  await expect(page.getByText('8 combinations of 16 are empty')).toBeVisible();
  await expect(page.getByRole('cell', { name: 'empty' })).toHaveCount(8);
  await choose(button(page, 'Code'), 'Code from −1 to +1');
  await choose(button(page, 'Interactions'), 'All up to 2-way');
  await expectFormula(page, 'Yield ~ (coded(Temp) + coded(Time) + coded(Pressure) + coded(Stirring))^2');
  await app.expectAccessible();
  await showTab(page, 'Summary');
  await expect(page.getByRole('region', { name: 'Results' })).toContainText(
    'coded(Pressure) × coded(Stirring) is not estimable',
  );
});

test('a drag over a thinned chart selects the rows that are not drawn too', async ({ app, page }) => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `${i % 2 ? 100 + (i % 13) : i % 11},${i % 97}`);
  await app.open(app.write('many.csv', ['x,y', ...rows].join('\n')));
  await showTab(page, 'Model');
  await typeFormula(page, 'y ~ x');
  const chart = page.getByRole('application');
  const { x, y, width, height } = await chart.boundingBox();
  await expect(standings(page)).toHaveCount(1);
  await page.mouse.move(x + width / 2, y + 1);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + height - 1);
  await page.mouse.up();
  await expect(page.getByText('10,000 rows selected')).toBeVisible();
  await button(page, 'Exclude').click();
  await expect(page.getByRole('contentinfo')).toContainText('10,000 in use');
});
