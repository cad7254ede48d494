import { expect, test } from './app';
import { button, choose, expectFormula, rowsOf, showTab } from './controls';

const JOBS = 'baker clerk diver judge miner minister nurse pilot rector sailor tailor welder'.split(' ');
const ROWS = JOBS.map(
  (job, i) => `${job},${60 + 2 * i},${(150 + 3 * i + Math.sin(i * i) + (i === 5 ? 15 : 0)).toFixed(1)}`,
);

test('labels columns, names the rows, and keeps both', async ({ app, page }) => {
  async function describe(column: string, label: string, unit: string) {
    await choose(button(page, `Menu of ${column}`), 'Label and unit…');
    await page.getByRole('textbox', { name: 'Label' }).fill(label);
    await page.getByRole('textbox', { name: 'Unit' }).fill(unit);
    await app.screenshot('labels-dialog');
    await page.keyboard.press('Enter');
    await expect(page.getByText(`${label} (${unit})`)).toBeVisible();
  }
  await app.start('jobs.csv', ['job,wt,ht', ...ROWS].join('\n'), 'ht ~ wt');
  await showTab(page, 'Data');
  await describe('wt', 'Body weight', 'kg');
  await describe('ht', 'Height', 'cm');
  await app.menu('Edit', 'Undo Label and unit');
  await expect(page.getByText('Height (cm)')).toBeHidden();
  await app.menu('Edit', 'Redo Label and unit');

  const path = await app.willSave('jobs.fitbench');
  await app.call('action', 'save');
  await app.open(path);
  await showTab(page, 'Model');
  await expectFormula(page, 'ht ~ wt');
  await expect(
    page.getByText(/each extra 1 kg of Body weight goes with [\d.]+ cm more Height/),
  ).toBeVisible();
  await expect(page.getByRole('figure').getByText('Body weight (kg)')).toBeVisible();
  await app.screenshot('labels-summary');

  await showTab(page, 'Residuals');
  await expect(page.getByText('Row “minister” lies further')).toBeVisible();
  const chart = page.getByRole('figure', { name: 'Normal Q-Q', exact: true });
  await expect(chart.getByText('minister')).toBeVisible();
  await chart.getByRole('application').press('End');
  await chart.getByRole('application').press('Space');
  await expect(page.getByRole('region', { name: 'Selected rows' })).toContainText('Row “minister” selected');
  await app.screenshot('labels-checks');
  await page.getByRole('radio', { name: 'Influence' }).click();
  await expect(rowsOf(page, 'The most influential rows').first()).toContainText('minister');

  await showTab(page, 'Data');
  await choose(button(page, 'Menu of job'), 'Stop naming the rows');
  await showTab(page, 'Model');
  await expect(rowsOf(page, 'The most influential rows').first().getByRole('button')).toHaveText('6');
});
