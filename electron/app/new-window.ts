import type { Engine } from '../engine/engine';
import { ProjectWindow } from './project-window';
import { settleUnsavedWork } from './saving';

/** A window that closes only once its work has been saved or given up. */
export function newWindow(engine?: Engine): ProjectWindow {
  const window = new ProjectWindow(engine);
  let isClosing = false;
  async function close(): Promise<void> {
    isClosing = true;
    await window.attempt(() => settleUnsavedWork(window).then(() => window.destroy()));
    isClosing = false;
  }
  window.browser.on('close', (event) => {
    event.preventDefault();
    if (!isClosing) void close();
  });
  return window;
}

/** `window` if nothing is open in it, and otherwise a new one. */
export function emptyWindow(window: ProjectWindow | undefined): ProjectWindow {
  return window && !window.engine.state.project && !window.engine.schedule.isBusy ? window : newWindow();
}
