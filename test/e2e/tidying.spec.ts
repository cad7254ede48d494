import { expect, test } from './app';
import { button, choose, expectFormula, formula, pickOption, showTab, typeFormula } from './controls';

const TOWNS = ['York', 'York', 'Leeds', 'Leeds', 'Hull', 'Hull', 'Bath', 'Bath'];
const townOf = (i: number) => ['Ely', 'Wells', 'york.'][i] ?? TOWNS[i % 8];
const ROWS = Array.from({ length: 40 }, (_, i) => {
  const own = 50 + 8 * Math.sin(i);
  return [
    townOf(i),
    20 + i,
    (own + Math.cos(i * i)).toFixed(1),
    (own + 3 + Math.sin(i ** 3)).toFixed(1),
  ].join();
});

test('merges levels, computes by group and stacks', async ({ app, page }) => {
  const dialog = page.getByRole('dialog');
  const openLevels = () => choose(button(page, 'Menu of town'), 'Levels…');
  const levels = async () =>
    (await app.call('query', 'columnLevels', { column: 'town' })).levels.map(({ level }) => level);
  await app.start('trial.csv', ['town,age,before,after', ...ROWS].join('\n'));
  await showTab(page, 'Data');
  await expect(button(page, 'Merge them')).toBeVisible();

  await openLevels();
  await expect(dialog).toContainText('York / york.');
  await app.screenshot('tidying-levels');
  await app.expectAccessible();
  await button(page, 'Merge alike').click();
  await expect(button(page, 'Merge them')).toBeHidden();
  await openLevels();
  await button(page, 'Merge 2 rare levels into Other').click();
  await expect.poll(levels).toEqual(['Bath', 'Hull', 'Leeds', 'York', 'Other']);
  await openLevels();
  for (const town of ['Hull', 'Leeds']) await dialog.getByRole('checkbox', { name: `Tick ${town}` }).check();
  await button(page, 'Merge ticked').click();
  await expect.poll(levels).toEqual(['Bath', 'Hull or Leeds', 'York', 'Other']);
  await app.menu('Edit', 'Undo Edit levels');
  await expect.poll(levels).toHaveLength(5);

  await button(page, 'Compute').click();
  await pickOption(page, 'Insert a summary of a column', 'mean by group');
  await expect(formula(page)).toHaveValue('mean(, by = )');
  await formula(page).fill('mean(age, by = town)');
  await expect(dialog.getByRole('status')).toContainText('20.5, 20.5');
  await app.screenshot('tidying-compute');
  await button(page, 'Add column').click();

  await choose(button(page, 'Column'), 'Stack columns…');
  for (const name of ['town', 'before', 'after'])
    await dialog.getByRole('checkbox', { name, exact: true }).check();
  await button(page, 'Stack').click();
  await expect(dialog).toContainText('categories in town');
  await dialog.getByRole('checkbox', { name: 'town', exact: true }).uncheck();
  await page.emulateMedia({ colorScheme: 'dark' });
  await app.screenshot('tidying-stack');
  await button(page, 'Stack').click();
  await expect(page.getByText('40 rows became 80.')).toBeVisible();
  await app.screenshot('tidying-stacked');
  await button(page, 'Fit a random intercept for row_id').click();
  await showTab(page, 'Model');
  await expectFormula(page, 'value ~ variable + (1 | row_id)');
  await typeFormula(page, 'value ~ variable + sin(2 * pi * age/6.28)');
  await expect(page.getByRole('table', { name: 'Coefficients' }).first()).toContainText('sin(');
  await app.screenshot('tidying-wave');
});
