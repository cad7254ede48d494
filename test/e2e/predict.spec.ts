import { read } from '@e965/xlsx';
import { readFileSync } from 'node:fs';
import { expect, test } from './app';
import { button, choose, expectRows, exported, showTab } from './controls';

const SMALL =
  'x,g,y\n1,a,5\n2,a,6\n3,b,12\n4,c,11\n5,a,15\n6,b,14\n7,c,25\n8,a,17\n9,b,24\n10,c,34\n11,b,25\n12,a,31\n';

test('predicts typed, pasted and opened rows, and profiles the model', async ({ app, page }) => {
  await app.start('trial.csv', SMALL, 'y ~ x');
  await showTab(page, 'Predict');
  const field = (name) => page.getByLabel(name, { exact: true });
  await field('x in row 1').waitFor();
  await app.screenshot('predict-empty');
  await field('x in row 1').click();
  await page.keyboard.type('6.5\n40\n');
  await expectRows(page, 'Rows to predict', [
    /18\.25\s+9\.49\d* to 27\.0\d+\s+15\.82 to 20\.68/,
    /99\.42.*Extrapolates/s,
    /New/,
  ]);
  await expect(page.getByText('Row 2 extrapolates: x is outside the fitted range (1 to 12)')).toBeVisible();
  await page.keyboard.type('tall\n');
  await expect(page.getByRole('alert')).toContainText('“tall” is not a number');

  await app.call('command', 'setFormula', { id: 1, formula: 'y ~ x + g' });
  await field('g in row 1').selectOption({ label: 'b' });
  await app.copy('g\tx\nc\t3\nd\t4\n');
  await button(page, 'Paste').click();
  await expect(field('x in row 3')).toHaveValue('3');
  await expect(
    page.getByText('2 rows cannot be predicted: g is missing in row 2; g has a level'),
  ).toBeVisible();
  await app.screenshot('predict-rows');
  await app.expectAccessible();

  await app.willOpen(app.write('new.csv', 'id,x,g\nfirst,2,a\nsecond,9,c\n'));
  await button(page, 'Open file…').click();
  await app.call('command', 'renameColumn', { column: 'x', to: 'dose' });
  // R: predict(lm(y ~ x + g), data.frame(x = c(2, 9), g = c("a", "c")))
  await expectRows(page, 'Rows to predict', [/6\.277/, /28\.0[67]/, /New/]);
  const saved = await app.willSave('out.csv');
  await choose(button(page, 'Results'), 'Save all…');
  await expect(page.getByText('Exported 2 rows')).toBeVisible();
  expect(readFileSync(saved, 'utf8')).toMatch(/id,dose,g,Predicted y,.*\r\nfirst,2,a,6\.277/);
  await choose(button(page, 'Results'), 'Copy all for a spreadsheet');
  await expect.poll(() => app.clipboardText()).toMatch(/second\t9\tc\t28\.0[67]/);

  const figures = page.getByRole('group', { name: 'Prediction at these settings' });
  await field('g setting').selectOption({ label: 'c' });
  await field('dose setting').fill('9');
  await field('dose setting').press('Enter');
  await expect(figures).toContainText(/28\.0[67]/);
  const track = await field('dose slider').boundingBox();
  await field('dose slider').hover();
  await page.mouse.down();
  await page.mouse.move(track.x - 20, track.y, { steps: 5 });
  await expect(field('dose setting')).toHaveValue('1');
  await page.mouse.up();
  await field('dose slider').press('ArrowRight');
  await expect(field('dose setting')).toHaveValue('1.1');
  await button(page, 'Add as a row').click();
  await expect(field('dose in row 3')).toHaveValue('1.1');
  await app.screenshot('predict-profiler');

  await showTab(page, 'Report');
  await expect(page.getByRole('table', { name: /^Predictions of/ })).toContainText(/28\.0[67]/);
});

test('saves a calculator from the Predict tab, and with the report', async ({ app, page }) => {
  await app.start('trial.csv', SMALL, 'y ~ x');
  await showTab(page, 'Predict');
  const path = await app.willSave('one.xlsx');
  await button(page, 'Save as Excel calculator…').click();
  await expect(page.getByText('Saved one.xlsx')).toBeVisible();
  await app.screenshot('predict-calculator');
  for (const file of [
    path,
    await exported(app, 'Calculator only', 'two.xlsx'),
    await exported(app, 'Excel', 'report.xlsx'),
  ]) {
    const { Calculator } = read(readFileSync(file)).Sheets;
    // At the mean of x, a straight line gives the mean of y.
    expect(Calculator.B9.v).toBe(6.5);
    expect(Calculator.B4.v).toBeCloseTo(18.25, 12);
    expect(Calculator.B4.f).toBeTruthy();
  }
});
