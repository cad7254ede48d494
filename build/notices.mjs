import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readJson, root } from './shell.mjs';

const RULE = `\n\n${'='.repeat(80)}\n`;
/** @type {Set<string>} */
const folders = new Set();

/**
 * Notes the package of every module and font that ends up in a bundle.
 * @returns {import('vite').Plugin}
 */
export function noteBundledPackages() {
  return {
    name: 'note-bundled-packages',
    generateBundle(_, bundle) {
      const paths = Object.values(bundle).flatMap((file) =>
        file.type === 'chunk' ? file.moduleIds : file.originalFileNames,
      );
      for (const path of paths) {
        const folder = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
        if (folder) folders.add(resolve(this.environment.config.root, folder));
      }
    },
  };
}

/** Packages whose licence files read the same are listed together. */
function thirdPartyNotices() {
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const folder of [...folders].sort()) {
    const { name, version, license } = readJson(join(folder, 'package.json'));
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && /^(licen[cs]e|notice|copying)/i.test(file.name),
    );
    const text = files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim()).join('\n\n');
    users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license ?? 'see below'})`]);
  }
  const opening =
    'Fitbench includes the packages below. It runs on Electron and Chromium, whose licences are in\n' +
    'LICENSE.electron.txt and LICENSES.chromium.html, beside the program.';
  return [opening, ...[...users].map(([text, names]) => `${names.join('\n')}\n\n${text}`)].join(RULE);
}

/**
 * Writes the notices as a file to ship, and as the page that the Help menu shows.
 * @param {string} out
 */
export function writeNotices(out) {
  const notices = thirdPartyNotices();
  writeFileSync(join(out, 'THIRD-PARTY-NOTICES.txt'), notices);
  const text = [readFileSync(join(root, 'LICENSE'), 'utf8'), notices].join(RULE);
  writeFileSync(
    join(out, 'renderer/licences.html'),
    '<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Licences</title>' +
      `<pre style="white-space: pre-wrap; margin: 24px">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</pre>`,
  );
}
