import { Worker } from 'node:worker_threads';
import type { Packed } from '../../core/project/file/pack';
import type { Outcome, SessionState, WindowEvent } from '../api';
import type { JobArgs, JobName, JobResult } from './jobs/jobs';
import { valueOf } from './outcome';
import { EMPTY_STATE, type EngineMessage, type EngineRequest, type EngineStart } from './protocol';
import { Schedule } from './schedule';

const RESTARTED =
  'A calculation stopped unexpectedly, perhaps for lack of memory. Your work is intact, but earlier steps can no longer be undone.';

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

  /** Runs a job from `jobs/` on the engine's thread. Throws InputError if it fails, and Cancelled if it is stopped. */
  async job<Name extends JobName>(name: Name, args: JobArgs<Name>): Promise<JobResult<Name>> {
    return valueOf(await this.schedule.ask({ kind: 'job', name, args })) as JobResult<Name>;
  }

  close(): void {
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
    return new Promise((settle) => (this.#settle = settle));
  }

  #hear(message: EngineMessage): void {
    if (message.type === 'outcome') return this.#finish(message.outcome);
    if (message.type === 'progress') {
      this.#isShowingProgress = true;
      return this.onEvent(message);
    }
    const { state, change } = message;
    if (state.project?.serial !== this.state.project?.serial) this.schedule.forgetTimings();
    const parts = change.parts.map(([name, bytes]) => [name, bytes ?? this.copy?.parts.get(name)]);
    this.copy = { document: change.document, parts: new Map(parts as [string, Uint8Array][]) };
    this.state = state;
    this.onEvent({ type: 'state', state });
  }

  #finish(outcome: Outcome<unknown>): void {
    if (this.#isShowingProgress) this.onEvent({ type: 'progress', progress: null });
    this.#isShowingProgress = false;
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
