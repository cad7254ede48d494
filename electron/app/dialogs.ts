import { dialog, type FileFilter } from 'electron';
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { PACKAGE_EXTENSIONS } from '../../core/import/packages/formats';
import { InputError } from '../../core/notice/notice';
import { Cancelled } from '../../core/runtime/host';
import { checkIsNotData } from '../engine/file-identity';
import { isProjectPath } from '../engine/project-path';
import { preferences, remember } from './preferences';
import { type ProjectWindow, projectWindows, windowWithFile } from './project-window';

export const DATA_FILES: FileFilter = {
  name: 'Data files',
  extensions: [
    'csv',
    'tsv',
    'txt',
    'dat',
    'tab',
    'xlsx',
    'xlsm',
    'xls',
    'ods',
    'parquet',
    ...PACKAGE_EXTENSIONS,
  ],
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

const MOST_QUOTED_CHARACTERS = 80;

/** Returns once what is being typed is in the Project or has been given up, and otherwise throws Cancelled. */
export async function settleTyping(
  window: ProjectWindow,
  question = (): string => 'Go on without it?',
): Promise<void> {
  const left = await window.finishTyping();
  if (!left) return;
  const { text, reason } = left;
  const quoted = text.length > MOST_QUOTED_CHARACTERS ? `${text.slice(0, MOST_QUOTED_CHARACTERS)}…` : text;
  const message = `“${quoted}” has not been entered. ${question()}`;
  if ((await chooseButton(window, { message, detail: reason, buttons: ['Go On', 'Cancel'] })) !== 0)
    throw new Cancelled();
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

/** No window's data may be written over, and its project only by its own Save. */
function checkIsFree(window: ProjectWindow, path: string): void {
  const dataPaths = [...projectWindows].flatMap(({ dataPath, secondPaths, engine }) => [
    dataPath,
    ...secondPaths.values(),
    engine.state.sourcePath,
  ]);
  checkIsNotData(path, dataPaths);
  const owner = windowWithFile(path);
  if (!owner || (owner === window && isProjectPath(path))) return;
  throw new InputError(
    owner === window
      ? `${basename(path)} is this project’s own file. Choose another name.`
      : `${basename(path)} is open in another window. Close it there, or choose another name.`,
  );
}

/** A path that ends in one of the filters' extensions, and is not in use. Throws Cancelled if the user chooses nothing. */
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
  const isComplete = extensions.some((extension) => extension.toLowerCase() === typed);
  const path = isComplete ? filePath : `${filePath}.${extensions[0]}`;
  checkIsFree(window, path);
  if (isComplete) return path;
  // The dialog asked about replacing the name as typed, not the completed one.
  const question = {
    message: `${basename(path)} already exists. Replace it?`,
    buttons: ['Replace', 'Cancel'],
  };
  if (existsSync(path) && (await chooseButton(window, question)) !== 0) throw new Cancelled();
  return path;
}

/** For rows of data. `kind` follows the project's name in the name that is offered. */
export async function chooseDataFileToSave(
  window: ProjectWindow,
  title: string,
  kind: string,
): Promise<string> {
  await settleTyping(window);
  const name = `${window.engine.state.project?.name ?? 'Data'} ${kind}.csv`;
  return chooseFileToSave(window, { title, name, filters: DATA_EXPORTS });
}
