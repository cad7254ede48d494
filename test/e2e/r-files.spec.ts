import { readFileSync } from 'node:fs';
import { expect, test } from './app';
import { button } from './controls';

const sample = (name) => readFileSync(new URL(`../reference/sas-and-r-files/${name}`, import.meta.url));

// Electron brings its own streams, WebAssembly and time zones.
test('opens R’s files in each compression, and another data frame of a workspace', async ({ app, page }) => {
  const cell = (row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`);
  for (const name of ['streams-gzfile.rds', 'streams-xzfile.rds', 'bzip2.rda']) {
    const path = app.write(name, sample(name));
    await app.open(path);
    await expect(page.getByRole('heading', { name: name.split('.')[0] })).toBeVisible();
    await expect(page.getByText(/as the clocks showed them in America\/New_York/)).toBeVisible();
  }
  await app.screenshot('r-kinds');
  await app.open(app.write('workspace.RData', sample('workspace.RData')));
  await expect(cell(3, 0)).toHaveText('7');
  await app.screenshot('r-workspace');
  await button(page, 'Read second').click();
  await expect(cell(0, 2)).toHaveText('2020-01-01');
});
