import { type BrowserWindow, nativeTheme, screen } from 'electron';
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { UnenteredText, WindowEvent } from '../api';
import { Engine } from '../engine/engine';
import { isSameFile, type Stamp } from '../engine/file-identity';
import { outcomeOf } from '../engine/outcome';
import { nameOfFile } from '../engine/project-path';
import { Autosave } from './autosave';
import { openPage } from './pages';
import { preferences, remember } from './preferences';

export interface Files {
  /** The `.fitbench` file that Save writes to. */
  projectPath?: string;
  /** Of that file, when this window last read or wrote it. */
  stamp?: Stamp;
  /** A data file that may be read again without asking: the user opened it, or it came with the project. */
  dataPath?: string;
}

export const projectWindows = new Set<ProjectWindow>();
/** Says `change` when a window's state or files change, or another comes to the front. */
export const windowChanges = new EventEmitter<{ change: [] }>();

export const windowWithFile = (path: string): ProjectWindow | undefined =>
  [...projectWindows].find(({ projectPath }) => isSameFile(projectPath, path));

/** The project window that last had the focus. */
export const frontWindow = (): ProjectWindow | undefined => [...projectWindows].at(-1);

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
  // The page holds none of the work, so one that crashes is simply loaded again.
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (['crashed', 'oom', 'killed'].includes(reason))
      setImmediate(() => window.isDestroyed() || window.reload());
  });
  return window;
}

/** A window, the engine behind it, and the files that its project came from. `newWindow` makes one. */
export class ProjectWindow implements Files {
  readonly browser = openBrowser();
  readonly autosave = new Autosave(this);
  projectPath: string | undefined;
  stamp: Stamp | undefined;
  dataPath: string | undefined;
  /** New data and rows to predict that were chosen here, by use and file name. Only these are read again unasked. */
  readonly secondPaths = new Map<string, string>();
  /** The latest data file that could not be read. */
  refusedPath: string | undefined;
  /** Events wait here until the page listens. */
  #early: WindowEvent[] | undefined = [];
  #awaitingTyping: ((left: UnenteredText | undefined) => void)[] = [];

  constructor(readonly engine = new Engine()) {
    projectWindows.add(this);
    engine.onEvent = (event) => {
      this.tell(event);
      if (event.type === 'state') this.#showChange();
    };
    this.browser.on('focus', () => {
      if (projectWindows.delete(this)) projectWindows.add(this);
      windowChanges.emit('change');
    });
    // A page that has hung or crashed must not keep the work from being saved.
    this.browser.on('unresponsive', () => this.typingFinished(undefined));
    this.browser.webContents.on('render-process-gone', () => {
      this.#early ??= [];
      this.typingFinished(undefined);
    });
  }

  get name(): string {
    return this.projectPath ? nameOfFile(this.projectPath) : (this.engine.state.project?.name ?? '');
  }

  setFiles({ projectPath, stamp, dataPath }: Files): void {
    Object.assign(this, { projectPath, stamp, dataPath });
    this.#showChange();
  }

  reveal(): void {
    if (this.browser.isMinimized()) this.browser.restore();
    this.browser.focus();
  }

  send(channel: string, ...args: unknown[]): void {
    if (!this.browser.isDestroyed()) this.browser.webContents.send(channel, ...args);
  }

  tell(event: WindowEvent): void {
    if (!this.#early) this.send('event', event);
    else if (event.type !== 'state') this.#early.push(event);
  }

  /** Shows a message in the page's banner. */
  say(text: string, tone: 'info' | 'error' = 'info'): void {
    this.tell({ type: 'message', tone, text });
  }

  /** The page has begun to listen. */
  greet(): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const event of [{ type: 'state', state: this.engine.state } as const, ...early]) this.tell(event);
  }

  /** Has the page commit whatever is being typed, and gives any text that it could not. */
  async finishTyping(): Promise<UnenteredText | undefined> {
    if (this.#early) return undefined;
    if (!this.#awaitingTyping.length) this.tell({ type: 'finishTyping' });
    return new Promise((resolve) => this.#awaitingTyping.push(resolve));
  }

  typingFinished(left: UnenteredText | undefined): void {
    for (const resolve of this.#awaitingTyping.splice(0)) resolve(left);
  }

  /** Does work that began outside the page, and shows any problem in its banner. */
  async attempt(work: () => unknown): Promise<void> {
    const outcome = await outcomeOf(work);
    if (outcome.status === 'failed') this.say(outcome.problem.message, 'error');
  }

  /** Ends the window and its autosave, with no question. */
  async destroy(): Promise<void> {
    this.engine.close();
    await this.autosave.end();
    projectWindows.delete(this);
    this.browser.destroy();
    windowChanges.emit('change');
  }

  #showChange(): void {
    const { project, unsaved } = this.engine.state;
    this.browser.setTitle(project ? `${unsaved ? '• ' : ''}${this.name} – Fitbench` : 'Fitbench');
    this.browser.setDocumentEdited(unsaved);
    this.autosave.follow();
    windowChanges.emit('change');
  }
}
