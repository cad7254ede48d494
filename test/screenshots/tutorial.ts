// Follows docs/tutorial.md by clicking, checks the figures that it quotes, and writes its pictures.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../build/shell.mjs';
import { expect, pdfText, test } from '../e2e/app';
import { button, choose, expectFormula, showTab, typeFormula, variable } from '../e2e/controls';

async function expectShown(page, ...texts: string[]) {
  for (const text of texts) await expect(page.locator('body')).toContainText(text);
}

async function picture(page, name: string) {
  await page.mouse.move(900, 20);
  await page.evaluate(() => document.activeElement.blur());
  // Charts are drawn after their text, and ease into place.
  await page.waitForTimeout(1500);
  const path = join(root, 'docs', 'images', `${name}.png`);
  await page.screenshot({ path, animations: 'disabled' });
  // A palette of 256 colours takes a third of the space.
  execFileSync('convert', [path, '-strip', '+dither', '-colors', '256', `PNG8:${path}`]);
}

test('the tutorial', async ({ app, page }) => {
  await app.resize(1440, 900);
  await page.emulateMedia({ colorScheme: 'light' });
  await page.getByRole('button', { name: 'DIESEL' }).click();
  await showTab(page, 'Data');
  await expectShown(page, '12 rows');

  await showTab(page, 'Model');
  await choose(button(page, 'Templates'), 'Main effects');
  await expectShown(page, 'explains 36%');
  for (const name of ['FUEL', 'BRAND']) await variable(page, name).click();
  await button(page, 'Cross').click();
  await expectFormula(page, 'PERFORM ~ FUEL * BRAND');
  await expectShown(page, 'explains 97%', '68.667', 'B1 is higher with F1 and F2, B2 is higher with F3');
  await button(page, 'Clear 2').click();

  await button(page, 'Try other forms').click();
  await expectShown(page, 'The linear form has the highest comparable R²: 0.9715', '0.9714');
  await showTab(page, 'Model');
  await picture(page, 'model');

  await showTab(page, 'Compare');
  await showTab(page, 'Leaderboard');
  await expectShown(page, 'Use M1', 'R² 0.8831 on the 11 of 12 rows', '0.9721', 'Row 4');
  await picture(page, 'verdict');

  await app.menu('File', 'Open Example', 'Engine speed');
  await expectShown(page, '42 rows');
  await showTab(page, 'Model');
  await typeFormula(page, 'Performance ~ Speed * Fuel');
  await expectShown(page, 'explains 53%');
  await showTab(page, 'Residuals');
  await expectShown(page, 'curvature and independence');
  await picture(page, 'residuals');
  await button(page, 'Add the square of Speed').click();
  await expectShown(page, 'An interaction or a transformation may be missing');
  await choose(button(page, 'Templates'), 'Second-order by a factor');
  await expectFormula(page, 'Performance ~ (Speed + I(Speed^2)) * Fuel');
  await expectShown(page, 'no clear problem, with a note on collinearity');
  await showTab(page, 'Summary');
  await expectShown(page, 'explains 97%');

  await showTab(page, 'Validate');
  await expectShown(page, '0.9601', '2.151', '8.656');
  await picture(page, 'validate');

  await showTab(page, 'Predict');
  await page.getByRole('textbox', { name: 'Speed in row 1' }).fill('3200');
  await page.keyboard.press('Tab');
  await page.getByRole('combobox', { name: 'Fuel in row 1' }).selectOption({ label: 'Petrol' });
  await page.getByRole('textbox', { name: 'Speed in row 2' }).fill('5000');
  await page.keyboard.press('Tab');
  await page.getByRole('combobox', { name: 'Fuel in row 2' }).selectOption({ label: 'Petrol' });
  await expectShown(page, '84.19', '80.11 to 88.26', '82.80 to 85.58', 'Row 2 extrapolates');
  await picture(page, 'predict');

  await showTab(page, 'Report');
  await expectShown(page, 'Contents');
  await picture(page, 'report');
  const report = await app.willSave('engine.pdf');
  await button(page, 'Export report').click();
  await page.getByRole('menuitem', { name: 'PDF' }).click();
  await expect.poll(() => existsSync(report)).toBe(true);
  expect(pdfText(report)).toContain('0.9601');
});
