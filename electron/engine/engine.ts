import { Worker } from 'node:worker_threads';
import type { Packed } from '../../core/project/file/pack';
import type { Progress } from '../../core/runtime/host';
import type { Outcome, SessionState, WindowEvent } from '../api';
import type { JobArgs, JobName, JobResult } from './jobs/jobs';
import { valueOf } from './outcome';
import { EMPTY_STATE, type EngineMessage, type EngineRequest, type EngineStart } from './protocol';
import { reclaimWhenQuiet } from './reclaim';
import { Schedule } from './schedule';

const RESTARTED =
  'A calculation had to be abandoned. Your work is intact, but earlier steps can no longer be undone.';

/** Work that reports no progress still gets a Cancel button after this long. */
const SILENCE_MS = 1000;
const PATIENCE_MS = 3000;

/** The main process's handle on the thread that owns one window's Project. */
export class Engine {
  state: SessionState = EMPTY_STATE;
  /** The Project as of `state`, for autosave and for restarting. Columns share the thread's memory. */
  copy: Packed | undefined;
  readonly schedule = new Schedule({
    run: (request) => this.#run(request),
    stop: () => Atomics.store(this.#stop, 0, 1),
    revision: () => this.state.revision,
  });
  onEvent: (event: WindowEvent) => void = () => undefined;
  readonly #stop = new Int32Array(new SharedArrayBuffer(4));
  #worker: Worker | undefined = this.#start();
  #settle: ((outcome: Outcome<unknown>) => void) | undefined;
  #isShowingProgress = false;
  #silence: ReturnType<typeof setTimeout> | undefined;
  #cancelledAt: number | undefined;

  /** Runs a job from `jobs/` on the engine's thread. Throws InputError if it fails, and Cancelled if it is stopped. */
  async job<Name extends JobName>(name: Name, args: JobArgs<Name>): Promise<JobResult<Name>> {
    return valueOf(await this.schedule.ask({ kind: 'job', name, args })) as JobResult<Name>;
  }

  /** Asked again after the work has had time to stop, it ends the thread, at the price of the undo history. */
  cancel(): void {
    this.schedule.cancel();
    if (!this.schedule.isBusy) return;
    if (Date.now() - (this.#cancelledAt ??= Date.now()) > PATIENCE_MS) void this.#worker?.terminate();
  }

  close(): void {
    this.copy = undefined;
    reclaimWhenQuiet();
    void this.#worker?.removeAllListeners('exit').removeAllListeners('message').terminate();
  }

  #start(): Worker {
    const workerData: EngineStart = { stop: this.#stop, state: this.state, copy: this.copy };
    return new Worker(new URL(/* @vite-ignore */ './engine-worker.js', import.meta.url), { workerData })
      .on('message', (message: EngineMessage) => this.#hear(message))
      .on('error', (error) => console.error(error))
      .on('exit', () => this.#carryOn());
  }

  #run(request: EngineRequest): Promise<Outcome<unknown>> {
    Atomics.store(this.#stop, 0, 0);
    (this.#worker ??= this.#start()).postMessage(request);
    this.#silence = setTimeout(() => this.#showProgress({ label: 'Working', fraction: 0 }), SILENCE_MS);
    return new Promise((settle) => (this.#settle = settle));
  }

  #hear(message: EngineMessage): void {
    if (message.type === 'outcome') return this.#finish(message.outcome);
    if (message.type === 'progress') return this.#showProgress(message.progress);
    const { state, change } = message;
    if (state.project?.serial !== this.state.project?.serial) this.schedule.forgetTimings();
    const parts = change.parts.map(([name, bytes]) => [name, bytes ?? this.copy?.parts.get(name)]);
    this.copy = { document: change.document, parts: new Map(parts as [string, Uint8Array][]) };
    this.state = state;
    reclaimWhenQuiet();
    this.onEvent({ type: 'state', state });
  }

  #showProgress(progress: Progress | null): void {
    clearTimeout(this.#silence);
    if (progress || this.#isShowingProgress) this.onEvent({ type: 'progress', progress });
    this.#isShowingProgress = progress !== null;
  }

  #finish(outcome: Outcome<unknown>): void {
    this.#showProgress(null);
    this.#cancelledAt = undefined;
    this.#settle?.(outcome);
  }

  /** The next request starts a new thread. The revision stays, so a query that ended this one is not asked again. */
  #carryOn(): void {
    this.#worker = undefined;
    this.state = { ...this.state, undo: null, redo: null };
    this.onEvent({ type: 'state', state: this.state });
    this.onEvent({ type: 'message', tone: 'error', text: RESTARTED });
    this.#finish({ status: 'failed', problem: { message: RESTARTED } });
  }
}
