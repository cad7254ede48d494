import { dialog, type FileFilter } from 'electron';
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { Cancelled } from '../../core/runtime/host';
import { preferences, remember } from './preferences';
import type { ProjectWindow } from './project-window';

export const DATA_FILES: FileFilter = {
  name: 'Data files',
  extensions: ['csv', 'tsv', 'txt', 'dat', 'tab', 'xlsx', 'xlsm', 'xls', 'ods', 'parquet'],
};
export const PROJECT_FILES: FileFilter = { name: 'Fitbench projects', extensions: ['fitbench'] };
export const ALL_FILES: FileFilter = { name: 'All files', extensions: ['*'] };

const DATA_EXPORTS = [
  { name: 'CSV', extensions: ['csv'] },
  { name: 'Excel workbook', extensions: ['xlsx'] },
  { name: 'Tab-separated text', extensions: ['tsv'] },
];

/** The position of the button that was pressed. The last one must be the harmless choice. */
export async function chooseButton(
  window: ProjectWindow,
  question: { message: string; detail?: string; buttons: string[] },
): Promise<number> {
  const cancelId = question.buttons.length - 1;
  const options = { ...question, type: 'question', title: 'Fitbench', cancelId, noLink: true } as const;
  return (await dialog.showMessageBox(window.browser, options)).response;
}

/** Throws Cancelled if the user chooses nothing. */
export async function chooseFileToOpen(
  window: ProjectWindow,
  { title, filters = [DATA_FILES, ALL_FILES] }: { title: string; filters?: FileFilter[] },
): Promise<string> {
  const { filePaths } = await dialog.showOpenDialog(window.browser, {
    title,
    filters,
    defaultPath: preferences().folder,
    properties: ['openFile'],
  });
  if (!filePaths.length) throw new Cancelled();
  remember({ folder: dirname(filePaths[0]) });
  return filePaths[0];
}

/** A path that ends in one of the filters' extensions. Throws Cancelled if the user chooses nothing. */
export async function chooseFileToSave(
  window: ProjectWindow,
  { title, name, filters }: { title: string; name: string; filters: FileFilter[] },
): Promise<string> {
  const { filePath } = await dialog.showSaveDialog(window.browser, {
    title,
    filters,
    defaultPath: join(preferences().folder ?? '', name.replace(/[\\/:*?"<>|]/g, '-')),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (!filePath) throw new Cancelled();
  remember({ folder: dirname(filePath) });
  const extensions = filters.flatMap((filter) => filter.extensions);
  const typed = extname(filePath).slice(1).toLowerCase();
  if (extensions.some((extension) => extension.toLowerCase() === typed)) return filePath;
  // The dialog asked about replacing the name as typed, not the completed one.
  const path = `${filePath}.${extensions[0]}`;
  const question = {
    message: `${basename(path)} already exists. Replace it?`,
    buttons: ['Replace', 'Cancel'],
  };
  if (existsSync(path) && (await chooseButton(window, question)) !== 0) throw new Cancelled();
  return path;
}

/** For rows of data. `kind` follows the project's name in the name that is offered. */
export function chooseDataFileToSave(window: ProjectWindow, title: string, kind: string): Promise<string> {
  const name = `${window.engine.state.project?.name ?? 'Data'} ${kind}.csv`;
  return chooseFileToSave(window, { title, name, filters: DATA_EXPORTS });
}
