import { validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { DebugLogger } from 'builder-util';
import { existsSync, readFileSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { config } from '../build/package/package.mjs';
import { root } from '../build/shell.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');
const validate = (candidate) => validateConfiguration(candidate, new DebugLogger(false));

test('electron-builder’s schema takes the configuration, and would refuse a misspelt one', async () => {
  await validate(structuredClone(config));
  await expect(validate({ ...config, nsis: { permachine: true } })).rejects.toThrow(/configuration\.nsis/);
});

test('nothing lands where it would break a Mac’s signature, and Windows can register file types', () => {
  expect(config.extraFiles ?? config.mac.extraFiles).toBeUndefined();
  expect(config.nsis.perMachine).toBe(true);
});

test('the Windows installer, its scripts and the program agree on where each is', () => {
  const installed = new Map(
    config.win.extraResources.map(({ from, to }) => [win32.join('resources', to), from]),
  );
  for (const from of installed.values()) expect(existsSync(join(root, from))).toBe(true);
  const [, script, folder] = /-File "\$INSTDIR\\(.+?)" -Folder "\$INSTDIR\\(.+?)"/.exec(
    read(config.nsis.include),
  );
  expect(installed.has(script)).toBe(true);
  const [, program] = /^"%~dp0(.+)" -- %\*\r?$/m.exec(
    read(installed.get(win32.join(folder, 'fitbench.cmd'))),
  );
  expect(win32.join(folder, program)).toBe(`${config.win.executableName}.exe`);
});
