import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import { createServer } from 'node:http';
import { type App, expect, pdfText, test } from './app';

const retitle = (app: App, title: string, page = app.page) =>
  app.call('command', 'changeReport', { title }, page);
const reportTitle = async (app: App, page = app.page) =>
  (await app.call('query', 'reportOutline', {}, page)).settings.title;
const windowTitles = (app: App) =>
  app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .map((window) => window.getTitle())
      .sort(),
  );

function autosaved(app: App) {
  const root = app.path('user-data/autosave');
  const records = existsSync(root) ? readdirSync(root).map((id) => `${root}/${id}/autosave.json`) : [];
  return records
    .filter(existsSync)
    .map((path) => JSON.parse(JSON.parse(readFileSync(path, 'utf8')).document).project.report.title)
    .sort();
}

async function wholeReport(app: App) {
  const path = await app.willSave('report.csv');
  await app.call('action', 'exportReport', { format: 'csv' });
  return readFileSync(path, 'utf8');
}

async function saveAs(app: App, name: string) {
  const path = await app.willSave(name);
  await app.call('action', 'saveAs');
  return path;
}

async function inNewWindow(app: App, open: () => unknown) {
  const [page] = await Promise.all([app.electron.waitForEvent('window'), open()]);
  await page.waitForLoadState();
  return page;
}

const manyRows = (count: number) =>
  `x,y\n${Array.from({ length: count }, (_, i) => `${i},${(i * 7919) % 1009}`).join('\n')}`;

test('a project is saved, undone, closed and reopened with the same tables', async ({ app, page }) => {
  await page.getByRole('button', { name: /^DIESEL/ }).click();
  await expect.poll(() => windowTitles(app)).toEqual(['DIESEL – Fitbench']);
  await retitle(app, 'Homework');
  expect(await windowTitles(app)).toEqual(['• DIESEL – Fitbench']);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => windowTitles(app)).toEqual(['DIESEL – Fitbench']);
  await app.menu('Edit', 'Redo Change Report');
  await expect.poll(() => reportTitle(app)).toBe('Homework');
  const before = await wholeReport(app);

  await app.willPress('Cancel');
  await app.menu('File', 'New Project');
  await expect.poll(() => app.questions()).toEqual(['Save your changes to DIESEL?']);
  expect(await reportTitle(app)).toBe('Homework');

  await app.resize(1100, 720);
  await app.willPress('Save');
  await app.willSave('fuel & brand');
  await app.quit();
  expect(autosaved(app)).toEqual([]);

  await app.launch();
  await expect.poll(() => app.page.evaluate(() => [innerWidth, innerHeight])).toEqual([1100, 720]);
  await app.page.getByRole('button', { name: 'fuel & brand.fitbench' }).click();
  await expect.poll(() => windowTitles(app)).toEqual(['fuel & brand – Fitbench']);
  expect(await wholeReport(app)).toBe(before);

  // A second start, as by double-click, hands its file to the first.
  const [program, ...words] = app.command(app.write('second.csv', 'a,b\n1,2\n3,5\n'));
  await inNewWindow(app, () => spawnSync(program, ['--no-sandbox', ...words]));
  await expect.poll(() => windowTitles(app)).toEqual(['fuel & brand – Fitbench', 'second – Fitbench']);
});

test('a damaged file and a full disk harm nothing', async ({ app, page }) => {
  await app.open(app.write('rows.csv', manyRows(60_000)));
  const path = await saveAs(app, 'rows.fitbench');
  const saved = readFileSync(path);
  await retitle(app, 'Not saved yet');

  await app.willOpen(app.write('cut.fitbench', saved.subarray(0, 5000)));
  await app.menu('File', 'Open…');
  await expect(page.getByRole('alert')).toContainText('cut.fitbench is damaged');
  expect(await reportTitle(app)).toBe('Not saved yet');

  // A limit on file size cuts a write short, just as a disk that fills up does.
  await expect.poll(() => autosaved(app)).toEqual(['Not saved yet']);
  await app.electron.evaluate(() => void process.on('SIGXFSZ', () => {}));
  execFileSync('prlimit', [`--pid=${app.electron.process().pid}`, `--fsize=${saved.length >> 1}:`]);
  await app.menu('File', 'Save');
  await expect(page.getByRole('alert')).toContainText('rows.fitbench was not saved');
  expect(readFileSync(path).equals(saved)).toBe(true);
  expect(await windowTitles(app)).toEqual(['• rows – Fitbench']);
});

test('killed while saving with two projects open, the save survives and each recovers', async ({ app }) => {
  await app.open(app.write('rows.csv', manyRows(500_000)));
  await retitle(app, 'Saved');
  const path = await saveAs(app, 'rows.fitbench');
  await retitle(app, 'Rows, edited');
  const second = await inNewWindow(app, () => app.menu('File', 'New Window'));
  await app.call('action', 'openExample', { id: 'diesel' }, second);
  await retitle(app, 'Diesel, edited', second);
  await expect.poll(() => autosaved(app)).toEqual(['Diesel, edited', 'Rows, edited']);

  const watcher = watch(app.folder);
  const writing = new Promise((resolve) =>
    watcher.on('change', (_, name) => name.startsWith('rows.fitbench') && resolve(name)),
  );
  await app.page.evaluate(() => void window.fitbench.action('save', {}));
  await writing;
  await app.kill();
  watcher.close();

  await app.launch(path);
  await expect.poll(() => windowTitles(app)).toEqual(['rows – Fitbench']);
  const onDisk = await reportTitle(app);
  const recover = (name: string) => app.page.getByRole('button', { name: `Recover ${name}` }).click();
  const diesel = await inNewWindow(app, () => recover('DIESEL'));
  await expect.poll(() => windowTitles(app)).toContain('• DIESEL – Fitbench');
  expect(await reportTitle(app, diesel)).toBe('Diesel, edited');
  // On a busy machine the save may beat the kill, and then there is nothing to recover.
  if (onDisk !== 'Rows, edited') {
    expect(onDisk).toBe('Saved');
    await recover('rows');
    await expect.poll(() => windowTitles(app)).toEqual(['• DIESEL – Fitbench', '• rows – Fitbench']);
    await expect(app.page.getByRole('region', { name: 'Unsaved work' })).toBeHidden();
  }
  expect(await reportTitle(app)).toBe('Rows, edited');
  expect(await app.call('query', 'overview')).toMatchObject({ rowCount: 500_000 });
});

