import { Worker } from 'node:worker_threads';
import type { Packed } from '../../core/project/file/pack';
import type { Progress } from '../../core/runtime/host';
import { sharedCodes } from '../../core/runtime/shared';
import type { SessionState, WindowEvent } from '../api';
import type { JobArgs, JobName, JobResult } from './jobs/jobs';
import { valueOf } from './outcome';
import { type Answer, EMPTY_STATE, type EngineMessage, type EngineStart, SENT, type Turn } from './protocol';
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
    run: (turn) => this.#run(turn),
    stop: (slot) => Atomics.store(this.#signals, slot, 1),
    revision: () => this.state.revision,
  });
  onEvent: (event: WindowEvent) => void = () => undefined;
  readonly #signals = sharedCodes(SENT + 1);
  #worker: Worker | undefined = this.#start();
  readonly #awaited = new Map<number, (answer: Answer) => void>();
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
    Atomics.store(this.#signals, SENT, 0);
    const workerData: EngineStart = { signals: this.#signals, state: this.state, copy: this.copy };
    return new Worker(new URL(/* @vite-ignore */ './engine-worker.js', import.meta.url), { workerData })
      .on('message', (message: EngineMessage) => this.#hear(message))
      .on('error', (error) => console.error(error))
      .on('exit', () => this.#carryOn());
  }

  #run(turn: Turn): Promise<Answer> {
    Atomics.store(this.#signals, turn.slot, 0);
    (this.#worker ??= this.#start()).postMessage(turn);
    Atomics.add(this.#signals, SENT, 1);
    if (!this.#awaited.size)
      this.#silence = setTimeout(() => this.#showProgress({ label: 'Working', fraction: 0 }), SILENCE_MS);
    return new Promise((settle) => this.#awaited.set(turn.slot, settle));
  }

  #hear(message: EngineMessage): void {
    if (message.type === 'answer') return this.#finish(message.slot, message.answer);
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

  #finish(slot: number, answer: Answer): void {
    this.#awaited.get(slot)?.(answer);
    this.#awaited.delete(slot);
    if (this.#awaited.size) return;
    this.#showProgress(null);
    this.#cancelledAt = undefined;
  }

  /** The next request starts a new thread. The revision stays, so a query that ended this one is not asked again. */
  #carryOn(): void {
    this.#worker = undefined;
    this.state = { ...this.state, undo: null, redo: null };
    this.onEvent({ type: 'state', state: this.state });
    this.onEvent({ type: 'message', tone: 'error', text: RESTARTED });
    const outcome = { status: 'failed', problem: { message: RESTARTED } } as const;
    for (const slot of [...this.#awaited.keys()]) this.#finish(slot, { outcome, ms: 0 });
  }
}
