import type { Packed } from '../../core/project/file/pack';
import type { Progress } from '../../core/runtime/host';
import type { Outcome, SessionState } from '../api';

export interface EngineRequest {
  kind: 'command' | 'query' | 'job';
  name: string;
  args: unknown;
}

export const MOST_RUNNING = 4;

/** A request on its way to the engine's thread. */
export interface Turn {
  request: EngineRequest;
  /** Its own among those that are running. */
  slot: number;
  /** How long it may keep other work waiting. */
  budgetMs?: number;
}

export interface Answer {
  outcome: Outcome<unknown>;
  /** Its own time, without that of others within it. */
  ms: number;
}

export const SENT = MOST_RUNNING;

export interface EngineStart {
  /** Not zero at a slot whose request should stop. At `SENT`, how many turns the thread has been sent. */
  signals: Int32Array;
  /** What an earlier thread left, if there was one. */
  state: SessionState;
  copy: Packed | undefined;
}

/** The packed Project. A part's bytes are null if the change before had that part too. */
export interface Change {
  document: string;
  parts: [name: string, bytes: Uint8Array | null][];
}

export type EngineMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'state'; state: SessionState; change: Change }
  | { type: 'answer'; slot: number; answer: Answer };

export const EMPTY_STATE: SessionState = {
  revision: 0,
  numbering: 0,
  project: null,
  undo: null,
  redo: null,
  unsaved: false,
};