test('work survives the engine’s death, and a kill in the middle of editing', async ({ app, page }) => {
  await app.call('action', 'openExample', { id: 'diesel' });
  await retitle(app, 'Before');
  const before = await wholeReport(app);
  await app.electron.evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker;
    const { postMessage } = prototype;
    prototype.postMessage = function () {
      prototype.postMessage = postMessage;
      this.terminate();
    };
  });
  await page.evaluate(() => window.fitbench.query('overview', {}));
  await expect(page.getByRole('alert').first()).toContainText('Your work is intact');
  expect(await wholeReport(app)).toBe(before);

  await page.evaluate(() => {
    let count = 1000;
    setInterval(() => window.fitbench.command('changeReport', { title: `Edit ${count++}` }), 20);
  });
  await expect.poll(() => autosaved(app)[0]).toMatch(/^Edit/);
  const [seen] = autosaved(app);
  await app.kill();
  await app.launch();
  await expect(app.page.getByRole('button', { name: 'Recover DIESEL' })).toBeVisible();
  await app.expectAccessible();
  await app.page.getByRole('button', { name: 'Recover DIESEL' }).click();
  await expect.poll(() => windowTitles(app)).toEqual(['• DIESEL – Fitbench']);
  expect((await reportTitle(app)) >= seen).toBe(true);
});

test('the page is shut in, and the manual opens offline', async ({ app, page }) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;

  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  expect(
    await page.evaluate(
      (url) =>
        fetch(url).then(
          () => 'fetched',
          () => 'blocked',
        ),
      url,
    ),
  ).toBe('blocked');
  expect(await page.evaluate((url) => window.open(url), url)).toBeNull();
  expect(
    await app.electron.evaluate(
      ({ net }, url) =>
        net.fetch(url).then(
          () => 'fetched',
          () => 'blocked',
        ),
      url,
    ),
  ).toBe('blocked');
  const path = app.write('never-chosen.csv', 'a\n1\n');
  for (const [name, args] of [
    ['openRecent', { path }],
    ['recover', { id: '..' }],
    ['openExample', { id: 7 }],
  ])
    expect(
      await page.evaluate(([name, args]) => window.fitbench.action(name, args), [name, args]),
    ).toMatchObject({ status: 'failed' });
  await page.evaluate((url) => void (location.href = url), url);

  const manual = await inNewWindow(app, () => app.menu('Help', 'Manual'));
  await manual.getByRole('navigation').getByRole('link', { name: 'Tutorial', exact: true }).click();
  await manual.getByRole('main').getByRole('link', { name: 'data of your own' }).click();
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText('Opening data');
  await app.expectAccessible(manual);
  const licences = await inNewWindow(app, () => app.menu('Help', 'Licences'));
  await expect(licences.locator('pre')).toContainText(/echarts \d.*Apache/);

  expect(page.url()).toBe('app://fitbench/index.html');
  expect(requests).toBe(0);
  // The console reports the blocked request. Any other error still fails the test.
  const reported = app.errors.splice(0);
  expect(reported.length).toBeGreaterThan(0);
  expect(reported.filter((error) => !error.includes('Content Security Policy'))).toEqual([]);
  server.close();
});

test('the program runs as a command line with no display, and writes a PDF', async ({ app }) => {
  const data = app.write('line.csv', 'x,y\n1,2\n2,5\n3,6\n4,14\n');
  const run = (...args: string[]) => {
    // With the two hyphens that fitbench.cmd passes on Windows.
    const [program, ...words] = app.command('--no-sandbox', '--', 'run', data, ...args);
    const result = spawnSync(program, words, {
      encoding: 'utf8',
      env: { HOME: app.folder },
      timeout: 60_000,
    });
    // Chromium may log before any script runs, as it does where there is no D-Bus.
    return { ...result, stderr: result.stderr.replace(/^\[\d+:[\d/.]+:ERROR:.*\n/gm, '') };
  };
  // The slope is Sxy / Sxx = 18.5 / 5.
  const { tables } = JSON.parse(run('--model', 'y ~ x', '--json').stdout);
  expect(tables.coefficients[1].estimate).toBeCloseTo(3.7, 12);
  expect(run('--model', 'y ~ x', '--out', app.path('line.pdf'))).toMatchObject({ status: 0, stderr: '' });
  expect(pdfText(app.path('line.pdf'))).toContain('3.7');
  expect(run('--model', 'y ~ z', '--out', app.path('bad.pdf'))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^There is no column named z/),
  });
  expect(run('--model', 'y ~ z')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^There is no column named z/),
  });
});
