import { z } from 'zod';
import { InputError } from '../../core/notice/notice';
import { EXAMPLES } from '../../core/project/examples/catalogue';
import { chooseFileToOpen } from '../app/dialogs';
import { openFile, replaceProject } from '../app/opening';
import { recentFiles } from '../app/recent-files';
import { action } from './action';

const nothing = z.object({});

export const projectActions = {
  open: action(nothing, async (window) =>
    openFile(window, await chooseFileToOpen(window, { title: 'Open' })),
  ),
  openExample: action(z.object({ id: z.enum(EXAMPLES.map(({ id }) => id)) }), (window, args) =>
    replaceProject(window, () => window.engine.job('openExample', args)),
  ),
  newProject: action(nothing, (window) => replaceProject(window, () => window.engine.job('newProject', {}))),
  recentFiles: action(nothing, recentFiles),
  openRecent: action(z.object({ path: z.string() }), (window, { path }) => {
    if (!recentFiles().some((file) => file.path === path)) throw new InputError('That is not a recent file.');
    return openFile(window, path);
  }),
  undo: action(nothing, (window) => window.engine.job('undo', {})),
  redo: action(nothing, (window) => window.engine.job('redo', {})),
};
