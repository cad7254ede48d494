import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../core/notice/notice';
import { stampOf } from '../engine/file-identity';
import { isProjectPath } from '../engine/project-path';
import { isWithProject } from '../engine/source-path';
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

async function openProject(window: ProjectWindow, path: string): Promise<void> {
  await settleUnsavedWork(window);
  // Taken first, so that a change during the reading counts as one.
  const stamp = stampOf(path);
  await window.engine.job('openFile', { path });
  const { sourcePath } = window.engine.state;
  const dataPath = sourcePath !== undefined && isWithProject(sourcePath, path) ? sourcePath : undefined;
  window.setFiles({ projectPath: path, stamp, dataPath });
}

async function openData(window: ProjectWindow, path: string): Promise<void> {
  try {
    await replaceProject(window, () => window.engine.job('openFile', { path }), { dataPath: path });
  } catch (error) {
    if (error instanceof InputError) await offerSettings(window, path, error.message);
    throw error;
  }
}

export async function openFile(window: ProjectWindow, path: string): Promise<void> {
  const other = windowWithFile(path) ?? window;
  if (other !== window) return other.reveal();
  if (!existsSync(path)) {
    forgetRecent(path);
    throw new InputError(`${basename(path)} cannot be found. It may have been moved, renamed or deleted.`);
  }
  await (isProjectPath(path) ? openProject : openData)(window, path);
  addRecent(path);
}
