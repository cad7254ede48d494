import type { Progress } from '../../core/runtime/host';
import type { Outcome, SessionState } from '../api';

/** The engine's thread is sent one request at a time. */
export interface EngineRequest {
  kind: 'command' | 'query' | 'job';
  name: string;
  args: unknown;
}

export type EngineMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'state'; state: SessionState }
  | { type: 'outcome'; outcome: Outcome<unknown> };

export const EMPTY_STATE: SessionState = {
  revision: 0,
  project: null,
  undo: null,
  redo: null,
  unsaved: false,
};
