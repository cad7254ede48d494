import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pageRows } from '../../core/blocks/page-table';
import { expect, pdfText, test } from './app';
import { exported } from './controls';

async function chooseFor(page, title, item) {
  await page
    .getByRole('button', { name: `Copy or save: ${title}` })
    .first()
    .click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('a report is arranged in its tab, and the exports follow', async ({ app, page }) => {
  await app.call('action', 'openExample', { id: 'bidmaint' });
  await page.getByRole('tab', { name: 'Report' }).click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview.getByRole('cell', { name: '279.60', exact: true }).first()).toBeVisible();

  const plain = await exported(app, 'PDF', 'plain.pdf');
  for (const text of ['279.60', '80.30', '198.20', '168.9', '3.482', '0.04515', 'Mendenhall', 'Page 1 of'])
    expect(pdfText(plain)).toContain(text);
  expect(execFileSync('pdfinfo', [plain], { encoding: 'utf8' })).toMatch(/Tagged: +yes[^]*\(A4\)/);
  expect(readFileSync(plain, 'latin1')).toContain('/Outlines');
  expect(readFileSync(plain, 'latin1')).not.toContain('/Subtype /Image');

  await page.getByLabel('Title').fill('Coûts λ "2"');
  await page.getByLabel('Notes').fill('First thoughts.');
  await page.getByLabel('Digits').selectOption({ label: '6' });
  await page.getByLabel('Paper size').selectOption({ label: 'Letter' });
  await page.getByLabel('CSV decimal mark').selectOption({ label: 'Comma, 1,5' });
  await page.getByRole('checkbox', { name: 'Methods' }).uncheck();
  const sections = page.getByRole('list', { name: 'Contents' }).getByRole('listitem');
  // Both ends must be in sight, since scrolling in the middle of a drag would pick up another section.
  await sections.first().scrollIntoViewIfNeeded();
  await sections.filter({ hasText: 'The chosen model' }).dragTo(sections.first());
  await expect(preview.getByRole('heading', { level: 2 }).first()).toHaveText('The chosen model');
  await page.getByRole('button', { name: 'Move The chosen model down' }).press('Enter');
  await expect(sections.nth(1)).toHaveText('The chosen model');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(sections.first()).toHaveText('The chosen model');
  await expect(preview.locator('[aria-busy="true"]')).toHaveCount(0);
  await app.expectAccessible();

  const arranged = await exported(app, 'PDF', 'arranged.pdf');
  expect(pdfText(arranged)).toMatch(/^Coûts λ "2"\s+First thoughts\.\s+The chosen model[^]*279\.6000/);
  expect(pdfText(arranged)).not.toContain('Methods');
  expect(execFileSync('pdfinfo', [arranged], { encoding: 'utf8' })).toContain('(letter)');
  // Texas has a standard error of √(2 × 770670.9 / 27 / 10).
  expect(readFileSync(await exported(app, 'CSV', 'all.csv'), 'utf8')).toMatch(
    /STATE Texas;198,2\d*;75,55\d{10}/,
  );
  for (const [item, name] of [
    ['Word', 'r.docx'],
    ['Excel', 'r.xlsx'],
  ])
    expect(readFileSync(await exported(app, item, name), 'latin1')).toMatch(/^PK/);
  expect(readFileSync(await exported(app, 'R script', 'r.R'), 'utf8')).toContain('COST ~ STATE');

  await chooseFor(page, 'Coefficients', 'Copy for a spreadsheet');
  await expect.poll(() => app.clipboardText()).toContain('STATE Kentucky\t80.3');
  await chooseFor(page, 'Coefficients', 'Copy as LaTeX');
  await expect.poll(() => app.clipboardText()).toContain('STATE Kentucky & 80.3000 &');
  const table = await app.willSave('one.csv');
  await chooseFor(page, 'Coefficients', 'Save as CSV');
  await expect(page.getByText('Saved one.csv')).toBeVisible();
  expect(readFileSync(table, 'utf8').trim().split('\r\n')).toHaveLength(4);
});

