// The npm scripts. Each does all its own set-up, so whatever needs an installed package is imported late.
import { join } from 'node:path';
import { installPackages } from './setup/packages.mjs';
import { electronPath, installRuntime } from './setup/runtime.mjs';
import { installSystemPackages, needsVirtualDisplay } from './setup/system.mjs';
import { isRoot, readJson, root, run } from './shell.mjs';

const DISPLAY_PROGRAMS = needsVirtualDisplay ? ['xvfb-run', 'xauth'] : [];

function toolCommand(packageName, name = packageName) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = readJson(join(folder, 'package.json'));
  return [process.execPath, join(folder, bin[name] ?? bin)];
}

function runWithDisplay([program, ...args]) {
  if (!needsVirtualDisplay) return run(program, args);
  run('xvfb-run', ['-a', '-s', '-screen 0 1920x1200x24', program, ...args]);
}

async function build(parts = []) {
  const { bundleNode, bundlePages } = await import('./bundle.mjs');
  if (!parts.includes('pages')) await bundleNode();
  if (!parts.includes('node')) await bundlePages();
}

async function start(args) {
  installRuntime();
  installSystemPackages(DISPLAY_PROGRAMS);
  await build();
  if (needsVirtualDisplay) console.log('There is no display, so Fitbench runs on a virtual one.');
  runWithDisplay([electronPath, ...(isRoot ? ['--no-sandbox'] : []), root, ...args]);
}

async function e2e(args) {
  installRuntime();
  installSystemPackages([...DISPLAY_PROGRAMS, 'pdftotext']);
  await build();
  runWithDisplay([...toolCommand('@playwright/test', 'playwright'), 'test', ...args]);
}

const [task, ...args] = process.argv.slice(2);
installPackages();
await { build, start, e2e }[task](args);
