import { seededRandom } from '../../core/numeric/random';
import { expect, pdfText, test } from './app';
import { button, expectFormula, showTab } from './controls';

/** Price follows the area and the district. The file also holds the price's log, and one mistyped price, in row 7. */
function sales() {
  const { normal, uniform } = seededRandom(5);
  const rows = Array.from({ length: 150 }, (_, i) => {
    const [area, district] = [50 + 150 * uniform(), ['north', 'centre', 'south'][i % 3]];
    const price = 40 + 3 * area + (district === 'centre' ? 90 : 0) + 15 * normal() + (i === 6 ? 400 : 0);
    return [price.toFixed(1), Math.log(price).toFixed(4), area.toFixed(1), district];
  });
  return ['price,log_price,area,district', ...rows].join('\n');
}

test('an analyst seals a hold-out, searches, excludes an outlier, opens it, and finds it all again', async ({
  app,
  page,
}) => {
  await app.open(app.write('sales.csv', sales()));
  await showTab(page, 'Validate');
  await button(page, 'Seal a hold-out').click();
  await page.getByLabel('Response to hide').selectOption({ label: 'price' });
  await page.getByRole('radio', { name: 'Last rows' }).click();
  await button(page, 'Seal').click();
  await expect(page.getByText('price and log_price are hidden')).toBeVisible();
  await expect(page.getByRole('tabpanel', { name: 'Hold-out' })).toBeFocused();

  await showTab(page, 'Model');
  await button(page, 'price').click();
  await button(page, 'Search…').click();
  await expect(page.getByText('keeps 2 of 2 candidates: area and district')).toBeVisible();
  await expect(page.getByText('log_price (it mirrors price almost exactly)')).toBeVisible();
  await button(page, 'Add to leaderboard').click();
  await expect(button(page, 'On the leaderboard')).toBeVisible();
  await expect(page.getByText('area enters')).toBeVisible();

  await showTab(page, 'Model');
  await expectFormula(page, 'price ~ area + district');
  await showTab(page, 'Residuals');
  await button(page, 'Exclude row 7').first().click();
  await expect(page.getByText('Row 7 is excluded')).toBeVisible();

  await showTab(page, 'Validate');
  await button(page, 'Open the hold-out…').click();
  await expect(page.getByRole('dialog')).toContainText('The chosen model is M2');
  await button(page, 'Open').click();
  const result = page.getByText(/On 30 rows of the hold-out, M2 predicts price with an R² of 0\.9[89]/);
  const said = await result.innerText();
  await app.expectAccessible();

  const path = await app.willSave('sales.fitbench');
  await app.menu('File', 'Save');
  await expect(page.getByText('Unsaved changes', { exact: true })).toBeHidden();
  await app.quit();
  await app.launch(path);
  await showTab(app.page, 'Validate');
  await showTab(app.page, 'Hold-out');
  await expect(app.page.getByText(said)).toBeVisible();

  const report = await app.willSave('sales.pdf');
  await app.call('action', 'exportReport', { format: 'pdf' });
  const text = pdfText(report).replace(/\s+/g, ' ');
  expect(text).toMatch(/^sales: models of price Verdict Use M2.*On the 30 held-out rows/);
  for (const part of ['Excluded by hand: row 7', 'No model was made or changed after opening', 'Figure 1.'])
    expect(text).toContain(part);
  expect(text).not.toContain('(part 1');
});

test('a second file with an ambiguous comma is read the other way with a click', async ({ app, page }) => {
  await app.start('line.csv', 'x,y\n1,2.1\n2,3.9\n3,5.9\n4,8.1', 'y ~ x');
  await showTab(page, 'Predict');
  await app.willOpen(app.write('new.txt', 'x\tnote\n1,375\ta\n2,250\tb'));
  await button(page, 'Open file…').click();
  const cell = page.getByRole('textbox', { name: 'x in row 1' });
  await expect(cell).toHaveValue('1375');
  await page.getByRole('note').filter({ hasText: 'new.txt' }).getByRole('button').first().click();
  await expect(cell).toHaveValue('1.375');
});