test('charts keep names as text, select rows and save as pictures', async ({ app, page }) => {
  const rows = [1, 2, 3, 4, 5, 6].map((x) => `${x},${x === 6 ? 40 : 2 * x + (x % 2)}`);
  await app.start('names.csv', ['<img src=x>,=1+1', ...rows].join('\n'), '`=1+1` ~ `<img src=x>`');
  await page.getByRole('tab', { name: 'Model' }).click();
  const points = page.getByRole('figure').first().getByRole('application');
  await points.press('End');
  await expect(page.getByRole('tooltip')).toHaveText('Row 6<img src=x>: 6=1+1: 40');
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  await points.press('Space');
  const bar = page.getByRole('region', { name: 'Selected rows' });
  await expect(bar).toContainText('Row 6 selected');
  await bar.getByRole('button', { name: 'Exclude' }).click();
  await expect(bar).toBeHidden();
  await expect(async () => {
    await points.press('End');
    await expect(page.getByRole('tooltip')).toContainText('Row 5', { timeout: 300 });
  }).toPass();

  const { width, height } = await points.boundingBox();
  await points.dragTo(points, {
    sourcePosition: { x: 2, y: 2 },
    targetPosition: { x: 0.4 * width, y: height - 2 },
  });
  await expect(bar).toContainText('Rows 1 and 2 selected');
  await bar.getByRole('button', { name: 'Clear' }).click();

  for (const [format, mark] of [
    ['SVG', '&lt;img src=x&gt;'],
    ['PNG', 'IHDR'],
  ]) {
    const path = await app.willSave(`chart.${format.toLowerCase()}`);
    await page.getByRole('figure').first().getByRole('button').click();
    await page.getByRole('menuitem', { name: `Save as ${format}` }).click();
    await expect(page.getByText(`Saved chart.${format.toLowerCase()}`)).toBeVisible();
    expect(readFileSync(path, 'latin1')).toContain(mark);
  }
  const text = pdfText(await exported(app, 'PDF', 'names.pdf'));
  expect(text).toContain('`=1+1` ~ `<img src=x>`');
  expect(text).toContain('Excluded by hand: row 6');
});

test('14 models of up to 60 terms lose no cell in the PDF, and no digit in the CSV', async ({ app }) => {
  const names = Array.from({ length: 60 }, (_, j) => `Größe_${j + 1}`);
  const rows = Array.from({ length: 90 }, (_, i) => {
    const x = names.map((_, j) => Math.round(1000 * Math.sin((i + 1) * (j + 2) * (i + j))));
    const y = x.reduce((sum, value, j) => sum + value * (j ? j / 100 : -0.00002718), 5);
    return [y + 1e-7 * Math.cos(i * i), ...x].join();
  });
  await app.open(app.write('wide.csv', [['y', ...names].join(), ...rows].join('\n')));
  for (let count = 60; count > 46; count--)
    await app.call('command', 'setFormula', {
      id: null,
      formula: `y ~ ${names.slice(0, count).join(' + ')}`,
    });
  await app.page.getByRole('tab', { name: 'Report' }).click();
  await app.page.getByRole('checkbox', { name: 'Models side by side' }).check();

  const blocks = await app.call('query', 'reportSection', { id: 'side-by-side' });
  const cells = pageRows(blocks.find(({ type }) => type === 'table')).flat();
  expect(cells.length).toBeGreaterThan(15 * 60);
  const pages = pdfText(await exported(app, 'PDF', 'wide.pdf')).split('\f');
  const text = pages.join('');
  expect(text).toContain('−0.00002718');
  expect(cells.flatMap((cell) => [cell.text, cell.below]).filter((part) => !text.includes(part))).toEqual([]);
  for (const page of pages.filter((page) => /^ +\([\d.]+\) +\([\d.]+\)/m.test(page)))
    expect(page).toMatch(/^ *Term /m);

  const csv = readFileSync(await exported(app, 'CSV', 'wide-report.csv'), 'utf8');
  expect(csv).toMatch(/Größe_1,-0\.0000271(79|80)\d{9}/);
  expect(csv).not.toContain('−');
});
