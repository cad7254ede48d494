import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/notice/notice';
import { type AutosaveDetails, readAutosaveRecord, removeAutosave } from '../engine/autosave-folder';
import { autosaveRoot } from './autosave';
import { chooseButton } from './dialogs';
import { emptyWindow } from './new-window';
import { type ProjectWindow, projectWindows, windowWithFile } from './project-window';

type Recoverable = AutosaveDetails & { id: string };

/** Autosaves that no window owns, the latest first. Only one process uses the folder, so a crash left them. */
export async function recoverableWork(): Promise<Recoverable[]> {
  const found: Recoverable[] = [];
  for (const id of await readdir(autosaveRoot()).catch(() => [])) {
    if ([...projectWindows].some(({ autosave }) => autosave.id === id)) continue;
    const folder = join(autosaveRoot(), id);
    // A folder with no record is a first autosave that never finished. One that cannot be read is left alone.
    const record = await readAutosaveRecord(folder).catch(({ code }: NodeJS.ErrnoException) =>
      code === 'ENOENT' ? removeAutosave(folder) : undefined,
    );
    if (!record) continue;
    const { name, savedAt, projectPath, dataPath } = record;
    found.push({ id, name, savedAt, projectPath, dataPath });
  }
  return found.sort((a, b) => b.savedAt - a.savedAt);
}

async function workWithId(id: string): Promise<Recoverable> {
  const work = (await recoverableWork()).find((other) => other.id === id);
  if (!work) throw new InputError('That work has already been recovered or discarded.');
  return work;
}

function refreshOffers(): void {
  for (const window of projectWindows) window.tell({ type: 'menu', item: 'recovery' });
}

export async function recover(from: ProjectWindow, id: string): Promise<void> {
  const { projectPath, dataPath } = await workWithId(id);
  // The recovered work takes the place of its own file as last saved. If that has been edited since, it becomes a copy.
  const twin = projectPath === undefined ? undefined : windowWithFile(projectPath);
  const isCopy = twin?.engine.state.unsaved;
  const window = twin && !isCopy ? twin : emptyWindow(from);
  await window.attempt(async () => {
    await window.engine.job('recover', { folder: join(autosaveRoot(), id) });
    window.autosave.id = id;
    window.setFiles({ projectPath: isCopy ? undefined : projectPath, dataPath });
    window.reveal();
  });
  refreshOffers();
}

export async function discard(window: ProjectWindow, id: string): Promise<void> {
  const message = `Discard the unsaved work on ${(await workWithId(id)).name}?`;
  const question = { message, detail: 'This cannot be undone.', buttons: ['Discard', 'Cancel'] };
  if ((await chooseButton(window, question)) === 0) await removeAutosave(join(autosaveRoot(), id));
  refreshOffers();
}
