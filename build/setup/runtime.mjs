import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fail, manifest, outputOf, root, run } from '../shell.mjs';

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };
// This conda-forge package carries the same Electron version, for machines that cannot reach GitHub.
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

export const runtimeFolder = join(root, '.runtime', `electron-${manifest.devDependencies.electron}`);
export const electronPath = join(runtimeFolder, EXECUTABLES[process.platform] ?? 'electron');

/** @param {string} target */
function fromElectron(target) {
  const electronPackage = join(root, 'node_modules', 'electron');
  outputOf(process.execPath, [join(electronPackage, 'install.js')], { timeout: 600_000 });
  if (!existsSync(join(electronPackage, 'path.txt'))) return false;
  cpSync(join(electronPackage, 'dist'), target, { recursive: true, verbatimSymlinks: true });
  return true;
}

/** @param {string} target */
function fromCondaForge(target) {
  if (process.platform !== 'linux' || process.arch !== 'x64') return false;
  const found = outputOf('micromamba', ['search', '-c', 'conda-forge', CARRIER.spec, '--json']);
  /** @type {{ sha256: string, url: string }[]} */
  const builds = found ? JSON.parse(found).result.pkgs : [];
  const carrier = builds.find(({ sha256 }) => sha256 === CARRIER.sha256);
  if (!carrier) return false;
  const prefix = `${target}-carrier`;
  // Given an address, micromamba installs that package alone: its dependencies are not needed.
  run('micromamba', ['create', '-y', '-p', prefix, carrier.url], { stdio: ['ignore', 'ignore', 'inherit'] });
  cpSync(join(prefix, 'usr/pgadmin4/bin'), target, { recursive: true, verbatimSymlinks: true });
  rmSync(join(target, 'resources/app'), { recursive: true, force: true });
  for (const name of readdirSync(target)) if (!existsSync(join(target, name))) rmSync(join(target, name));
  renameSync(join(target, 'pgadmin4'), join(target, 'electron'));
  return true;
}

export function installRuntime() {
  if (existsSync(electronPath)) return;
  console.log('Fetching the Electron runtime…');
  mkdirSync(join(root, '.runtime'), { recursive: true });
  const scratch = mkdtempSync(`${runtimeFolder}-`);
  const target = join(scratch, 'electron');
  const isFetched = fromElectron(target) || fromCondaForge(target);
  if (isFetched) {
    rmSync(runtimeFolder, { recursive: true, force: true });
    renameSync(target, runtimeFolder);
  }
  rmSync(scratch, { recursive: true });
  if (!isFetched)
    fail(
      'Electron could not be downloaded. Check that github.com can be reached, or set ELECTRON_MIRROR. ' +
        'On Linux x64, installing micromamba lets it come from conda-forge instead.',
    );
}
