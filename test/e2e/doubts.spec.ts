import { expect, pdfText, test } from './app';
import { button, choose, exported, showTab } from './controls';

const DATES = ['03/04', '05/09', '11/02', '01/07', '02/12', '06/06', '08/03', '09/10'];
const SALES = [12, 15, -999, 19, 17, 22, 14, 25];
const COSTS = [3, 5, 4, 'ask', 8, 6, 2, 9];
const TEXT = `day,cost,sales\n${DATES.map((day, row) => `${day}/2026,${COSTS[row]},${SALES[row]}\n`).join('')}`;

test('open doubts stand beside the results and in the report until they are settled', async ({
  app,
  page,
}) => {
  await app.start('shop.csv', TEXT, 'sales ~ day + cost');
  await showTab(page, 'Data');
  await expect(button(page, 'Read -999 as a number')).toBeVisible();
  await app.screenshot('doubts-data');
  await button(page, 'Dismiss the notices').click();

  await showTab(page, 'Model');
  const keep = button(page, 'Keep as read');
  await expect(keep).toHaveCount(2);
  await app.screenshot('doubts-model');
  const report = pdfText(await exported(app, 'PDF', 'shop.pdf'));
  expect(report).toContain('Still in doubt');
  expect(report).toContain('-999 was read as missing');

  await showTab(page, 'Compare');
  await expect(keep).toHaveCount(2);
  await app.screenshot('doubts-compare');
  await showTab(page, 'Model');
  await button(page, 'Read day first').click();
  await expect(keep).toHaveCount(1);
  await keep.click();
  await expect(keep).toHaveCount(0);
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(keep).toHaveCount(1);

  await showTab(page, 'Predict');
  await app.willOpen(app.write('later.csv', 'day,cost\n01/11/2026,4\n'));
  await button(page, 'Open file…').click();
  await expect(page.getByText('read day first, as 2026-11-01')).toBeVisible();
  await app.screenshot('doubts-predict');
  await button(page, 'Read month first').click();
  await expect(page.getByText('read day first, as 2026-11-01')).toHaveCount(0);
});

test('choices of the import are listed, reversed, followed by a reload and given back to the file', async ({
  app,
  page,
}) => {
  await app.open(app.write('shop.csv', TEXT));
  const cell = (text: string) => page.getByRole('gridcell', { name: text, exact: true });
  await button(page, 'Read day first').click();
  await expect(cell('2026-04-03')).toBeVisible();
  await choose(button(page, 'Menu of sales'), 'Missing codes…');
  const codes = page.getByRole('textbox', { name: 'Codes' });
  await expect(codes).toHaveValue('-999');
  await codes.fill('');
  await codes.press('Enter');
  await expect(cell('−999')).toBeVisible();
  await expect(button(page, 'Read -999 as a number')).toHaveCount(0);

  app.write('shop.csv', `${TEXT}01/11/2026,4,30\n`);
  await choose(button(page, 'Source'), 'Reload the file');
  await expect(cell('2026-11-01')).toBeVisible();
  await expect(cell('−999')).toBeVisible();

  await choose(button(page, 'Source'), 'Import settings…');
  await button(page, 'Let the file decide').click();
  await expect(page.getByRole('table', { name: 'Preview' })).toContainText('2026-03-04');
  await app.screenshot('doubts-settings');
  await button(page, 'Read the file').click();
  await expect(cell('2026-03-04')).toBeVisible();
  await expect(cell('−999')).toHaveCount(0);
});
