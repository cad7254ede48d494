import { Cancelled } from '../../core/runtime/host';
import { interrupt } from '../../core/runtime/interruption';
import type { Outcome } from '../api';
import { failureOf } from './outcome';
import { type Answer, type EngineRequest, SENT, type Turn } from './protocol';

interface Thread {
  signals: Int32Array;
  /** A turn that has been sent and not yet delivered. */
  receive(): Turn | undefined;
  carryOut(request: EngineRequest): unknown;
  answer(slot: number, answer: Answer): void;
}

interface Begun extends Turn {
  /** Moved on by the time that others took within it. */
  startedAt: number;
}

/** Carries out requests on the engine's thread, one within the checkpoints of another. */
export class Turns {
  #begun: Begun[] = [];
  #received = 0;

  constructor(private readonly thread: Thread) {}

  get isIdle(): boolean {
    return !this.#begun.length;
  }

  take(turn: Turn): void {
    const begun = { ...turn, startedAt: performance.now() };
    const end = (outcome: Outcome<unknown>): void => {
      const ms = performance.now() - begun.startedAt;
      this.#begun = this.#begun.filter((other) => other !== begun);
      for (const other of this.#begun) other.startedAt += ms;
      this.thread.answer(turn.slot, { outcome, ms });
    };
    const succeed = (value: unknown): void => end({ status: 'done', value });
    const fail = (error: unknown): void => end(failureOf(error));
    this.#received++;
    this.#begun.push(begun);
    let value: unknown;
    try {
      value = this.thread.carryOut(turn.request);
    } catch (error) {
      return fail(error);
    }
    if (value instanceof Promise) value.then(succeed, fail);
    else succeed(value);
  }

  /** Stops the latest request if it must, and otherwise lets a new one go first. */
  checkpoint(): void {
    const { signals, receive } = this.thread;
    const own = this.#begun.at(-1);
    if (!own) return;
    if (Atomics.load(signals, own.slot)) throw new Cancelled();
    const budgetMs = this.#begun.length > 1 ? own.budgetMs : undefined;
    if (budgetMs && performance.now() - own.startedAt > budgetMs) throw new Cancelled();
    const turn = Atomics.load(signals, SENT) > this.#received ? receive() : undefined;
    if (turn) interrupt(() => this.take(turn), turn.request.kind === 'query');
  }
}
