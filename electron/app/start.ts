import { app, Menu, nativeTheme } from 'electron';
import { resolve } from 'node:path';
import { Engine } from '../engine/engine';
import { showMenu } from './menu';
import { emptyWindow, newWindow } from './new-window';
import { openFile } from './opening';
import { preparePages } from './pages';
import { preferences } from './preferences';
import { frontWindow, projectWindows, windowChanges, windowWithFile } from './project-window';
import { answerPages } from './requests';

/** Each file gets a window, unless it has one already. */
async function openFiles(paths: string[]): Promise<void> {
  for (const path of paths) {
    const owner = windowWithFile(path);
    const window = owner ?? emptyWindow(frontWindow());
    window.reveal();
    if (!owner) await window.attempt(() => openFile(window, path));
  }
}

/** Shows the windows. A later start hands its files to the first, which alone may touch the autosaves. */
export function startApp(files: string[]): void {
  const paths = files.map((file) => resolve(file));
  if (!app.requestSingleInstanceLock({ paths })) return app.exit();
  // The thread loads while Chromium starts.
  const engine = new Engine();
  Menu.setApplicationMenu(null);
  answerPages();
  const started = preparePages().then(() => {
    nativeTheme.themeSource = preferences().theme;
    showMenu();
    newWindow(engine);
    void openFiles(paths);
  });
  app.on('second-instance', (_event, _argv, _folder, message) => {
    const { paths } = message as { paths: string[] };
    void started.then(() => (paths.length ? openFiles(paths) : emptyWindow(frontWindow()).reveal()));
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void started.then(() => openFiles([path]));
  });
  windowChanges.on('change', () => projectWindows.size || app.quit());
}
