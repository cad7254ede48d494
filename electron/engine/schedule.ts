import type { Outcome } from '../api';
import { type Answer, type EngineRequest, MOST_RUNNING, type Turn } from './protocol';

/** A query that has never taken this long counts as quick. */
const QUICK_MS = 150;
/** How long work runs before a quick query may interrupt it, and before any may. */
const QUICK_FROM_MS = 30;
const SLOW_FROM_MS = 1000;
/** A query that needs longer than this waits its turn. */
const LONGEST_INTERRUPTION_MS = 5000;
const LEAST_PAUSE_MS = 100;
const TICK_MS = 15;

/** These only read the Project that they began with, so edits may go on meanwhile. */
const EXPORTS = ['report', 'exportReport', 'exportData', 'savePredictions', 'saveCalculator'];
/** Like commands, these await nothing, and so can run within other work. */
const STEPS = ['undo', 'redo'];

interface Runner {
  run(turn: Turn): Promise<Answer>;
  /** Makes a running request end as cancelled at its next checkpoint. */
  stop(slot: number): void;
  revision(): number;
}

interface Entry {
  request: EngineRequest;
  ticket?: number;
  order: number;
  settle(outcome: Outcome<unknown>): void;
  /** Any other query that ends as cancelled is asked again. */
  isUnwanted?: boolean;
  /** When it may next interrupt. */
  notBefore: number;
}

interface Running {
  entry: Entry;
  slot: number;
  startedAt: number;
  isStopping?: boolean;
}

const isQuery = (entry: Entry): boolean => entry.request.kind === 'query';
const isJobAmong = ({ request }: Entry, names: string[]): boolean =>
  request.kind === 'job' && names.includes(request.name);

/** Queries of one name take about as long as each other, except that each result is its own work. */
function workOf({ request: { name, args } }: Entry): string {
  const { id, part } = (args ?? {}) as { id?: unknown; part?: unknown };
  return [name, id, part].join();
}

/**
 * Decides what one thread does next: commands and jobs in order, then queries, the quickest first.
 * Long work holds up nothing: other requests run within its checkpoints, and it then carries on.
 */
export class Schedule {
  /** Settles once every command and job asked for so far has ended. */
  changesEnded: Promise<unknown> = Promise.resolve();
  #waiting: Entry[] = [];
  /** Each interrupts the one before it. */
  #running: Running[] = [];
  #lastOrder = 0;
  #longestMs = new Map<string, number>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly runner: Runner) {}

  ask(request: EngineRequest, ticket?: number): Promise<Outcome<unknown>> {
    const outcome = new Promise<Outcome<unknown>>((settle) => {
      this.#waiting.push({ request, ticket, settle, order: ++this.#lastOrder, notBefore: 0 });
      this.#advance();
    });
    if (request.kind !== 'query') this.changesEnded = this.changesEnded.then(() => outcome).then(() => null);
    return outcome;
  }

  /** Stops what is running, and drops the queries that wait. Commands that wait are the user's edits, and stay. */
  cancel(): void {
    const first = this.#running.at(0)?.entry;
    this.#drop((entry) => isQuery(entry) || entry === first);
  }

  withdraw(ticket: number): void {
    this.#drop((entry) => isQuery(entry) && entry.ticket === ticket);
  }

  get isBusy(): boolean {
    return this.#running.length > 0;
  }

  /** For when other data is opened. */
  forgetTimings(): void {
    this.#longestMs.clear();
  }

  #stop(running: Running): void {
    running.isStopping = true;
    this.runner.stop(running.slot);
  }

  #drop(isUnwanted: (entry: Entry) => boolean): void {
    for (const entry of this.#waiting.filter(isUnwanted)) entry.settle({ status: 'cancelled' });
    this.#waiting = this.#waiting.filter((entry) => !isUnwanted(entry));
    for (const running of this.#running.filter(({ entry }) => isUnwanted(entry))) {
      running.entry.isUnwanted = true;
      this.#stop(running);
    }
  }

  /** Commands and jobs rank −1, before every query. */
  #expectedMs(entry: Entry): number {
    if (!isQuery(entry)) return -1;
    const longest = this.#longestMs.get(workOf(entry)) ?? 0;
    return longest < QUICK_MS ? 0 : longest;
  }

  #advance(): void {
    clearTimeout(this.#timer);
    this.#waiting.sort((a, b) => this.#expectedMs(a) - this.#expectedMs(b) || a.order - b.order);
    const next = this.#waiting.at(0);
    if (!next) return;
    if (!this.isBusy) void this.#run(next);
    else if (isQuery(next)) this.#interruptWithQuery();
    else this.#makeWayFor(next);
  }

  /** A change would make the running queries stale, so they stop. An export goes on around it. */
  #makeWayFor(change: Entry): void {
    for (const running of this.#running) if (isQuery(running.entry)) this.#stop(running);
    const isAtOnce = change.request.kind === 'command' || isJobAmong(change, STEPS);
    if (isAtOnce && this.#running.every(({ entry }) => isJobAmong(entry, EXPORTS))) void this.#run(change);
  }

  /** A query gets about as long as the work that it interrupts has had, so neither can starve the other. */
  #interruptWithQuery(): void {
    const isOpen = ({ entry, isStopping }: Running): boolean =>
      !isStopping && (isQuery(entry) || isJobAmong(entry, EXPORTS));
    if (this.#running.length === MOST_RUNNING || !this.#running.every(isOpen)) return;
    const now = Date.now();
    const age = now - this.#running[this.#running.length - 1].startedAt;
    const next = this.#waiting.find(
      (entry) => now >= entry.notBefore && age >= (this.#expectedMs(entry) ? SLOW_FROM_MS : QUICK_FROM_MS),
    );
    if (next) void this.#run(next, age < SLOW_FROM_MS ? QUICK_MS : Math.min(age, LONGEST_INTERRUPTION_MS));
    else this.#timer = setTimeout(() => this.#advance(), TICK_MS);
  }

  async #run(entry: Entry, budgetMs?: number): Promise<void> {
    const { request } = entry;
    let slot = 0;
    while (this.#running.some((other) => other.slot === slot)) slot++;
    const running = { entry, slot, startedAt: Date.now() };
    const revision = this.runner.revision();
    this.#waiting = this.#waiting.filter((other) => other !== entry);
    this.#running.push(running);
    const answer = this.runner.run({ request, slot, budgetMs });
    this.#advance();
    const { outcome, ms } = await answer;
    this.#running = this.#running.filter((other) => other !== running);
    this.#longestMs.set(workOf(entry), Math.max(this.#longestMs.get(workOf(entry)) ?? 0, ms));
    if (outcome.status === 'cancelled' && isQuery(entry) && !entry.isUnwanted) {
      const pause = ms < LONGEST_INTERRUPTION_MS ? Math.max(LEAST_PAUSE_MS, 3 * ms) : Infinity;
      this.#waiting.push(Object.assign(entry, { notBefore: Date.now() + pause }));
    } else entry.settle(outcome);
    if (this.runner.revision() !== revision)
      this.#drop((other) => isQuery(other) && other.order < entry.order);
    this.#advance();
  }
}
