import { expect, pdfText, test } from './app';
import { button, exported, showTab } from './controls';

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
