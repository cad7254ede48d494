import { expect, pdfText, test } from './app';
import { button, choose, expectFormula, expectRows, showTab } from './controls';

/** A parabola in x with a ripple for noise, and a gross error in row 12. */
const ROWS = Array.from({ length: 40 }, (_, i) => {
  const x = ((i * 17) % 40) / 4;
  return `${x},${'abc'[i % 3]},${(20 + 0.5 * x * x + Math.sin(i * i) + (i === 11 ? 14 : 0)).toFixed(2)}`;
});

const chart = (page, name) => page.getByRole('figure', { name, exact: true });

test('checks a model, mends it, excludes a row and saves residuals', async ({ app, page }) => {
  await app.start('trial.csv', ['x,g,y', ...ROWS].join('\n'), 'y ~ x + g');
  await showTab(page, 'Model');
  await showTab(page, 'Residuals');
  await expect(page.getByText('The residuals bend against x')).toBeVisible();
  await expect(chart(page, 'Normal Q-Q').getByRole('application')).toBeVisible();
  await app.screenshot('checks-overview');
  await app.expectAccessible();
  await button(page, 'Add the square of x').click();
  await expectFormula(page, 'y ~ x + g + I(x^2)');
  await expect(page.getByText('Row 12 lies further from the fit')).toBeVisible();

  // The last point of the Q-Q plot is the largest residual.
  const points = chart(page, 'Normal Q-Q').getByRole('application');
  await expect(chart(page, 'Normal Q-Q').getByText('12', { exact: true })).toBeVisible();
  const bar = page.getByRole('region', { name: 'Selected rows' });
  await points.hover({ position: { x: 2, y: 2 } });
  await page.mouse.down();
  const box = await points.boundingBox();
  await page.mouse.move(box.x + box.width - 2, box.y + box.height - 2, { steps: 3 });
  await page.mouse.up();
  await expect(bar).toContainText('40 rows selected');
  await points.press('Escape');
  await points.press('End');
  await points.press('Space');
  await expect(bar).toContainText('Row 12 selected');
  await expect(page.locator('figure path.selected')).toHaveCount(4);
  await app.screenshot('checks-charts');
  await button(page, 'Show in grid').click();
  await expect(page.locator('[row-index="11"] [col-id="0"]')).toHaveClass(/marked/);
  await showTab(page, 'Model');
  await bar.getByRole('button', { name: 'Exclude' }).click();
  const exclusion = page.getByText('Row 12 is excluded from every model.');
  await expect(exclusion).toBeVisible();
  await expect(page.getByText('no surprise among 39 rows')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(exclusion).toBeHidden();
  await button(page, 'Exclude row 12').click();

  const pdf = await app.willSave('checks.pdf');
  await app.call('action', 'exportReport', { format: 'pdf' });
  for (const text of ['Excluded by hand: row 12', 'Checks passed', 'Normal Q-Q'])
    expect(pdfText(pdf)).toContain(text);

  for (const [view, title] of [
    ['By predictor', 'Residuals against g'],
    ['Influence', 'Cook’s distance by row'],
    ['Added variables', 'x²: slope'],
  ]) {
    await page.getByRole('radio', { name: view }).click();
    await expect(page.getByRole('figure', { name: title }).getByRole('application')).toBeVisible();
    await app.screenshot(`checks-${view}`);
  }
  await page.getByRole('radio', { name: 'Collinearity' }).click();
  await expectRows(page, 'Variance inflation', [/^x\s+1\s/, /^g\s+2\s/, /^x²\s+1\s/]);
  await app.screenshot('checks-collinearity');

  await choose(button(page, 'Save as columns'), 'Fitted values and residuals');
  await button(page, 'Restore it').click();
  await expect(exclusion).toBeHidden();
  await showTab(page, 'Data');
  await expect(page.getByRole('columnheader', { name: /Residual y/ })).toContainText('1 missing');
  await expect(page.locator('[row-index="11"] [col-id="4"]')).toHaveText('');
});
