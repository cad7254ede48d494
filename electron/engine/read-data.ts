import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { basename, parse, resolve } from 'node:path';
import { type Imported, type ImportSettings, importSource } from '../../core/import/import';
import { type ByteSource, sourceOf } from '../../core/import/source';
import { InputError } from '../../core/notice/notice';
import { projectFromImport } from '../../core/project/data/from-import';
import type { Project } from '../../core/project/project';

function open(path: string): number {
  try {
    return openSync(path, 'r');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') throw new InputError(`There is no file at ${path}.`);
    if (code === 'EISDIR') throw new InputError(`${path} is a folder, not a data file.`);
    throw new InputError(`${path} cannot be read: it is locked, or you lack permission (${code}).`);
  }
}

function sourceFor(file: number, path: string): ByteSource {
  const stats = fstatSync(file);
  if (stats.isDirectory()) throw new InputError(`${path} is a folder, not a data file.`);
  if (stats.isFIFO()) return sourceOf(readFileSync(file));
  const read = (target: Uint8Array, position: number): void => {
    for (let done = 0; done < target.length;) {
      const count = readSync(file, target, done, target.length - done, position + done);
      if (!count) throw new InputError(`${path} changed while it was being read. Open it again.`);
      done += count;
    }
  };
  return { size: stats.size, read };
}

/** `cut` may shorten the source, for a preview. */
export async function readDataFile(
  path: string,
  settings: ImportSettings = {},
  cut = (source: ByteSource): ByteSource => source,
): Promise<Imported> {
  const file = open(path);
  try {
    return await importSource(cut(sourceFor(file, path)), basename(path), settings);
  } finally {
    closeSync(file);
  }
}

export async function openDataFile(path: string, settings: ImportSettings = {}): Promise<Project> {
  return projectFromImport(parse(path).name, await readDataFile(path, settings), {
    path: resolve(path),
    settings,
  });
}
