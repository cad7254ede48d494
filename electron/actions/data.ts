import { clipboard } from 'electron';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { importSettingsSchema } from '../../core/import/settings';
import { InputError } from '../../core/notice/notice';
import { rangeSchema } from '../../core/project/data/range';
import { chooseDataFileToSave, chooseFileToOpen } from '../app/dialogs';
import { replaceProject } from '../app/opening';
import type { ProjectWindow } from '../app/project-window';
import { action } from './action';

const reading = z.object({ settings: importSettingsSchema.optional() });

/** The data files that the user has chosen in each window. Undo can make an earlier one the source again. */
const chosenFiles = new WeakMap<ProjectWindow, (string | undefined)[]>();

function setDataPath(window: ProjectWindow, path: string): void {
  chosenFiles.set(window, [...new Set([...(chosenFiles.get(window) ?? []), window.dataPath, path])]);
  window.dataPath = path;
}

/** A path that only a project file names is never read unasked: the project may have come from someone else. */
async function sourcePath(window: ProjectWindow): Promise<string> {
  const known = await window.engine.job('dataSource', {});
  const path =
    known && chosenFiles.get(window)?.includes(known) && existsSync(known) ? known : window.dataPath;
  if (path && existsSync(path)) return path;
  return (window.dataPath = await chooseFileToOpen(window, {
    title: known ? `Find ${basename(known)}` : 'Choose the data file',
  }));
}

function refusedPath({ refusedPath: path }: ProjectWindow): string {
  if (!path) throw new InputError('Open a data file first.');
  return path;
}

const sayRead = (window: ProjectWindow, path: string): void =>
  window.say(`Read the data from ${basename(path)}.`);

export const dataActions = {
  reloadData: action(
    reading.extend({ choose: z.boolean().optional(), changes: importSettingsSchema.optional() }),
    async (window, { settings, choose, changes }) => {
      const path = await (choose
        ? chooseFileToOpen(window, { title: 'Replace the data' })
        : sourcePath(window));
      const review = await window.engine.job('reloadData', {
        path,
        isReplacement: choose,
        settings,
        changes,
      });
      if (review) return review;
      setDataPath(window, path);
      if (!settings && !changes) sayRead(window, path);
    },
  ),
  /** Answers the review that `reloadData` returned, or with no answers cancels that reload. Another review may follow. */
  finishReload: action(
    z.object({ answers: z.object({ listed: z.array(z.boolean()), rest: z.boolean() }).optional() }),
    async (window, args) => {
      const { path, review } = await window.engine.job('finishReload', args);
      if (!path) return review;
      setDataPath(window, path);
      sayRead(window, path);
    },
  ),
  previewImport: action(
    reading.extend({ isRefused: z.boolean().optional() }),
    async (window, { settings, isRefused }) =>
      window.engine.job('previewImport', {
        path: isRefused ? refusedPath(window) : await sourcePath(window),
        settings,
      }),
  ),
  openRefused: action(reading, (window, { settings }) => {
    const path = refusedPath(window);
    return replaceProject(window, () => window.engine.job('openFile', { path, settings }), {
      dataPath: path,
    });
  }),
  /** Says whether the cells were copied, so that a cut clears them only then. */
  copyCells: action(z.object({ range: rangeSchema, withNames: z.boolean() }), async (window, args) => {
    clipboard.writeText(await window.engine.job('copyCells', args));
    return true;
  }),
  /** For a menu item: the page then gets an ordinary paste event. */
  paste: action(z.object({}), (window) => window.browser.webContents.paste()),
  exportData: action(z.object({}), async (window) => {
    const path = await chooseDataFileToSave(window, 'Export data', 'data');
    window.say(await window.engine.job('exportData', { path }));
  }),
};
