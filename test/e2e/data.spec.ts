import { readFileSync } from 'node:fs';
import { expect, test } from './app';
import { button, choose } from './controls';

const cell = (page, row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`);
const header = (page, name) =>
  page
    .getByRole('grid')
    .getByRole('columnheader')
    .filter({ has: page.getByText(name, { exact: true }) });

async function expectColumn(page, column, texts) {
  for (const [row, text] of texts.entries()) await expect(cell(page, row, column)).toHaveText(text);
}

async function paste(app, text) {
  await app.copy(text);
  await app.page.keyboard.press('ControlOrMeta+V');
}

test('types, pastes, computes, filters, sorts and undoes, from an empty sheet', async ({ app, page }) => {
  await app.call('action', 'newProject');
  await cell(page, 0, 0).click();
  await app.screenshot('data-empty');
  for (const [dose, region] of [
    ['1.5', 'north'],
    ['2.5', 'south'],
    ['4', 'north'],
  ]) {
    await page.keyboard.type(dose);
    await page.keyboard.press('Tab');
    await page.keyboard.type(`${region}\n`);
  }
  await expectColumn(page, 0, ['1.5', '2.5', '4.0']);
  await expectColumn(page, 1, ['north', 'south', 'north']);

  await page.keyboard.type('abc\n');
  await expect(page.getByText('“abc” is not a number')).toBeVisible();
  await expect(cell(page, 3, 0)).toHaveText('');
  await cell(page, 3, 0).click();
  await paste(app, '8\tNorth\r\n\tsouth\r\n');
  await expectColumn(page, 1, ['north', 'south', 'north', 'North', 'south']);
  await expect(header(page, 'column1')).toContainText('1 missing');

  await cell(page, 0, 2).click();
  await paste(app, 'cost\n1,375\n2,250\n3,125\n4,500\n5,750\n');
  await expect(page.getByRole('alert')).toContainText('Row 1, cost: “1,375” can be read in two ways');
  await paste(app, 'cost\n1.375\n2.250\n3.125\n4.500\n5.750\n');
  await expectColumn(page, 2, ['1.375', '2.250', '3.125', '4.500', '5.750', '']);

  await page.getByRole('button', { name: 'Compute' }).click();
  await page.getByLabel('Formula', { exact: true }).fill('2 * colunm1');
  await expect(page.getByText('Did you mean column1?')).toBeVisible();
  await page.getByLabel('Formula', { exact: true }).fill('2 * column1');
  await page.getByLabel('Name', { exact: true }).fill('twice');
  await expect(page.getByText('3, 5, 8, 16, missing')).toBeVisible();
  await app.screenshot('data-computed');
  await page.keyboard.press('Enter');
  await expectColumn(page, 3, ['3', '5', '8', '16', '']);

  await header(page, 'column1').dblclick();
  await page.getByLabel('Name', { exact: true }).fill('dose');
  await page.keyboard.press('Enter');
  await expect(header(page, 'dose')).toBeVisible();
  await cell(page, 4, 0).click();
  await page.keyboard.type('3\n');
  await expect(cell(page, 4, 3)).toHaveText('6');

  await choose(button(page, 'Menu of column2'), 'Levels…');
  await page.getByLabel('Name of North', { exact: true }).fill('north');
  await app.screenshot('data-levels');
  await page.keyboard.press('Enter');
  await expect(header(page, 'column2')).toContainText('2 levels');

  await choose(button(page, 'Menu of column2'), 'Filter…');
  await page.getByRole('checkbox', { name: 'south' }).uncheck();
  await app.screenshot('data-filter');
  await page.getByRole('button', { name: 'Apply filter' }).click();
  await choose(button(page, 'Menu of dose'), 'Sort descending');
  await expectColumn(page, 'row', ['4', '3', '1']);
  await expect(page.getByText('3 of 5 rows pass')).toBeVisible();

  await cell(page, 0, 0).click();
  await page.keyboard.press('Shift+ArrowDown');
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('ControlOrMeta+C');
  await expect.poll(() => app.clipboardText()).toMatch(/^8\tnorth\r?\n4\tnorth\r?\n$/);
  await page.keyboard.press('Delete');
  await cell(page, 2, 0).click();
  await expectColumn(page, 'row', ['1']);
  for (let step = 0; step < 3; step++) await page.keyboard.press('ControlOrMeta+Z');
  await expectColumn(page, 0, ['1.5', '2.5', '4.0', '8.0', '3.0']);

  await cell(page, 1, 'row').click();
  await cell(page, 1, 1).click({ button: 'right' });
  await app.screenshot('data-menu');
  await page.getByRole('menuitem', { name: 'Exclude row' }).click();
  await expect(cell(page, 1, 0)).toHaveCSS('text-decoration-line', 'line-through');
  await app.expectAccessible();
  await page.getByRole('radio', { name: 'Statistics' }).click();
  await expect(page.getByText('4 rows of 5 are in use.')).toBeVisible();
  await expect(page.getByRole('row', { name: /^dose/ })).toContainText('4.125');
});

test('settles an import’s doubts, finds, reloads and exports', async ({ app, page }) => {
  const rows = Array.from({ length: 300 }, (_, i) =>
    [
      `0${1 + (i % 9)}/04/2026`,
      ['East', 'West', 'Mid'][i % 3],
      i === 7 ? 'n.k.' : 20 + ((i * 37) % 50),
      `${i},5`,
      (i * i) % 97,
    ].join(';'),
  );
  const text = `Sales report\n\nday;region;age;price;units\n${rows.join('\n')}\n`;
  await app.open(app.write('sales.csv', text));
  await expect(page.getByText('age has 1 cell that is not a number: “n.k.”, in row 8')).toBeVisible();
  await expectColumn(page, 0, ['2026-04-01', '2026-04-02']);
  await app.screenshot('data-import');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Read month first' }).click();
  await expectColumn(page, 0, ['2026-01-04', '2026-02-04']);

  await choose(button(page, 'Source'), 'Import settings…');
  await page.getByLabel('Kind of units').selectOption({ label: 'Categorical' });
  await expect(page.getByRole('table', { name: 'Preview' })).toContainText('0.5');
  await app.screenshot('data-import-settings');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Read the file' }).click();
  await expect(header(page, 'units')).toContainText('49 levels');
  await choose(button(page, 'Menu of units'), 'Kind', 'Numeric');

  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.type('250,5\n');
  await expect(page.getByText('1 of 1')).toBeVisible();
  await expect(cell(page, 250, 3)).toBeInViewport();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+G');
  await page.getByLabel('Row', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await expect(cell(page, 1, 3)).toBeFocused();

  await choose(button(page, 'Column'), 'Rename…');
  await page.keyboard.type('list price\n');
  await expect(header(page, 'list price')).toBeVisible();
  app.write('sales.csv', text.replace(';0,5;', ';99,5;'));
  await choose(button(page, 'Source'), 'Reload the file');
  await expect(cell(page, 0, 3)).toHaveText('99,5');
  const path = await app.willSave('out.csv');
  await choose(button(page, 'Source'), 'Export data…');
  await expect(page.getByText('Exported 300 rows')).toBeVisible();
  expect(readFileSync(path, 'utf8')).toContain(
    'day,region,age,list price,units\r\n2026-01-04,East,20,99.5,0\r\n',
  );

  await page.getByRole('radio', { name: 'Correlations' }).click();
  await expect(page.getByText('The strongest straight-line relation')).toBeVisible();
  await app.screenshot('data-correlations');
  await page.getByRole('radio', { name: 'Scatter plots' }).click();
  await expect(page.getByText(/^units by age/)).toBeVisible();
  await app.screenshot('data-scatter');
  await page.getByRole('radio', { name: 'Statistics' }).click();
  await expect(page.getByText('Values are missing in age.')).toBeVisible();
  await app.screenshot('data-statistics');
});

test('rescues a refused file, and keeps what was typed through a reload', async ({ app, page }) => {
  await app.willOpen(app.write('plain.txt', Buffer.from('g\tx\na\t1\nb\t2\nc\t3\n', 'utf16le')));
  await page.getByRole('button', { name: 'Open a file…' }).click();
  await page.getByRole('alert').getByRole('button', { name: 'Import settings…' }).click();
  await page.getByLabel('Encoding').selectOption({ label: 'UTF-16LE' });
  await expect(page.getByText('2 columns, 3 rows.')).toBeVisible();
  await page.getByRole('button', { name: 'Read the file' }).click();
  await page.getByRole('tab', { name: 'Data' }).click();

  await cell(page, 0, 1).click();
  await page.keyboard.type('=1+2\n');
  await expect(page.getByRole('alert')).toContainText(/Row 1, x: .*choose Compute/);
  await page.keyboard.type('7\n');
  await expectColumn(page, 1, ['1', '7', '3']);
  await expect(page.getByRole('alert')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+D');
  await expectColumn(page, 1, ['1', '7', '7']);

  app.write('plain.txt', Buffer.from('g\tx\na\t1\nb\t2\nc\t3\nd\t4\n', 'utf16le'));
  await choose(button(page, 'Source'), 'Reload the file');
  await expectColumn(page, 1, ['1', '7', '7', '4']);
});
