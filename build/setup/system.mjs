import { fail, isOnPath, isRoot, outputOf, run } from '../shell.mjs';
import { electronPath } from './runtime.mjs';

/** What Electron links against, by Debian's names. Newer releases' `t64` packages provide the same names. */
export const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libcups2', 'libatspi2.0-0'];
/** @type {Record<string, string>} */
const PROGRAMS = {
  'xvfb-run': 'xvfb',
  xauth: 'xauth',
  pdftotext: 'poppler-utils',
  Rscript: 'r-base-core',
  localc: 'libreoffice-calc',
};

/** By language. The tests draw labels in these scripts. */
const TEST_FONTS = { zh: 'fonts-wqy-microhei', ar: 'fonts-dejavu-core' };

const missingTestFonts = () =>
  Object.entries(TEST_FONTS)
    .filter(([language]) => !outputOf('fc-list', [`:lang=${language}`]))
    .map(([, debianName]) => debianName);

/** Exported scripts call these for negative binomial models and random intercepts. */
const R_PACKAGES = { MASS: 'r-cran-mass', lmerTest: 'r-cran-lmertest', glmnet: 'r-cran-glmnet' };

const missingRPackages = () =>
  Object.entries(R_PACKAGES)
    .filter(([name]) => !outputOf('Rscript', ['-e', `cat(system.file(package = '${name}'))`]))
    .map(([, debianName]) => debianName);

export const needsVirtualDisplay =
  process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;

/**
 * Where a `t64` package has taken a library's place, apt may refuse the old name as ambiguous.
 * @param {string} name
 */
const currentName = (name) => (outputOf('apt-cache', ['show', `${name}t64`]) ? `${name}t64` : name);

/**
 * Sees that Electron's libraries, a font and the named `PROGRAMS` are on a Linux machine.
 * The tests' programs bring the fonts and R packages that the tests need.
 * @param {string[]} programs
 */
export function installSystemPackages(programs = []) {
  if (process.platform !== 'linux') return;
  const missing = [
    ...(outputOf('ldd', [electronPath])?.includes('not found') ? LIBRARIES : []),
    ...(outputOf('fc-list', []) ? [] : ['fontconfig', 'fonts-dejavu-core']),
    ...programs.filter((program) => !isOnPath(program)).map((program) => PROGRAMS[program]),
    ...(programs.includes('pdftotext') ? missingTestFonts() : []),
    ...(programs.includes('Rscript') ? missingRPackages() : []),
  ];
  if (!missing.length) return;
  if (!isRoot || !isOnPath('apt-get'))
    fail(
      'Some system packages are missing. On Debian or Ubuntu, install them with:\n' +
        `  sudo apt-get update && sudo apt-get install -y ${missing.map(currentName).join(' ')}`,
    );
  run('apt-get', ['update']);
  run('apt-get', ['install', '-y', '--no-install-recommends', ...missing.map(currentName)], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
