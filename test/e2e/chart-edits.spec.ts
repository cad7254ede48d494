import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { expect, pdfText, test } from './app';
import { button, choose, exported, showTab, typeFormula } from './controls';

const DATA = Array.from({ length: 36 }, (_, i) => {
  const day = new Date(Date.UTC(2024, 0, 1 + 10 * i)).toISOString().slice(0, 10);
  return [
    20 + i + 9 * (i % 3) + ((i * i) % 7),
    900 - 5 * i + ((i * i) % 11),
    day,
    'ABC'[i % 3],
    i % 2,
  ].join();
});
const TITLE = 'Yield <b>rose</b> & {held|on}';

test('a chart keeps its edits through saving, undo and every export', async ({ app, page }) => {
  await app.start('trial.csv', ['yield,cost,day,line,rain', ...DATA].join('\n'), 'yield ~ day + line');
  await showTab(page, 'Model');
  const figure = (name) => page.getByRole('figure', { name, exact: true });
  const menuOf = (name) => figure(name).getByRole('button').first();
  const editor = page.getByRole('dialog', { name: 'Edit chart' });
  const field = (group, name) => editor.getByRole('group', { name: group }).getByLabel(name, { exact: true });

  await choose(menuOf('yield against day, by line'), 'Edit chart…');
  await editor.getByLabel('Title').first().fill(TITLE);
  await field('Horizontal', 'Title').fill('Harvest date');
  await field('Horizontal', 'From').fill('2024-03-01');
  await field('Vertical', 'Title').fill('Tonnes');
  await field('Vertical', 'From').fill('90');
  await field('Vertical', 'To').fill('1O');
  await button(page, 'Apply').click();
  await expect(editor).toContainText('“1O” is not a number.');
  await field('Vertical', 'To').fill('10');
  await field('Vertical', 'To').press('Enter');
  await expect(editor).toContainText('The vertical axis must start below its end');
  await field('Vertical', 'From').fill('0');
  await field('Vertical', 'To').fill('100');
  await field('Size', 'Width').fill('12.7');
  await field('Size', 'Height').fill('7.62');
  await editor.getByRole('radio', { name: 'inches' }).click();
  await expect(field('Size', 'Width')).toHaveValue('5');
  await field('Size', 'Font size, in points').fill('10');
  await editor.getByLabel('Greyscale').check();
  await editor.getByLabel('Bands and error bars').uncheck();
  await app.expectAccessible();
  await app.screenshot('chart-editor');
  await button(page, 'Apply').click();

  const drawing = figure(TITLE).getByRole('img').locator('svg');
  await expect(drawing).toContainText('Tonnes');
  await expect(figure(TITLE)).not.toContainText('band');
  expect(await drawing.boundingBox()).toMatchObject({
    width: expect.closeTo(480, 0),
    height: expect.closeTo(288, 0),
  });
  await app.menu('Edit', 'Undo Edit Chart');
  await expect(figure('yield against day, by line')).toBeVisible();
  await app.menu('Edit', 'Redo Edit Chart');
  await expect(figure(TITLE)).toBeVisible();

  const saved = await app.willSave('trial.fitbench');
  await app.call('action', 'save');
  await app.open(saved);
  await showTab(page, 'Model');
  await expect(drawing).toContainText('Harvest date');

  const picture = async (format) => {
    const path = await app.willSave(`chart.${format.toLowerCase()}`);
    await choose(menuOf(TITLE), `Save as ${format}…`);
    await expect(page.getByText(`Saved chart.${format.toLowerCase()}`)).toBeVisible();
    return readFileSync(path);
  };
  const svg = (await picture('SVG')).toString();
  expect(svg).toMatch(/^<svg width="127mm" height="76.2mm"/);
  expect(svg).toContain('Yield &lt;b&gt;rose&lt;/b&gt; &amp; {held|on}');
  // Five inches by three, at 300 dots to the inch, which is 11,811 to the metre.
  const png = await picture('PNG');
  expect([16, 20, png.indexOf('pHYs') + 4].map((at) => png.readUInt32BE(at))).toEqual([1500, 900, 11811]);
  const pdf = pdfText(await exported(app, 'PDF', 'trial.pdf'));
  for (const text of [TITLE, 'Harvest date']) expect(pdf).toContain(text);
  const word = unzipSync(readFileSync(await exported(app, 'Word', 'trial.docx')));
  // Word counts 914,400 to the inch.
  expect(strFromU8(word['word/document.xml'])).toContain('cx="4572000" cy="2743200"');

  await typeFormula(page, 'cost ~ day + line');
  const other = figure('cost against day, by line');
  await expect(other).toContainText('Harvest date');
  await expect(other).not.toContainText('Tonnes');
  await choose(menuOf('cost against day, by line'), 'Edit chart…');
  await button(page, 'Reset').click();
  await button(page, 'Apply').click();
  await expect(other).not.toContainText('Harvest date');
  await expect(other).toContainText('confidence band');
});
