import { readFileSync } from 'node:fs';
import { expect, pdfText, test } from './app';
import { button, card, choose, expectFormula, exported, pickOption, showTab, term } from './controls';

const lines = (line: (i: number) => unknown[]) =>
  Array.from({ length: 30 }, (_, i) => line(i).join()).join('\n');
const HOUSES = `price,lprice,size,age,town\n${lines((i) => {
  const price = 90 + 7 * i + ((i * i) % 41);
  return [price, Math.log(price).toFixed(5), 40 + 2.5 * i, 1 + ((i * 7) % 13), 'abcde'[i % 5]];
})}`;

test('the builder changes what was clicked, and validation says what it is', async ({ app, page }) => {
  await app.start('houses.csv', HOUSES, 'lprice ~ size + log(size)');
  await showTab(page, 'Model');
  await choose(term(page, 'log(size)'), 'Transform', 'Square root');
  await expectFormula(page, 'lprice ~ size + sqrt(size)');
  await choose(term(page, 'size'), 'Transform', 'Change units…');
  await button(page, 'Thousands').click();
  await button(page, 'Change units').click();
  await expectFormula(page, 'lprice ~ I(size/1000) + sqrt(size)');
  await choose(term(page, 'size/1000'), 'Transform', 'Change units…');
  await expect(page.getByLabel('Divide by')).toHaveValue('1000');
  await button(page, 'Cancel').click();
  await app.call('command', 'saveFitColumns', { id: 1, values: ['residual'] });
  await button(page, 'Add a term').click();
  await page.getByRole('menuitem', { name: 'All the other variables' }).click();
  await expectFormula(page, 'lprice ~ I(size/1000) + sqrt(size) + age + town');

  await showTab(page, 'Validate');
  const results = card(page, 'Cross-validation results');
  await expect(results.getByRole('table').first()).toBeVisible();
  await pickOption(page, 'Rows join folds', 'Grouped by');
  await expect(results).toHaveText(/to be grouped by a column/);
  await expect(results.getByRole('table')).toHaveCount(0);
  await pickOption(page, 'Column', 'age');
  await expect(results.getByRole('table').first()).toBeVisible();

  await showTab(page, 'New data');
  await app.willOpen(app.path('houses.csv'));
  await button(page, 'Choose a file…').click();
  await expect(card(page, 'New data results')).toContainText('nothing new to score');
});

test('labels in any script are drawn in a copied chart and in Word', async ({ app, page }) => {
  const copied = async (name: string) => {
    const chart = {
      type: 'chart',
      title: 'Labels',
      x: { label: name },
      y: { label: 'y' },
      marks: [{ type: 'points', x: [1, 2], y: [1, 2] }],
    };
    await app.call('action', 'copyChart', { chart });
    return app.electron.evaluate(({ clipboard }) => clipboard.readImage().toDataURL());
  };
  const levels = ['أرز (kg)', '小麦', 'मक्का, ข้าว'.replace(',', '')];
  await app.start(
    'crops.csv',
    `उपज,雨量,نوع\n${lines((i) => [i + ((i * i) % 7), i, levels[i % 3]])}`,
    'उपज ~ 雨量 + نوع',
  );
  // Labels that vanished, or became empty boxes, would give the same picture.
  const pictures = [];
  for (const name of ['سعر', 'وزن', '雨量', '小麦']) pictures.push(await copied(name));
  expect(new Set(pictures).size).toBe(4);
  await showTab(page, 'Model');
  const word = readFileSync(await exported(app, 'Word', 'crops.docx'));
  expect(word.includes('.png')).toBe(true);
});

test('an equation that opens a page leaves nothing on the page before', async ({ app }) => {
  await app.start('houses.csv', HOUSES, 'log(price) ~ size');
  const sections = [
    { id: 'worked', included: true },
    { id: 'verdict', included: false },
  ];
  await app.call('command', 'changeReport', { sections, notes: Array(20).fill('A note').join('\n') });
  const [first, second] = pdfText(await exported(app, 'PDF', 'houses.pdf')).split('\f');
  expect(second).toMatch(/^\s*SSE/);
  expect(first).not.toMatch(/^\s*SSE?\b[\s\d.]*$/m);
});
