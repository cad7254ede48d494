import { app } from 'electron';
import { basename, dirname } from 'node:path';
import { preferences, remember } from './preferences';

const MOST_FILES = 10;

interface RecentFile {
  name: string;
  folder: string;
  /** What `openRecent` takes. It opens nothing that is not on this list. */
  path: string;
}

export function recentFiles(): RecentFile[] {
  return preferences().recent.map((path) => ({ name: basename(path), folder: dirname(path), path }));
}

export function forgetRecent(path: string): void {
  remember({ recent: preferences().recent.filter((other) => other !== path) });
}

export function addRecent(path: string): void {
  remember({ recent: [...new Set([path, ...preferences().recent])].slice(0, MOST_FILES) });
  app.addRecentDocument(path);
}

export function clearRecent(): void {
  remember({ recent: [] });
  app.clearRecentDocuments();
}
