// Time from starting the process to the first paint, beside an empty Electron window.
import { _electron } from '@playwright/test';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { electronPath } from '../../build/setup/runtime.mjs';
import { root } from '../../build/shell.mjs';

const RUNS = 9;
const folder = mkdtempSync(join(tmpdir(), 'fitbench-'));
const empty = join(folder, 'empty.mjs');
writeFileSync(
  empty,
  `import { app, BrowserWindow } from 'electron';
  app.whenReady().then(() => new BrowserWindow({ width: 1360, height: 860 }).loadURL('data:text/html,<h1>Empty'));`,
);

async function startUp(app, profile) {
  const electron = await _electron.launch({
    executablePath: electronPath,
    args: [app, `--user-data-dir=${join(folder, profile)}`],
  });
  const page = await electron.firstWindow();
  const painted = await page.waitForFunction(() => {
    const [paint] = performance.getEntriesByName('first-contentful-paint');
    return paint && performance.timeOrigin + paint.startTime;
  });
  const ms = (await painted.jsonValue()) - (await electron.evaluate(() => performance.timeOrigin));
  await electron.close();
  return ms;
}

const times = { empty: [], fitbench: [] };
for (let run = 0; run < RUNS; run++) {
  times.empty.push(await startUp(empty, 'empty'));
  times.fitbench.push(await startUp(root, 'fitbench'));
}
for (const [name, all] of Object.entries(times))
  console.log(
    `${name}: median ${all.sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} ms, best ${all[0].toFixed(0)} ms`,
  );
rmSync(folder, { recursive: true, maxRetries: 5 });
