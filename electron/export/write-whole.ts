import { writeFile } from 'atomically';

/** The file is replaced whole or not at all. */
export const writeWhole = (path: string, content: string | Uint8Array): Promise<void> =>
  writeFile(path, content);
