import { type BigIntStats, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/notice/notice';

/** Undefined for a file that is not there, or is out of reach. */
function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** With every link resolved, as far as the path exists. */
export function realPath(path: string): string {
  if (statsOf(path)) return realpathSync.native(path);
  return dirname(path) === path ? resolve(path) : join(realPath(dirname(path)), basename(path));
}

/** Whatever the links, or the case of the letters. Some network disks number every file 0. */
export function isSameFile(first: string | undefined, second: string | undefined): boolean {
  if (first === undefined || second === undefined) return false;
  const [one, other] = [first, second].map(statsOf);
  if (one?.ino && other?.ino) return one.dev === other.dev && one.ino === other.ino;
  return realPath(first) === realPath(second);
}

export function checkIsNotData(path: string, dataPaths: readonly (string | undefined)[]): void {
  if (dataPaths.some((data) => isSameFile(path, data)) && statsOf(path))
    throw new InputError(`${basename(path)} holds the data, and would be overwritten. Choose another name.`);
}

/** Tells one version of a file from the next. */
export const stampSchema = z.object({ changedAt: z.number(), size: z.number() });
export type Stamp = z.output<typeof stampSchema>;

export function stampOf(path: string): Stamp | undefined {
  const stats = statsOf(path);
  return stats && { changedAt: Number(stats.mtimeNs) / 1e6, size: Number(stats.size) };
}

/** What has become of a file since `stamp` was taken, if anything. */
export function changeSince(path: string, stamp: Stamp | undefined): 'changed' | 'gone' | undefined {
  const now = stampOf(path);
  if (!now) return 'gone';
  return now.changedAt === stamp?.changedAt && now.size === stamp.size ? undefined : 'changed';
}
