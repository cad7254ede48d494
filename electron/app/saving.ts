import { basename } from 'node:path';
import { InputError } from '../../core/notice/notice';
import { Cancelled } from '../../core/runtime/host';
import { changeSince, isSameFile, stampOf } from '../engine/file-identity';
import { nameOfFile } from '../engine/project-path';
import { chooseButton, chooseFileToSave, PROJECT_FILES, settleTyping } from './dialogs';
import type { ProjectWindow } from './project-window';
import { addRecent } from './recent-files';

const OUTSIDE_CHANGES = {
  changed: {
    news: 'has been changed outside this window',
    detail: 'Replacing it loses those changes.',
    verb: 'Replace',
  },
  gone: { news: 'has been moved or deleted', detail: 'Saving writes it again where it was.', verb: 'Save' },
};

/** A file that its own window is writing would pass for one that was changed outside. */
const writes = new WeakMap<ProjectWindow, Promise<unknown>>();

/** What has happened to the window's file since the window read or wrote it, if anything. */
async function outsideChange(
  window: ProjectWindow,
): Promise<{ news: string; detail: string; verb: string } | undefined> {
  await writes.get(window);
  const { projectPath, stamp } = window;
  if (projectPath === undefined) return undefined;
  const change = changeSince(projectPath, stamp);
  return (
    change && {
      ...OUTSIDE_CHANGES[change],
      news: `${basename(projectPath)} ${OUTSIDE_CHANGES[change].news}.`,
    }
  );
}

async function write(window: ProjectWindow, path: string): Promise<void> {
  try {
    await window.engine.job('save', { path, name: nameOfFile(path) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${basename(path)} was not saved. ${error.message} Your work is still open.`);
  }
  addRecent(path);
  window.setFiles({ projectPath: path, stamp: stampOf(path), dataPath: window.dataPath });
}

async function saveTo(window: ProjectWindow, path: string): Promise<void> {
  const change = isSameFile(path, window.projectPath) ? await outsideChange(window) : undefined;
  if (change) {
    const buttons = ['Save As…', change.verb, 'Cancel'];
    const choice = await chooseButton(window, { message: change.news, detail: change.detail, buttons });
    if (choice === 0) return saveToChosen(window, `${window.name} (copy)`);
    if (choice !== 1) throw new Cancelled();
  }
  const writing = write(window, path);
  writes.set(window, Promise.allSettled([writing]));
  await writing;
}

async function saveToChosen(window: ProjectWindow, name = window.name): Promise<void> {
  const choice = { title: 'Save Project', name: `${name}.fitbench`, filters: [PROJECT_FILES] };
  await saveTo(window, await chooseFileToSave(window, choice));
}

const saveInPlace = (window: ProjectWindow): Promise<void> =>
  window.projectPath ? saveTo(window, window.projectPath) : saveToChosen(window);

export async function save(window: ProjectWindow): Promise<void> {
  await settleTyping(window);
  await saveInPlace(window);
}

export async function saveAs(window: ProjectWindow): Promise<void> {
  await settleTyping(window);
  await saveToChosen(window);
}

/** Returns once work that no file holds has been saved or given up, and otherwise throws. */
export async function settleUnsavedWork(window: ProjectWindow): Promise<void> {
  await settleTyping(window);
  await window.engine.schedule.changesEnded;
  const change = await outsideChange(window);
  if (!window.engine.state.unsaved && !change) return;
  const choice = await chooseButton(window, {
    ...(change
      ? {
          message: `${change.news} Save the version that is open here?`,
          detail: 'It will be lost if you do not.',
        }
      : { message: `Save your changes to ${window.name}?`, detail: 'They will be lost if you do not.' }),
    buttons: ['Save', 'Don’t Save', 'Cancel'],
  });
  if (choice === 0) await saveInPlace(window);
  else if (choice !== 1) throw new Cancelled();
}
