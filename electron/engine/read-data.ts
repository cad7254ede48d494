import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { basename, parse, resolve } from 'node:path';
import type { Imported } from '../../core/import/assemble';
import { importSource } from '../../core/import/import';
import type { ImportSettings } from '../../core/import/settings';
import { type ByteSource, sourceOf } from '../../core/import/source';
import { InputError } from '../../core/notice/notice';
import { projectFromImport } from '../../core/project/data/from-import';
import type { Project } from '../../core/project/project';
import { installHost } from '../../core/runtime/host';
import { readFile } from './read-file';

installHost({ readFile });

export interface FileToRead {
  path: string;
  settings?: ImportSettings;
}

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
  const opened = { descriptor: file, path };
  return { size: stats.size, file: opened, read: (target, position) => readFile(opened, target, position) };
}

/** `identity` is for work that will be repeated on the same file, such as a preview. */
export async function withDataFile<Result>(
  path: string,
  work: (source: ByteSource, identity: string) => Promise<Result>,
): Promise<Result> {
  const file = open(path);
  try {
    const { mtimeMs, size } = fstatSync(file);
    return await work(sourceFor(file, path), `${path} ${mtimeMs} ${size}`);
  } finally {
    closeSync(file);
  }
}

export const readDataFile = (path: string, settings: ImportSettings = {}): Promise<Imported> =>
  withDataFile(path, (source) => importSource(source, basename(path), settings));

export async function openDataFile(path: string, settings: ImportSettings = {}): Promise<Project> {
  return projectFromImport(parse(path).name, await readDataFile(path, settings), {
    path: resolve(path),
    settings,
  });
}
