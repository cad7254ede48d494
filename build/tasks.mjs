// The npm scripts. Each does all its own set-up, so whatever needs an installed package is imported late.
import { join } from 'node:path';
import { installPackages } from './setup/packages.mjs';
import { electronPath, installRuntime } from './setup/runtime.mjs';
import { installSystemPackages, needsVirtualDisplay } from './setup/system.mjs';
import { isRoot, readJson, root, run, runTogether } from './shell.mjs';

const DISPLAY_PROGRAMS = needsVirtualDisplay ? ['xvfb-run', 'xauth'] : [];

/**
 * The command that runs a package's program, without npx or a shell.
 * @param {string} packageName
 */
function tool(packageName, name = packageName) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = readJson(join(folder, 'package.json'));
  return [process.execPath, join(folder, bin[name] ?? bin)];
}

/** @param {string[]} command */
function step([program, ...args]) {
  run(program, args);
}

/** @param {string[]} command */
const withDisplay = (command, firstNumber = 100) =>
  needsVirtualDisplay
    ? ['xvfb-run', '-n', String(firstNumber), '-a', '-s', '-screen 0 1920x1200x24', ...command]
    : command;

/** @param {string[]} parts */
async function build(parts = []) {
  const { bundle } = await import('./bundle.mjs');
  await bundle({ node: !parts.includes('pages'), pages: !parts.includes('node') });
}

/** @param {string[]} programs */
async function prepare(programs) {
  installRuntime();
  installSystemPackages([...DISPLAY_PROGRAMS, ...programs]);
  await build();
}

/** @param {string[]} args */
async function start(args) {
  await prepare([]);
  if (needsVirtualDisplay) console.log('There is no display, so Fitbench runs on a virtual one.');
  const [program, ...words] = withDisplay([electronPath, ...(isRoot ? ['--no-sandbox'] : []), root, ...args]);
  run(program, words, { cwd: process.env.INIT_CWD });
}

/** @param {string[][]} beside */
const lint = (beside = []) =>
  runTogether([
    ...beside,
    [...tool('prettier'), '--check', '--log-level=warn', '.'],
    [...tool('eslint'), '--max-warnings=0', '.'],
    tool('typescript', 'tsc'),
    [...tool('svelte-check'), '--workspace=renderer', '--tsconfig=tsconfig.json', '--fail-on-warnings'],
    [...tool('dependency-cruiser', 'depcruise'), 'core', 'electron', 'renderer'],
  ]);

/** @param {string[]} args */
const playwrightCommand = (args) => [...tool('@playwright/test', 'playwright'), 'test', ...args];

/** @param {string[]} args */
function playwright(args) {
  step(withDisplay(playwrightCommand(args)));
}

/** Windows on one display share its focus and clipboard, so only virtual displays can halve the time. */
async function everyJourney() {
  if (!needsVirtualDisplay) return playwright([]);
  await runTogether(
    [1, 2].map((half) =>
      withDisplay(playwrightCommand([`--shard=${half}/2`, `--output=test-results/${half}`]), 100 * half),
    ),
  );
}

/** @param {string[]} args */
async function e2e(args) {
  await prepare(['pdftotext']);
  playwright(args);
}

async function test() {
  // Setting up mostly waits for downloads, which the linters do not need.
  await lint([[process.execPath, import.meta.filename, 'prepare', 'pdftotext', 'Rscript', 'localc']]);
  step([...tool('vitest'), 'run']);
  await everyJourney();
}

/**
 * `parts` are files in test/bench.
 * @param {string[]} parts
 */
async function bench(parts) {
  await prepare([]);
  for (const part of parts.length ? parts : ['peers', 'start-up', 'window', 'features', 'scale'])
    if (part === 'window') playwright(['--config=test/bench']);
    else step(withDisplay([process.execPath, `test/bench/${part}.mjs`]));
}

/** @param {string[]} args */
async function makePackages(args) {
  await prepare([]);
  const { makePackages } = await import('./package/package.mjs');
  await makePackages({ folderOnly: args.includes('folder') });
}

/** @type {Record<string, (args: string[]) => void | Promise<void>>} */
const TASKS = { prepare, build, start, lint: () => lint(), e2e, test, bench, package: makePackages };

const [task, ...args] = process.argv.slice(2);
installPackages();
await TASKS[task](args);
