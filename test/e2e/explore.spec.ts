import reference from '../reference/explore.json' with { type: 'json' };
import { expect, test } from './app';
import { button, card, choose, expectFormula, pickOption, rowsOf, showTab } from './controls';

test('each type of chart and table is made by clicking, and is saved and undone', async ({ app, page }) => {
  const radio = (name: string) => page.getByRole('radio', { name, exact: true });
  const figure = (name: string) => page.getByRole('figure', { name, exact: true });
  const column = (name: string) =>
    page.getByRole('complementary', { name: 'Columns to chart' }).getByRole('button', { name, exact: true });
  async function expectChart(type: string, title: string) {
    await expect(radio(type)).toBeChecked();
    await expect(figure(title).getByRole('application').last()).toBeVisible();
    await app.screenshot(`explore-${title.replace(/\W+/g, '-')}`);
  }

  async function addToReport(title: string) {
    await choose(button(page, `Copy or save: ${title}`), 'Add to report…');
    await button(page.getByRole('dialog'), 'Add').click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }

  await app.resize(1440, 900);
  await app.start('trial.csv', reference.csv);
  await showTab(page, 'Data');
  await radio('Chart').click();
  await column('x').click();
  await expectChart('Histogram', 'Histogram of x');

  const bars = figure('Histogram of x').getByRole('application');
  await bars.press('Home');
  await bars.press('ArrowRight');
  await bars.press('Space');
  const inSecondBar = reference.histogram.counts.filter(Boolean)[1];
  await expect(card(page, 'Selected rows')).toContainText(`${inSecondBar} rows selected`);
  await expect(page.locator('.selected-bars')).toBeVisible();

  await pickOption(page, 'X', 'g');
  await expect(page.locator('.selected-bars')).toBeVisible();
  await expectChart('Bars', 'Rows by g');
  await column('y').press('y');
  await expect(page.locator('path.selected')).toBeVisible();
  await expectChart('Box plots', 'y by g');
  await button(page, 'Clear').click();
  await radio('Bars').click();
  await expectChart('Bars', 'Mean of y by g');
  const means = figure('Mean of y by g').getByRole('application');
  const { width, height } = await means.boundingBox();
  await means.click({ position: { x: width / 2, y: 0.75 * height } });
  await expect(card(page, 'Selected rows')).toContainText(`${reference.byOne[1].n} rows selected`);
  await button(page, 'Clear').click();

  await column('day').dragTo(page.getByRole('group', { name: 'X role' }));
  await expectChart('Time line', 'y over day');
  await addToReport('y over day');
  await pickOption(page, 'X', 'x');
  await expectChart('Scatter', 'y by x');
  await column('g').click();
  await radio('Line').click();
  await page.getByRole('checkbox', { name: 'Log x' }).check();
  await page.getByRole('checkbox', { name: 'Log y' }).check();
  await expect(page.getByText('3 rows with y of 0 or less')).toBeVisible();
  await pickOption(page, 'Panel', 'h');
  await expectChart('Scatter', 'y by x, for each h');
  await app.expectAccessible();
  await app.menu('Edit', 'Undo Change chart');
  await addToReport('y by x');

  await radio('Statistics').click();
  await pickOption(page, 'Group by', 'g');
  await expect(rowsOf(page, 'y by g')).toHaveCount(4);
  await app.screenshot('explore-by-group');
  await radio('Cross-table').click();
  await pickOption(page, 'Rows', 'g');
  await pickOption(page, 'Columns', 'score');
  await radio('Row %').click();
  await expect(rowsOf(page, 'g by score: percent of each row')).toHaveCount(4);
  await expect(page.getByText('the p-value is only rough')).toBeVisible();
  await app.screenshot('explore-cross-table');
  await addToReport('g by score: percent of each row');
  await radio('Correlations').click();
  await radio('Spearman').click();
  await expect(page.getByText('The strongest relation in rank')).toBeVisible();
  await app.screenshot('explore-correlations');

  const path = await app.willSave('trial.fitbench');
  await app.call('action', 'save');
  await app.quit();
  await app.launch(path);
  page = app.page;
  await showTab(page, 'Report');
  await expect(card(page, 'Preview').getByRole('figure', { name: /y over day|y by x/ })).toHaveCount(2);
  await expect(card(page, 'Preview').getByRole('table', { name: /g by score/ })).toBeVisible();
  await showTab(page, 'Data');
  await radio('Cross-table').click();
  await expect(radio('Row %')).toBeChecked();
  await radio('Chart').click();
  await expect(figure('y by x')).toBeVisible();
  await button(page, 'Model this').click();
  await expectFormula(page, 'log(y) ~ log(x) * g');
});
