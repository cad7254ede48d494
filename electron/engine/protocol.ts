import type { Packed } from '../../core/project/file/pack';
import type { Progress } from '../../core/runtime/host';
import type { Outcome, SessionState } from '../api';

/** The engine's thread is sent one request at a time. */
export interface EngineRequest {
  kind: 'command' | 'query' | 'job';
  name: string;
  args: unknown;
}

export interface EngineStart {
  /** Not zero when the running request should stop. */
  stop: Int32Array;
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
  | { type: 'outcome'; outcome: Outcome<unknown> };

export const EMPTY_STATE: SessionState = {
  revision: 0,
  project: null,
  undo: null,
  redo: null,
  unsaved: false,
};
