import type { ProjectWindow } from './project-window';
import { addRecent } from './recent-files';

/** Lets `open` put another project in the window. */
export async function replaceProject(window: ProjectWindow, open: () => Promise<void>): Promise<void> {
  await open();
  window.projectPath = window.dataPath = undefined;
}

export async function openFile(window: ProjectWindow, path: string): Promise<void> {
  await replaceProject(window, () => window.engine.job('openFile', { path }));
  window.dataPath = path;
  addRecent(path);
}
