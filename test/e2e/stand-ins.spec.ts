import { expect, test } from './app';

const LINES = Array.from({ length: 40 }, (_, i) => {
  const g = i < 2 ? `rare${i}` : i % 9 === 0 ? '' : ['north', 'south'][i % 2];
  return `${i % 8 === 3 ? '' : i},${g},${10 + i / 2 + (i % 3)}`;
});

test('a model keeps its rows with gaps, and predicts new ones with a flag', async ({ app, page }) => {
  await app.start('gaps.csv', ['x,g,y', ...LINES].join('\n'), 'y ~ x + g');
  await page.getByRole('tab', { name: 'Model', exact: true }).click();
  const formula = page.getByRole('textbox', { name: 'Formula' });
  await page.getByRole('button', { name: 'Treat gaps in x and g as information' }).click();
  await expect(formula).toHaveValue('y ~ fill(x) + fill(g) + is.na(x)');
  await expect(page.getByText('x is missing in 5 rows, where it takes its mean (19.57)')).toBeVisible();

  await page.getByRole('button', { name: /^g\b.*filled/ }).click();
  await page.getByRole('menuitem', { name: 'Rare levels' }).click();
  await page.getByText('Fewer than 10 rows').click();
  await expect(formula).toHaveValue('y ~ fill(x) + lump(fill(g), 10) + is.na(x)');
  await expect(page.getByText('g (Other) holds the levels')).toBeVisible();
  await app.screenshot('stand-ins-model');
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(formula).toHaveValue('y ~ fill(x) + fill(g) + is.na(x)');

  await page.getByRole('option', { name: /\bx\b/ }).first().click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Gaps' }).click();
  await page.getByText('Leave the rows out').click();
  await expect(formula).toHaveValue('y ~ x + fill(g)');
  await page.getByRole('button', { name: 'Treat gaps in x as information' }).click();

  await page.getByRole('tab', { name: 'Predict', exact: true }).click();
  await app.call('command', 'enterPredictionCells', {
    columns: ['x', 'g'],
    text: 'x\tg\n5\twest\n\tnorth',
    isTyped: false,
  });
  await page.getByRole('button', { name: 'Lump rare and unseen levels of g' }).click();
  await expect(page.getByText('2 rows predicted with a stand-in')).toBeVisible();
  await page.getByLabel('g in row 3').selectOption({ label: '(Missing)' });
  await expect(page.getByText('g is missing, and is taken as the level (Missing) in row 3')).toBeVisible();
  await app.screenshot('stand-ins-predict');
  await app.expectAccessible();
});
