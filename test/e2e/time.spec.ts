import reference from '../reference/time.json' with { type: 'json' };
import { expect, pdfText, test } from './app';
import { button, choose, expectFormula, exported, rowsOf, showTab, variable } from './controls';

const { series } = reference;

/** In no order, with some months missing, and with labels such as 2015-03. */
const monthly = () =>
  series.csv
    .split('\n')
    .map((line) => line.split(',').slice(1, 4).join().replace(/-01,/, ','))
    .join('\n');

test('a monthly series gets a trend and seasons, is validated forwards, and reaches the report', async ({
  app,
  page,
}) => {
  const fromList = async (name: string, ...path: string[]) => {
    const opener = { page: () => page, click: () => variable(page, name).click({ button: 'right' }) };
    await choose(opener, ...path);
  };
  await app.open(app.write('sales.csv', monthly()));
  await choose(button(page, 'Menu of date'), 'From the date', 'Month');
  await choose(button(page, 'Menu of date'), 'Use as the time');
  await expect(page.getByRole('img', { name: 'the time' })).toBeVisible();
  await choose(button(page, 'Menu of price'), 'Difference', 'Since 12 months before');
  await expect(button(page, 'Menu of price_diff12')).toBeAttached();
  await button(page, 'Menu of date').click();
  await page.keyboard.press('Escape');

  await showTab(page, 'Model');
  await button(page, 'sales').click();
  for (const name of ['date', 'Month', 'price']) await variable(page, name).dblclick();
  await expectFormula(page, 'sales ~ date + Month + price');
  const trend = rowsOf(page, 'Coefficients').nth(1);
  await expect(trend).toContainText(`date (per year)`);
  await expect(trend).toContainText((365.25 * series.coefficients[1]).toFixed(3));

  await showTab(page, 'Residuals');
  await expect(page.getByText('Rows that are neighbours in date have')).toBeVisible();
  await button(page, 'Use Newey-West errors').click();
  await expect(page.getByText('The Newey-West errors allow for that')).toBeVisible();
  await page.getByRole('radio', { name: 'Over time' }).click();
  await expect(page.getByText(`at lag 1 (1 month apart), by ${series.acf[0].toFixed(2)}`)).toBeVisible();
  await app.expectAccessible();

  await showTab(page, 'Summary');
  await expect(trend).toContainText((365.25 * series.errors[1]).toFixed(3));

  await showTab(page, 'Validate');
  await expect(page.getByRole('combobox', { name: 'Rows join folds' })).toContainText('Forwards in date');
  await page.getByRole('radio', { name: '5', exact: true }).click();
  await expect(rowsOf(page, 'Cross-validation for sales')).toContainText(series.forwards.r2.toFixed(4));

  await showTab(page, 'Model');
  await app.call('command', 'duplicateModel', { id: 1 });
  await fromList('price', 'Remove from the model');
  await fromList('sales', 'Lag', 'From 1 month before');
  await expectFormula(page, 'sales ~ date + Month + lag(sales)');
  await showTab(page, 'Compare');
  await expect(page.getByText('The verdict rests on folds that go forwards in date')).toBeVisible();
  await app.call('command', 'enterPredictionCells', {
    columns: ['date'],
    text: '2022-01\n2022-02',
    isTyped: false,
  });
  await showTab(page, 'Predict');
  await expect(page.getByText('lag(sales) is missing in row 2.')).toBeVisible();

  const text = pdfText(await exported(app, 'PDF', 'sales.pdf')).replace(/\s+/g, ' ');
  for (const phrase of ['date (per year)', 'Newey-West', 'Residuals over time', 'go forwards in date'])
    expect(text).toContain(phrase);
});
