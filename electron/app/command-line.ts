import { app } from 'electron';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { runCommandLine } from '../cli/run';
import { pngByChromium, reportToPdf } from '../export/print-page';
import { preparePages } from './pages';

const CHROMIUM_SWITCH = /^--(no-sandbox|disable-|enable-|headless|ozone-|user-data-dir=)/;
const HEADLESS = '--ozone-platform=headless';

/** `fitbench run`. Only PDF and Word need Chromium; anything else is over before it starts. */
export async function runWithoutWindow(given: string[]): Promise<void> {
  const args = given.filter((text) => !CHROMIUM_SWITCH.test(text));
  if (!args.some((text) => /\.(pdf|docx)$/i.test(text))) process.exit(await runCommandLine(args));
  // Linux picks its display system before any script runs, so doing without one takes a second start.
  if (process.platform === 'linux' && !process.argv.includes(HEADLESS)) {
    // Chromium would log to standard error, which is for the user's one message.
    const again = [HEADLESS, '--log-level=3', ...process.argv.slice(1)];
    process.exit(spawnSync(process.execPath, again, { stdio: 'inherit' }).status ?? 1);
  }
  // Apart from the profile that open windows have locked.
  app.setPath('userData', join(app.getPath('userData'), 'command-line'));
  app.disableHardwareAcceleration();
  app.dock?.hide();
  app.on('window-all-closed', () => undefined);
  void preparePages().then(async () =>
    app.exit(await runCommandLine(args, { toPdf: reportToPdf, toPng: pngByChromium })),
  );
}
