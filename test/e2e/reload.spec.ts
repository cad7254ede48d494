import { expect, test } from './app';
import { button, choose, rowsOf, showTab } from './controls';

const cell = (page, row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`);

test('a reload follows records, and asks before it drops or overrules any work', async ({ app, page }) => {
  const lines = [
    'North,12,30.5',
    'South,14,41.2',
    'North,17,38.9',
    'East,11,25.4',
    'South,19,52.3',
    'East,15,33.1',
  ];
  const file = (rows) => ['site,dose,yield', ...rows].join('\n');
  await app.start('trial.csv', file(lines));
  await showTab(page, 'Data');
  for (const [row, text] of [
    [1, '44'],
    [4, '55'],
  ]) {
    await cell(page, row, 2).click();
    await page.keyboard.type(`${text}\n`);
    await expect(cell(page, row, 2)).toContainText(text);
  }
  await app.call('command', 'excludeRows', { rows: [2, 5] });

  app.write(
    'trial.csv',
    file(['West,10,20.7', ...lines.with(1, 'South,14,42.1').with(4, 'South,19,53.2').slice(0, 5)]),
  );
  const dialog = page.getByRole('dialog', { name: 'Before the data is reloaded' });
  await choose(button(page, 'Source'), 'Reload the file');
  await expect(rowsOf(page, 'Records in doubt')).toHaveText([
    /Row 2.*41\.2.*Row 3.*42\.1/s,
    /Row 5.*52\.3.*Row 6.*53\.2/s,
  ]);
  await app.expectAccessible();
  await app.screenshot('data-reload-doubts');
  await button(page, 'All the same').click();
  await button(page, 'Go on').click();
  await expect(rowsOf(page, 'Work that will be dropped')).toHaveText([/6.*East.*33\.1.*its exclusion/]);
  await expect(rowsOf(page, 'Differences')).toHaveText([
    /44.*42\.1\s*\(was 41\.2\)/,
    /55.*53\.2\s*\(was 52\.3\)/,
  ]);
  await app.expectAccessible();
  await app.screenshot('data-reload');
  await button(page, 'Cancel').click();
  await expect(dialog).toBeHidden();
  await expect(cell(page, 0, 0)).toHaveText('North');

  await choose(button(page, 'Source'), 'Import settings…');
  await button(page, 'Read the file').click();
  await button(page, 'All the same').click();
  await button(page, 'Go on').click();
  await dialog.getByRole('radio', { name: /53\.2/ }).check();
  await button(page, 'Reload anyway').click();
  await expect(cell(page, 0, 0)).toHaveText('West');
  await expect(cell(page, 2, 2)).toContainText('44');
  await expect(cell(page, 5, 2)).toHaveText('53.2');
  await expect(cell(page, 3, 0)).toHaveClass(/excluded/);
  await app.screenshot('data-reloaded');

  await app.menu('Edit', 'Undo Reload data');
  await expect(cell(page, 0, 0)).toHaveText('North');

  // Once a replacement is undone, the first file is the source again.
  app.write('trial.csv', file([...lines, 'West,16,36.6']));
  await app.willOpen(app.write('other.csv', file(['West,10,20.7', ...lines])));
  await choose(button(page, 'Source'), 'Replace with another file…');
  await expect(cell(page, 0, 0)).toHaveText('West');
  await app.menu('Edit', 'Undo Reload data');
  await expect(cell(page, 0, 0)).toHaveText('North');
  await choose(button(page, 'Source'), 'Reload the file');
  await expect(cell(page, 6, 2)).toHaveText('36.6');
});
