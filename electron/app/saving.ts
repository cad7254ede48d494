import { basename } from 'node:path';
import { InputError } from '../../core/notice/notice';
import { Cancelled } from '../../core/runtime/host';
import { chooseButton, chooseFileToSave, PROJECT_FILES } from './dialogs';
import { type ProjectWindow, windowWithFile } from './project-window';
import { addRecent } from './recent-files';

async function saveTo(window: ProjectWindow, path: string): Promise<void> {
  try {
    await window.engine.job('save', { path });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${basename(path)} was not saved. ${error.message} Your work is still open.`);
  }
  addRecent(path);
  window.setFiles({ projectPath: path, dataPath: window.dataPath });
}

export async function saveAs(window: ProjectWindow): Promise<void> {
  const name = `${window.name}.fitbench`;
  const path = await chooseFileToSave(window, { title: 'Save Project', name, filters: [PROJECT_FILES] });
  if ((windowWithFile(path) ?? window) !== window)
    throw new InputError(
      `${basename(path)} is open in another window. Close it there, or choose another name.`,
    );
  await saveTo(window, path);
}

export function save(window: ProjectWindow): Promise<void> {
  return window.projectPath ? saveTo(window, window.projectPath) : saveAs(window);
}

/** Returns once unsaved work has been saved or given up, and otherwise throws. */
export async function settleUnsavedWork(window: ProjectWindow): Promise<void> {
  await window.engine.schedule.changesEnded;
  if (!window.engine.state.unsaved) return;
  const choice = await chooseButton(window, {
    message: `Save your changes to ${window.name}?`,
    detail: 'They will be lost if you do not.',
    buttons: ['Save', 'Don’t Save', 'Cancel'],
  });
  if (choice === 0) await save(window);
  else if (choice !== 1) throw new Cancelled();
}
