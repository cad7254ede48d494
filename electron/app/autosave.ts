import { app } from 'electron';
import { join } from 'node:path';
import { type AutosaveDetails, removeAutosave, writeAutosave } from '../engine/autosave-folder';
import type { Engine } from '../engine/engine';
import { problemOf } from '../engine/outcome';

const DELAY_MS = 500;

export const autosaveRoot = (): string => join(app.getPath('userData'), 'autosave');

interface WatchedWindow extends Omit<AutosaveDetails, 'savedAt'> {
  engine: Engine;
  say(text: string, tone: 'error'): void;
}

/** Keeps a window's unsaved work on disk, from the main process's copy, so the engine never waits for it. */
export class Autosave {
  /** Names the folder. Recovered work goes on in the folder that it came from. */
  id: string = crypto.randomUUID();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing: Promise<void> = Promise.resolve();
  #isFailing = false;
  #isEnded = false;

  constructor(private readonly window: WatchedWindow) {}

  /** Call after every change of state. */
  follow(): void {
    if (!this.window.engine.state.unsaved) void this.#update();
    else this.#timer ??= setTimeout(() => void this.#update(), DELAY_MS);
  }

  /** Removes the autosave, for a window whose work has been saved or given up. */
  end(): Promise<void> {
    this.#isEnded = true;
    return this.#update();
  }

  #update(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return (this.#writing = this.#writing.then(() => this.#write()).catch((error) => this.#warn(error)));
  }

  async #write(): Promise<void> {
    const { engine, projectPath, stamp, dataPath, name } = this.window;
    const folder = join(autosaveRoot(), this.id);
    if (this.#isEnded || !engine.state.unsaved || !engine.copy) return removeAutosave(folder);
    await writeAutosave(folder, engine.copy, { name, projectPath, stamp, dataPath, savedAt: Date.now() });
    this.#isFailing = false;
  }

  #warn(error: unknown): void {
    if (this.#isFailing || !this.window.engine.state.unsaved) return;
    this.#isFailing = true;
    const text = `Autosave is not working, so save your work yourself. ${problemOf(error).message}`;
    this.window.say(text, 'error');
  }
}
