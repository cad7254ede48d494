import type { Outcome } from '../api';
import type { EngineRequest } from './protocol';

/** A query that has never taken this long counts as quick. */
const QUICK_MS = 150;
/** A slow query steps aside for a quick one only between these ages: earlier it may be about to end, and later too much is lost. */
const YIELD_FROM_MS = 250;
const YIELD_UNTIL_MS = 3000;

interface Runner {
  run(request: EngineRequest): Promise<Outcome<unknown>>;
  /** Makes the running request end as cancelled at its next checkpoint. */
  stop(): void;
  revision(): number;
}

interface Entry {
  request: EngineRequest;
  ticket?: number;
  order: number;
  settle(outcome: Outcome<unknown>): void;
  /** Stopped only to let another go first, so it is asked again. */
  isDeferred?: boolean;
  isUnwanted?: boolean;
  startedAt?: number;
  lostMs: number;
}

const isQuery = (entry: Entry): boolean => entry.request.kind === 'query';

/** Queries of one name take about as long as each other, except that each result is its own work. */
function workOf({ request: { name, args } }: Entry): string {
  const { id, part } = (args ?? {}) as { id?: unknown; part?: unknown };
  return [name, id, part].join();
}

/** Decides what one thread does next: commands and jobs in order, then queries, the quickest first. */
export class Schedule {
  /** Settles once every command and job asked for so far has ended. */
  changesEnded: Promise<unknown> = Promise.resolve();
  #waiting: Entry[] = [];
  #running: Entry | undefined;
  #lastOrder = 0;
  #longestMs = new Map<string, number>();
  #yieldTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly runner: Runner) {}

  ask(request: EngineRequest, ticket?: number): Promise<Outcome<unknown>> {
    const outcome = new Promise<Outcome<unknown>>((settle) => {
      this.#waiting.push({ request, ticket, settle, order: ++this.#lastOrder, lostMs: 0 });
      if (!this.#running) void this.#work();
      else this.#makeWay();
    });
    if (request.kind !== 'query') this.changesEnded = outcome;
    return outcome;
  }

  /** Stops what is running, and drops the queries that wait. Commands that wait are the user's edits, and stay. */
  cancel(): void {
    this.#drop((entry) => isQuery(entry) || entry === this.#running);
  }

  withdraw(ticket: number): void {
    this.#drop((entry) => isQuery(entry) && entry.ticket === ticket);
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** For when other data is opened. */
  forgetTimings(): void {
    this.#longestMs.clear();
  }

  #drop(isUnwanted: (entry: Entry) => boolean): void {
    for (const entry of this.#waiting.filter(isUnwanted)) entry.settle({ status: 'cancelled' });
    this.#waiting = this.#waiting.filter((entry) => !isUnwanted(entry));
    if (!this.#running || !isUnwanted(this.#running)) return;
    this.#running.isUnwanted = true;
    this.runner.stop();
  }

  /** Commands and jobs rank −1, before every query. */
  #expectedMs(entry: Entry): number {
    if (!isQuery(entry)) return -1;
    const longest = this.#longestMs.get(workOf(entry)) ?? 0;
    return longest < QUICK_MS ? 0 : longest;
  }

  #makeWay(): void {
    const running = this.#running;
    clearTimeout(this.#yieldTimer);
    if (!running || !isQuery(running)) return;
    const age = Date.now() - (running.startedAt ?? 0);
    if (this.#waiting.every(isQuery)) {
      const isQuickWaiting = this.#waiting.some((entry) => this.#expectedMs(entry) === 0);
      if (!isQuickWaiting || running.lostMs + age > YIELD_UNTIL_MS) return;
      if (age < YIELD_FROM_MS) {
        this.#yieldTimer = setTimeout(() => this.#makeWay(), YIELD_FROM_MS - age);
        return;
      }
    }
    running.isDeferred = true;
    this.runner.stop();
  }

  async #work(): Promise<void> {
    while (this.#waiting.length) {
      this.#waiting.sort((a, b) => this.#expectedMs(a) - this.#expectedMs(b) || a.order - b.order);
      const [entry] = this.#waiting.splice(0, 1);
      const revision = this.runner.revision();
      const startedAt = Date.now();
      this.#running = Object.assign(entry, { startedAt, isDeferred: false });
      const running = this.runner.run(entry.request);
      this.#makeWay();
      const outcome = await running;
      this.#running = undefined;
      this.#finish(entry, outcome, Date.now() - startedAt);
      if (this.runner.revision() !== revision)
        this.#drop((other) => isQuery(other) && other.order < entry.order);
    }
  }

  #finish(entry: Entry, outcome: Outcome<unknown>, elapsedMs: number): void {
    const work = workOf(entry);
    this.#longestMs.set(work, Math.max(this.#longestMs.get(work) ?? 0, elapsedMs));
    if (outcome.status === 'cancelled' && entry.isDeferred && !entry.isUnwanted) {
      entry.lostMs += elapsedMs;
      this.#waiting.push(entry);
    } else entry.settle(outcome);
  }
}
