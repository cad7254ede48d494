import { expect, settle, test } from './app';
import { button, choose, showTab } from './controls';

const cell = (page, row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`);

async function expectRows(page, rows) {
  for (const [row, texts] of rows.entries())
    for (const [column, text] of texts.entries()) await expect(cell(page, row, column)).toHaveText(text);
}

/** A tab in the text is the Tab key. */
async function type(page, text) {
  for (const [k, part] of text.split('\t').entries()) {
    if (k) await page.keyboard.press('Tab');
    await page.keyboard.type(part);
  }
}

test('types at once into a new sheet, and keeps entries with their records under a sort and a filter', async ({
  app,
  page,
}) => {
  await button(page, 'Type or paste data').click();
  await expect(cell(page, 0, 0)).toBeFocused();
  await type(page, '1\t10\n2\t20\n3\t30\n');
  await choose(button(page, 'Menu of column1'), 'Sort ascending');
  await expect(page.getByText('Sorted by column1')).toBeVisible();

  await cell(page, 0, 0).click();
  await type(page, '2.5e2\t');
  await expect(page.getByText('The rows hold still')).toBeVisible();
  await expectRows(page, [['250'], ['2', '20']]);
  await app.screenshot('typing-held');
  await type(page, '11\n');
  await expect(cell(page, 1, 0)).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await expectRows(page, [['250', '11']]);
  await page.keyboard.press('ArrowDown');
  await expectRows(page, [
    ['2', '20'],
    ['3', '30'],
    ['250', '11'],
  ]);
  await expect(cell(page, 3, 0)).toBeFocused();

  await cell(page, 3, 0).click();
  await type(page, '1\t12\n0\t13\n');
  await page.keyboard.press('ControlOrMeta+D');
  await page.keyboard.press('ArrowDown');
  await expectRows(page, [
    ['0', '13'],
    ['0', ''],
    ['1', '12'],
    ['2', '20'],
  ]);

  await app.call('command', 'setFilter', { column: 'column1', bounds: [{ comparison: '≥', value: '2' }] });
  await expectRows(page, [['2', '20']]);
  await cell(page, 0, 0).click();
  await type(page, '-2\t2l\n');
  await expect(page.getByText('The rows hold still')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('Row 2, column2: “2l” is not a number');
  await expect(cell(page, 1, 0)).toBeFocused();
  await type(page, '\t31\n');
  await button(page, 'Remove the filter on column1').click();
  await expectRows(page, [
    ['−2', '20'],
    ['0', '13'],
    ['0', ''],
    ['1', '12'],
    ['3', '31'],
    ['250', '11'],
  ]);
});

test('follows a file’s decimal comma in every input', async ({ app, page }) => {
  const rows = Array.from({ length: 300 }, (_, i) => `${i},5;${(i * i) % 97},25`);
  await app.start('commas.csv', `x;y\n${rows.join('\n')}\n`, 'y ~ x');
  await showTab(page, 'Data');
  await cell(page, 0, 0).click();
  await type(page, '1,380\n');
  await expectRows(page, [['1,38', '0,25']]);
  await page.keyboard.press('ControlOrMeta+C');
  await expect.poll(() => app.clipboardText()).toMatch(/^1,5\s*$/);
  await type(page, '1.380\n');
  await expect(page.getByRole('alert')).toContainText('Write 1,38 or 1380');
  await app.screenshot('typing-refused');

  await page.keyboard.press('ControlOrMeta+End');
  await expect(cell(page, 299, 0)).toBeInViewport();
  await choose(button(page, 'Menu of x'), 'Sort descending');
  await expect(cell(page, 0, 0)).toHaveText(/^299,5/);
  await expect(cell(page, 0, 0)).toBeInViewport();
  await choose(button(page, 'Menu of x'), 'Missing codes…');
  await type(page, '298,5 299,5\n');
  await expect(cell(page, 0, 0)).toHaveText(/^297,5/);

  await showTab(page, 'Predict');
  await app.copy('1500\n1,50E+03\n');
  await page.getByLabel('x in row 1', { exact: true }).waitFor();
  await button(page, 'Paste').click();
  await expect(page.getByLabel('x in row 2', { exact: true })).toHaveValue('1500');
  await app.copy('1\n2l0\n');
  await button(page, 'Paste').click();
  await expect(page.getByRole('alert')).toContainText('Row 4, x: “2l0” is not a number');
  await page.getByLabel('x setting').fill('2.500');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Write 2,5 or 2500')).toBeVisible();
  await app.screenshot('typing-predict');
  await page.getByLabel('x setting').fill('4,92e-7');
  await button(page, 'Clear').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await button(page, 'Add as a row').click();
  await expect(page.getByLabel('x in row 1', { exact: true })).toHaveValue('4,92e-7');

  await showTab(page, 'Validate');
  await page.getByRole('tab', { name: /hold-out/i }).click();
  await page.getByLabel('Percent').fill('1o');
  await page.keyboard.press('Tab');
  await button(page, 'Seal').click();
  await expect(page.getByLabel('Percent')).toBeFocused();
  await page.getByLabel('Percent').fill('1,000');
  await page.keyboard.press('Enter');
  await expect(page.getByText('3 rows will be held out')).toBeVisible();
  await app.screenshot('typing-number-field');

  await showTab(page, 'Data');
  await choose(button(page, 'Edit'), 'Decimal mark', 'Point');
  await expect(cell(page, 0, 0)).toHaveText(/^297\.5/);
});

test('Escape gives up a refused number', async ({ app, page }) => {
  await app.start('line.csv', 'x,y\n1,2\n2,5\n3,5\n4,9\n', 'y ~ x');
  await showTab(page, 'Predict');
  await button(page, 'Inverse prediction').click();
  const wanted = page.getByRole('textbox', { name: 'Wanted y' });
  for (const text of ['4', '4o']) {
    await wanted.fill(text);
    await wanted.press('Enter');
    await settle(page);
  }
  await expect(wanted).toHaveAttribute('aria-invalid', 'true');
  await wanted.press('Escape');
  await expect(wanted).toHaveValue('4');
  await expect(wanted).toHaveAttribute('aria-invalid', 'false');
});
