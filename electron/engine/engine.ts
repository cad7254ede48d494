import { Worker } from 'node:worker_threads';
import type { Outcome, SessionState, WindowEvent } from '../api';
import type { JobArgs, JobName, JobResult } from './jobs/jobs';
import { valueOf } from './outcome';
import { EMPTY_STATE, type EngineMessage, type EngineRequest } from './protocol';
import { Schedule } from './schedule';

/** The main process's handle on the thread that owns one window's Project. */
export class Engine {
  state: SessionState = EMPTY_STATE;
  readonly schedule = new Schedule({
    run: (request) => this.#run(request),
    stop: () => Atomics.store(this.#stop, 0, 1),
    revision: () => this.state.revision,
  });
  onEvent: (event: WindowEvent) => void = () => undefined;
  readonly #stop = new Int32Array(new SharedArrayBuffer(4));
  #worker = this.#start();
  #settle: ((outcome: Outcome<unknown>) => void) | undefined;
  #isShowingProgress = false;

  /** Runs a job from `jobs/` on the engine's thread. Throws InputError if it fails, and Cancelled if it is stopped. */
  async job<Name extends JobName>(name: Name, args: JobArgs<Name>): Promise<JobResult<Name>> {
    return valueOf(await this.schedule.ask({ kind: 'job', name, args })) as JobResult<Name>;
  }

  close(): void {
    void this.#worker.removeAllListeners().terminate();
  }

  #start(): Worker {
    const workerData = { stop: this.#stop, before: this.state };
    return new Worker(new URL(/* @vite-ignore */ './engine-worker.js', import.meta.url), { workerData })
      .on('message', (message: EngineMessage) => this.#hear(message))
      .on('error', (error) => console.error(error));
  }

  #run(request: EngineRequest): Promise<Outcome<unknown>> {
    Atomics.store(this.#stop, 0, 0);
    this.#worker.postMessage(request);
    return new Promise((settle) => (this.#settle = settle));
  }

  #hear(message: EngineMessage): void {
    if (message.type === 'outcome') {
      if (this.#isShowingProgress) this.onEvent({ type: 'progress', progress: null });
      this.#isShowingProgress = false;
      this.#settle?.(message.outcome);
      return;
    }
    if (message.type === 'progress') this.#isShowingProgress = true;
    else {
      if (message.state.project?.serial !== this.state.project?.serial) this.schedule.forgetTimings();
      this.state = message.state;
    }
    this.onEvent(message);
  }
}
