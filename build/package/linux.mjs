import { chmodSync, cpSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIBRARIES } from '../setup/system.mjs';
import { fail, isOnPath, manifest, outputOf, root, run } from '../shell.mjs';

const dist = join(root, 'dist');
const unpacked = join(dist, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);

/** Where each file of the desktop integration goes, under /usr/share. */
const SHARED_FILES = {
  'applications/fitbench.desktop': 'build/package/linux/fitbench.desktop',
  'mime/packages/fitbench.xml': 'build/package/linux/fitbench.xml',
  'icons/hicolor/scalable/apps/fitbench.svg': 'build/icon.svg',
  'icons/hicolor/512x512/apps/fitbench.png': 'out/icon.png',
  'doc/fitbench/copyright': 'LICENSE',
};

/** Adds the desktop files, and makes everything readable by all whatever the builder's umask. */
export function completeFolder() {
  for (const [target, source] of Object.entries(SHARED_FILES))
    cpSync(join(root, source), join(unpacked, 'share', target));
  rmSync(join(unpacked, 'resources/default_app.asar'), { force: true });
  run('chmod', ['-R', 'u+rwX,go=rX', unpacked]);
}

export function makeArchive() {
  const name = `fitbench-${manifest.version}-linux-${process.arch}`;
  const owner = ['--owner=0', '--group=0'];
  run('tar', [
    '-czf',
    join(dist, `${name}.tar.gz`),
    ...owner,
    `--transform=s|^\\.|${name}|S`,
    '-C',
    unpacked,
    '.',
  ]);
}

/**
 * @param {string} architecture
 * @param {number} kilobytes
 */
function control(architecture, kilobytes) {
  return `Package: fitbench
Version: ${manifest.version}
Architecture: ${architecture}
Maintainer: ${manifest.author}
Installed-Size: ${kilobytes}
Depends: ${LIBRARIES.map((name) => `${name}t64 | ${name}`).join(', ')}, fonts-dejavu-core
Section: science
Priority: optional
Description: ${manifest.description}
 Fitbench builds regression models by pointing and clicking, ranks them on the
 same rows and the same scale, and checks how well they predict.
`;
}

/** dpkg's own triggers refresh the menus, the icons and the file types, so the package has no scripts. */
export function makeDebianPackage() {
  if (!isOnPath('dpkg-deb')) return console.log('dpkg-deb is not installed, so no .deb was made.');
  const stage = join(dist, 'deb');
  rmSync(stage, { recursive: true, force: true });
  for (const folder of ['DEBIAN', 'opt', 'usr/bin']) mkdirSync(join(stage, folder), { recursive: true });
  cpSync(unpacked, join(stage, 'opt/fitbench'), { recursive: true });
  renameSync(join(stage, 'opt/fitbench/share'), join(stage, 'usr/share'));
  symlinkSync('/opt/fitbench/fitbench', join(stage, 'usr/bin/fitbench'));
  const architecture = outputOf('dpkg', ['--print-architecture'])?.trim() ?? fail('dpkg failed.');
  const size = outputOf('du', ['-sk', stage]) ?? fail('du failed.');
  writeFileSync(join(stage, 'DEBIAN/control'), control(architecture, parseInt(size)));
  run('chmod', ['-R', 'u+rwX,go=rX', stage]);
  // Chromium falls back on this helper for its sandbox where unprivileged user namespaces are off.
  chmodSync(join(stage, 'opt/fitbench/chrome-sandbox'), 0o4755);
  const target = join(dist, `fitbench_${manifest.version}_${architecture}.deb`);
  run('dpkg-deb', ['--root-owner-group', '-Zxz', '-z1', '--build', stage, target]);
  rmSync(stage, { recursive: true });
}
