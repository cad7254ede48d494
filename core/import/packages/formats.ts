import type { Reader } from './frame';

export interface PackageFormat {
  program: string;
  extensions: string[];
  /** Tested on the first bytes, with a character for each. */
  signature: RegExp;
  /** Each reader loads only when it is needed. */
  reader?: () => Promise<Reader>;
}

/* eslint-disable no-control-regex -- signatures are binary */
export const PACKAGE_FORMATS: PackageFormat[] = [
  {
    program: 'SPSS',
    extensions: ['sav', 'zsav'],
    signature: /^\$FL[23]@|^.{8}ENCRYPTEDSAV/s,
    reader: async () => (await import('./spss/read-spss')).readSpss,
  },
  {
    program: 'Stata',
    extensions: ['dta'],
    signature: /^<stata_dta>|^[f-s][\x01\x02]\x01/,
    reader: async () => (await import('./stata/read-stata')).readStata,
  },
  {
    program: 'SAS',
    extensions: ['sas7bdat'],
    signature: /^\0{12}\xC2\xEA\x81\x60/,
    reader: async () => (await import('./sas/read-sas7bdat')).readSas7bdat,
  },
  {
    program: 'SAS transport',
    extensions: ['xpt'],
    signature: /^HEADER RECORD\*{7}|^\*\*COMPRESSED\*\*/,
    reader: async () => (await import('./sas/read-xpt')).readXpt,
  },
  {
    program: 'R',
    extensions: ['rds', 'RData', 'rda'],
    signature: /^RD[ABX][23]\n|^X\n\0\0\0[\x02\x03]/,
    reader: async () => (await import('./r/read-r')).readR,
  },
];

export const PACKAGE_EXTENSIONS = PACKAGE_FORMATS.flatMap(({ extensions }) => extensions);

/** The contents outrank the name. */
export function packageFormatOf(firstBytes: Uint8Array, fileName: string): PackageFormat | undefined {
  const start = String.fromCharCode(...firstBytes.subarray(0, 32));
  const isNamed = (extension: string): boolean =>
    fileName.toLowerCase().endsWith(`.${extension.toLowerCase()}`);
  return (
    PACKAGE_FORMATS.find(({ signature }) => signature.test(start)) ??
    PACKAGE_FORMATS.find(({ extensions }) => extensions.some(isNamed))
  );
}
