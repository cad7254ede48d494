import { readFileSync } from 'node:fs';
import { expect, pdfText, test } from './app';
import { button, card, choose, exported, pickOption, rowsOf, showTab, standings } from './controls';

const ROWS = Array.from({ length: 60 }, (_, i) => {
  const size = 20 + ((i * 7) % 31);
  const age = 1 + ((i * 11) % 17);
  const price = 40 + 3 * size - 1.5 * age + 12 * (i % 3) + 9 * Math.sin(i * i);
  const isSold = size + 25 * Math.cos(i * i * i) > 34;
  return [
    price.toFixed(1),
    isSold ? 'yes' : 'no',
    size,
    i % 20 ? age : '',
    ['East', 'North', 'West'][i % 3],
  ].join();
});

async function addToReport(page, title, caption, comment) {
  await choose(button(page, `Copy or save: ${title}`), 'Add to report…');
  const dialog = page.getByRole('dialog', { name: 'Add to report' });
  await dialog.getByLabel('Caption').fill(caption);
  await dialog.getByLabel('Comment').fill(comment);
  await button(dialog, 'Add').click();
  await expect(dialog).toBeHidden();
}

test('a report of two responses, with comments and a journal table, survives saving and undo', async ({
  app,
  page,
}) => {
  const csv = ['price,sold,size,age,region', ...ROWS].join('\n');
  await app.start(
    'houses.csv',
    csv,
    'price ~ size',
    'price ~ size + age + region',
    'logistic(sold ~ size + region)',
  );
  await showTab(page, 'Model');
  await addToReport(page, 'Coefficients', 'The odds of a sale', 'Larger houses sell more often.');
  await standings(page).filter({ hasText: 'M2' }).click();
  await showTab(page, 'Equation');
  await addToReport(page, 'Fitted equation', '', 'Prices are in thousands.');
  await showTab(page, 'Effects');
  await addToReport(page, 'Effect plot: age', '', 'Older houses are cheaper.');

  await showTab(page, 'Compare');
  await showTab(page, 'Coefficients');
  await page.getByRole('radio', { name: 'Journal table' }).click();
  await button(page, 'Models: 3 of 3').click();
  await page.getByRole('button', { name: /^Move M2 .* up$/ }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Hidden terms: none').click();
  await page.getByRole('checkbox', { name: 'region' }).check();
  await page.keyboard.press('Escape');
  const journal = (title, label) => rowsOf(app.page, title).filter({ hasText: label }).getByRole('cell');
  await expect(journal('Regression results', 'region')).toHaveText(['region effects', 'Yes', 'No', 'Yes']);
  await expect(journal('Regression results', /^\s*n\s*\d/)).toHaveText(['n', '57', '60', '60']);
  await app.expectAccessible();
  await addToReport(page, 'Regression results', 'Prices and sales', 'Column (1) loses three rows.');
  await pickOption(page, 'Significance', 'p-values');
  await pickOption(page, 'Below', 'Confidence intervals');
  await expect(journal('Regression results', 'size').nth(1)).toContainText('p < 0.001');
  const latex = await app.willSave('journal.tex');
  await choose(button(page, 'Copy or save: Regression results'), 'Save as LaTeX…');
  await expect(page.getByText('Saved journal.tex')).toBeVisible();
  expect(readFileSync(latex, 'utf8')).toContain('region effects & Yes & No & Yes');

  await showTab(page, 'Report');
  const preview = () => card(app.page, 'Preview');
  await expect(preview().getByRole('heading', { name: /^The chosen model/ })).toHaveText([
    'The chosen model: price',
    'The chosen model: sold',
  ]);
  await expect(page.getByRole('checkbox', { name: 'Predictions' })).toHaveCount(0);
  await page.getByLabel('Notes').pressSequentially('For the board.');
  for (const name of ['Verdict', 'Data']) await page.getByRole('checkbox', { name, exact: true }).uncheck();
  await expect(preview().getByRole('heading', { name: /^(Verdict|Data)$/ })).toHaveCount(0);
  await expect(preview()).toContainText('For the board.');
  await button(page, 'Keep only what I added').click();
  await choose(button(page, 'Add text'), 'Paragraph');
  await expect(preview().getByLabel('Paragraph', { exact: true })).toBeFocused();
  await page.keyboard.type('Size matters most.');
  await preview()
    .getByRole('button', { name: /^Move (Size matters most.|Empty paragraph) up$/ })
    .click();
  await preview().getByLabel('Caption').first().fill('Odds of selling');
  await pickOption(page, 'Table style', 'APA');
  await page.keyboard.press('Enter');
  const listed = () => app.page.getByRole('list', { name: 'Contents' }).locator('li:has(:checked)');
  const order = [
    'Selected results',
    'Odds of selling',
    /^\s*Fitted equation \(M2/,
    /^\s*Effect plot: age \(M2/,
    'Size matters most.',
    'Prices and sales',
  ];
  await expect(listed()).toHaveText(order);
  await expect(preview().locator('[aria-busy="true"]')).toHaveCount(0);
  await app.expectAccessible();

  await app.call('command', 'moveProfiler', { column: 'size', value: 30 });
  await expect(page.getByRole('checkbox', { name: 'Predictions' })).not.toBeChecked();

  await app.call('command', 'deleteModels', { ids: [3] });
  await expect(preview()).toContainText('“Odds of selling” cannot be shown. Its model M3 has been deleted.');
  await page.getByRole('button', { name: /^Undo/ }).click();
  await preview()
    .getByRole('group', { name: 'Prices and sales' })
    .getByRole('button', { name: 'Remove from the report' })
    .click();
  await expect(listed()).toHaveCount(5);
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(listed()).toHaveText(order);

  const path = await app.willSave('houses.fitbench');
  await app.call('action', 'save');
  await app.open(app.write('other.csv', 'a,b\n1,2\n3,4'));
  await app.open(path);
  await showTab(app.page, 'Report');
  await expect(listed()).toHaveText(order);
  // The item keeps its stars, although the pane has moved on to p-values.
  await expect(journal('Prices and sales', 'size').nth(1)).toContainText('***');
  const text = pdfText(await exported(app, 'PDF', 'houses.pdf'));
  await exported(app, 'Word', 'houses.docx');
  expect(text).toMatch(
    /Table 1\s+Odds of selling[^]*sell more often[^]*in thousands[^]*Figure 1\s+Effect plot: age[^]*Size matters most\.[^]*Table 2\s+Prices and sales[^]*\*\sp\s<\s\.05[^]*loses three rows/,
  );
});
