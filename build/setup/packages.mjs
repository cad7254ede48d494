import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { manifest, readJson, root, run } from '../shell.mjs';

const folder = join(root, 'node_modules');

/** @param {[string, string]} dependency */
function isInstalled([name, version]) {
  const path = join(folder, name, 'package.json');
  return existsSync(path) && readJson(path).version === version;
}

export function installPackages() {
  // A linked node_modules belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (Object.entries(manifest.devDependencies).every(isInstalled)) return;
  run('npm', ['ci', '--include=dev'], { shell: process.platform === 'win32' });
}
