import { z } from 'zod';
import { requestSchema } from '../../core/design/experiment/request';
import { InputError } from '../../core/notice/notice';
import { EXAMPLES } from '../../core/project/examples/catalogue';
import { ALL_FILES, chooseFileToOpen, DATA_FILES, PROJECT_FILES, settleTyping } from '../app/dialogs';
import { openFile, replaceProject } from '../app/opening';
import type { ProjectWindow } from '../app/project-window';
import { recentFiles } from '../app/recent-files';
import { discard, recover, recoverableWork } from '../app/recovery';
import { save, saveAs } from '../app/saving';
import { action } from './action';

const nothing = z.object({});
const withId = z.object({ id: z.string() });
const OPENABLE = {
  name: 'Data and projects',
  extensions: [...PROJECT_FILES.extensions, ...DATA_FILES.extensions],
};

/** What is being typed becomes the latest step, so Undo takes it back and Redo brings it again. Refused text is no step. */
async function travel(window: ProjectWindow, way: 'undo' | 'redo'): Promise<void> {
  await settleTyping(
    window,
    () => `${way === 'undo' ? 'Undo' : 'Redo'} the earlier step, “${window.engine.state[way] ?? ''}”?`,
  );
  await window.engine.job(way, {});
}

export const projectActions = {
  open: action(nothing, async (window) => {
    const filters = [OPENABLE, PROJECT_FILES, DATA_FILES, ALL_FILES];
    await openFile(window, await chooseFileToOpen(window, { title: 'Open', filters }));
  }),
  openExample: action(z.object({ id: z.enum(EXAMPLES.map(({ id }) => id)) }), (window, args) =>
    replaceProject(window, () => window.engine.job('openExample', args)),
  ),
  newProject: action(nothing, (window) => replaceProject(window, () => window.engine.job('newProject', {}))),
  previewExperiment: action(requestSchema, (window, request) =>
    window.engine.job('previewExperiment', request),
  ),
  newExperiment: action(requestSchema, (window, request) =>
    replaceProject(window, () => window.engine.job('newExperiment', request)),
  ),
  recentFiles: action(nothing, recentFiles),
  openRecent: action(z.object({ path: z.string() }), (window, { path }) => {
    if (!recentFiles().some((file) => file.path === path)) throw new InputError('That is not a recent file.');
    return openFile(window, path);
  }),
  save: action(nothing, save),
  saveAs: action(nothing, saveAs),
  undo: action(nothing, (window) => travel(window, 'undo')),
  redo: action(nothing, (window) => travel(window, 'redo')),
  recoverableWork: action(nothing, recoverableWork),
  recover: action(withId, (window, { id }) => recover(window, id)),
  discardRecoverable: action(withId, (window, { id }) => discard(window, id)),
};
