import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../core/notice/notice';
import { isProjectPath } from '../engine/project-path';
import { type Files, type ProjectWindow, windowWithFile } from './project-window';
import { addRecent, forgetRecent } from './recent-files';
import { settleUnsavedWork } from './saving';

/** Lets `open` put another project in the window. If it fails, the window's work stays. */
export async function replaceProject(
  window: ProjectWindow,
  open: () => Promise<void>,
  files: Files = {},
): Promise<void> {
  await settleUnsavedWork(window);
  await open();
  window.setFiles(files);
}

async function offerSettings(window: ProjectWindow, path: string, text: string): Promise<void> {
  const outline = await window.engine.job('outlineOfFile', { path }).catch(() => undefined);
  window.refusedPath = outline && path;
  if (outline) window.tell({ type: 'refused', text, ...outline });
}

export async function openFile(window: ProjectWindow, path: string): Promise<void> {
  const other = windowWithFile(path) ?? window;
  if (other !== window) return other.reveal();
  if (!existsSync(path)) {
    forgetRecent(path);
    throw new InputError(`${basename(path)} cannot be found. It may have been moved, renamed or deleted.`);
  }
  const files = isProjectPath(path) ? { projectPath: path } : { dataPath: path };
  try {
    await replaceProject(window, () => window.engine.job('openFile', { path }), files);
  } catch (error) {
    if (error instanceof InputError && !isProjectPath(path)) await offerSettings(window, path, error.message);
    throw error;
  }
  addRecent(path);
}
