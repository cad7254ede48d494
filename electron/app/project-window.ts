import { type BrowserWindow, nativeTheme, screen } from 'electron';
import { join } from 'node:path';
import type { WindowEvent } from '../api';
import type { Engine } from '../engine/engine';
import { outcomeOf } from '../engine/outcome';
import { openPage } from './pages';
import { preferences, remember } from './preferences';

export const projectWindows = new Set<ProjectWindow>();

function openBrowser(): BrowserWindow {
  const { width, height, isMaximized } = preferences().window ?? { width: 1360, height: 860 };
  const room = screen.getPrimaryDisplay().workAreaSize;
  const { window, loaded } = openPage('index', {
    width: Math.min(width, room.width),
    height: Math.min(height, room.height),
    minWidth: 640,
    minHeight: 480,
    title: 'Fitbench',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#13151a' : '#f4f5f7',
    webPreferences: { preload: join(import.meta.dirname, 'preload.cjs') },
  });
  loaded.catch(console.error);
  if (isMaximized) window.maximize();
  window.on('page-title-updated', (event) => event.preventDefault());
  window.on('close', () => {
    const { width, height } = window.getNormalBounds();
    remember({ window: { width, height, isMaximized: window.isMaximized() } });
  });
  return window;
}

/** A window, the engine behind it, and the files that its project came from. */
export class ProjectWindow {
  readonly browser = openBrowser();
  /** The `.fitbench` file that Save writes to. */
  projectPath: string | undefined;
  /** The data file that the user opened in this window, which may be read again without asking. */
  dataPath: string | undefined;
  /** Events wait here until the page listens. */
  #early: WindowEvent[] | undefined = [];

  constructor(readonly engine: Engine) {
    projectWindows.add(this);
    engine.onEvent = (event) => this.tell(event);
    this.browser.on('closed', () => {
      projectWindows.delete(this);
      engine.close();
    });
  }

  send(channel: string, ...args: unknown[]): void {
    if (!this.browser.isDestroyed()) this.browser.webContents.send(channel, ...args);
  }

  tell(event: WindowEvent): void {
    if (!this.#early) this.send('event', event);
    else if (event.type !== 'state') this.#early.push(event);
  }

  /** The page has begun to listen. */
  greet(): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const event of [{ type: 'state', state: this.engine.state } as const, ...early]) this.tell(event);
  }

  /** Does work that began outside the page, and shows any problem in its banner. */
  async attempt(work: () => unknown): Promise<void> {
    const outcome = await outcomeOf(work);
    if (outcome.status === 'failed')
      this.tell({ type: 'message', tone: 'error', text: outcome.problem.message });
  }
}
