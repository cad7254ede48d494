import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../../core/notice/notice';
import { type AutosaveDetails, readAutosaveRecord, removeAutosave } from '../engine/autosave-folder';
import { changeSince, stampOf } from '../engine/file-identity';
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
    const { name, savedAt, projectPath, stamp, dataPath } = record;
    found.push({ id, name, savedAt, projectPath, stamp, dataPath });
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

/** Whether a project's file is still the one that the work began from. With no stamp, only its age can tell. */
function isUnchanged(path: string, { stamp, savedAt }: Recoverable): boolean {
  return stamp ? !changeSince(path, stamp) : (stampOf(path)?.changedAt ?? Infinity) <= savedAt;
}

/** The work takes the place of its own file as last saved. If that has been changed or edited since, it is a copy. */
export async function recover(from: ProjectWindow, id: string): Promise<void> {
  const work = await workWithId(id);
  const { projectPath, dataPath } = work;
  const twin = projectPath === undefined ? undefined : windowWithFile(projectPath);
  const unentered = await twin?.finishTyping();
  await twin?.engine.schedule.changesEnded;
  const isEdited = unentered !== undefined || twin?.engine.state.unsaved === true;
  const isCopy = projectPath !== undefined && (isEdited || !isUnchanged(projectPath, work));
  const window = twin && !isCopy ? twin : emptyWindow(from);
  await window.attempt(async () => {
    const name = isCopy ? `${work.name} (recovered)` : undefined;
    await window.engine.job('recover', { folder: join(autosaveRoot(), id), name });
    window.autosave.id = id;
    const own = isCopy || projectPath === undefined ? {} : { projectPath, stamp: stampOf(projectPath) };
    window.setFiles({ ...own, dataPath });
    if (isCopy) window.say(`${basename(projectPath)} has changed since, so this work is open as a copy.`);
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
