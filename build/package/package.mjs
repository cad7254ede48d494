import { build } from 'electron-builder';
import { runtimeFolder } from '../setup/runtime.mjs';
import { root } from '../shell.mjs';
import { completeFolder, makeArchive, makeDebianPackage } from './linux.mjs';

const isLinux = process.platform === 'linux';

/** @type {import('electron-builder').Configuration} */
export const config = {
  appId: 'org.fitbench.Fitbench',
  electronDist: runtimeFolder,
  electronLanguages: ['en-US', 'en'],
  icon: 'out/icon.png',
  files: ['out/**', '!out/*.txt', '!node_modules/**'],
  // Other files in a Mac app's Contents would break its signature.
  extraResources: ['LICENSE', { from: 'out/THIRD-PARTY-NOTICES.txt', to: 'THIRD-PARTY-NOTICES.txt' }],
  npmRebuild: false,
  publish: null,
  fileAssociations: [{ ext: 'fitbench', name: 'Fitbench project', mimeType: 'application/x-fitbench' }],
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    // On Linux the program has no rights that its user lacks, and this lets the tests drive the very file that ships.
    enableNodeCliInspectArguments: isLinux,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  // electron-builder's own archive and .deb targets download tools; linux.mjs uses the system's.
  linux: { target: 'dir', executableName: 'fitbench' },
  win: {
    target: 'nsis',
    executableName: 'fitbench',
    extraResources: [
      { from: 'build/package/windows/fitbench.cmd', to: 'bin/fitbench.cmd' },
      { from: 'build/package/windows/path.ps1', to: 'path.ps1' },
    ],
  },
  nsis: {
    oneClick: false,
    allowToChangeInstallationDirectory: true,
    // File types are registered only by an installation for every user.
    perMachine: true,
    include: 'build/package/windows/installer.nsh',
  },
  // Each kind of Mac builds its own, on its own runtime.
  mac: {
    target: 'dmg',
    artifactName: '${productName}-${version}-mac-${arch}.${ext}',
    category: 'public.app-category.education',
    // Under Open With. Windows' installer could only take these types away from the programs that own them.
    fileAssociations: [
      {
        ext: ['sav', 'zsav', 'dta', 'sas7bdat', 'xpt', 'rds', 'rdata', 'rda'],
        name: 'Statistics data file',
        role: 'Viewer',
        rank: 'Alternate',
      },
    ],
  },
};

/**
 * Packages `out/` for the system that this runs on.
 * @param {{ folderOnly: boolean }} options
 */
export async function makePackages({ folderOnly }) {
  await build({ projectDir: root, config, dir: folderOnly, publish: 'never' });
  if (!isLinux) return;
  completeFolder();
  if (folderOnly) return;
  makeArchive();
  makeDebianPackage();
}
